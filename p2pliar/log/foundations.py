"""Finds what unnamed members build on, among the entries and branches that a limit has shut out.

A cheat can use up its limits at one peer, and then hand another a message that play goes on from. Without
that message the first peer could follow no further, so the limits give way to it.
"""

from collections import Counter, defaultdict
from collections.abc import Container, Sequence
from itertools import islice, product
from typing import TypeAlias

from p2pliar.log.chain import Chain, step_hash
from p2pliar.log.waiting_room import WaitingRoom
from p2pliar.protocol.entries import Kind

MAX_BUILT_ON = 64
"""How often the limits give way for one member."""
MAX_RESTORED = 1024
"""How often they give way for a record."""
_VERSIONS_TRIED = 32
_COMBINATIONS_TRIED = 4096

_Offer: TypeAlias = tuple[bytes, tuple[tuple[bytes, ...], ...]]
"""A place, and the ids of each speaker's versions there. An empty id stands for a peer that may not speak."""
_Completions: TypeAlias = dict[bytes, tuple[bytes, ...]]


class Foundations:
    def __init__(
        self, chain: Chain, room: WaitingRoom, kept: Container[bytes], named: Container[int]
    ) -> None:
        self.heads: set[tuple[int, bytes]] = set()
        """Who has voted for which place in this epoch."""
        self._chain = chain
        self._room = room
        self._kept = kept
        self._named = named
        self._granted: Counter[int | None] = Counter()
        self._completions: dict[_Offer, _Completions] = {}

    def lacking(self) -> list[tuple[int, bytes]]:
        """Each unnamed member that names a hash which this peer lacks, with that hash."""
        self.heads = {(peer, head) for peer, head in self.heads if not self._chain.has_reached(head)}
        waiting = ((each.signed.message.sender, each.missing) for each in self._room)
        return [
            (peer, missing) for peer, missing in (*sorted(self.heads), *waiting) if peer not in self._named
        ]

    def grant(self, needs: Sequence[tuple[int | None, bytes]]) -> bytes | None:
        """Lets in the first thing at hand that leads to a hash which a member, or a record (None), needs.

        Returns the id of an entry that may now pass its limit, or the hash of a branch that is now open.
        """
        if needs:
            self._completions = {
                each: self._completions.get(each) or _complete(each) for each in self._offers()
            }
        for builder, missing in needs:
            allowance = MAX_RESTORED if builder is None else MAX_BUILT_ON
            if self._granted[builder] < allowance and (found := self._trace(missing)):
                self._granted[builder] += 1
                return found
        return None

    def _trace(self, missing: bytes) -> bytes | None:
        while not self._chain.open(missing):
            if waiting := self._room.find(missing):
                if waiting.missing == missing:
                    return missing
                missing = waiting.missing
            elif step := self._step_with(missing):
                previous, ids = step
                absent = [each for each in ids if each not in self._kept]
                if absent:
                    missing = absent[0]
                elif not self._chain.complete(previous, ids):
                    return None
            else:
                return None
        return missing

    def _step_with(self, wanted: bytes) -> tuple[bytes, tuple[bytes, ...]] | None:
        steps = ((offer[0], each[wanted]) for offer, each in self._completions.items() if wanted in each)
        return next(steps, None)

    def _offers(self) -> list[_Offer]:
        held: defaultdict[bytes, defaultdict[int, list[bytes]]] = defaultdict(lambda: defaultdict(list))
        for waiting in self._room:
            message = waiting.signed.message
            if message.kind == Kind.STEP and message.sender in self._named:
                held[message.previous][message.sender].append(waiting.signed.id)
        return [
            (previous, self._versions(previous, held[previous])) for previous in {*held, *self._chain.forks}
        ]

    def _versions(self, previous: bytes, held: dict[int, list[bytes]]) -> tuple[tuple[bytes, ...], ...]:
        """At a place that is not reached yet, only a step of cheats alone has nobody else to ask for it."""
        position = self._chain.position(previous) if self._chain.has_reached(previous) else None
        if position is None:
            return tuple((*held[peer][:_VERSIONS_TRIED], b"") for peer in sorted(held))
        kept = {peer: [each.id for each in reversed(versions)] for peer, versions in position.sound.items()}
        return tuple((*held[peer][:_VERSIONS_TRIED], *kept.get(peer, ())) for peer in position.speakers)


def _complete(offer: _Offer) -> _Completions:
    previous, versions = offer
    chosen = (tuple(filter(None, ids)) for ids in islice(product(*versions), _COMBINATIONS_TRIED))
    return {step_hash(previous, ids): ids for ids in chosen}
