"""What a peer that returns to a match may sign.

Its files may be older than what it has sent, and to sign one step in two ways is proof of cheating. So it
waits until the others have told it all that they hold, which includes whatever it signed before.
"""

from collections.abc import Collection, Iterable
from contextlib import suppress
from dataclasses import replace
from enum import IntEnum

from crypto import commitment
from crypto.errors import Invalid
from crypto.signing import SigningKey
from p2pliar.log.player import Player
from p2pliar.protocol.charter import Charter
from p2pliar.protocol.entries import read_entry
from p2pliar.table.match.timeouts import LONGEST_TICK

LINKING_TIME = 3.0
"""Those who are there have all linked this long after the first."""
RELAYING_TIME = 5.0
"""A member with no direct link cannot be asked. After this long, others have passed on what it holds."""
WARNING_TIME = 8.0
"""A bot, or the turn clock, moves as soon as the hold ends. So the player is warned this much earlier."""


class MaySign(IntEnum):
    NOTHING = 0
    STEPS = 1
    """Those that need no choice, and so repeat byte for byte."""
    ANYTHING = 2


class Resuming:
    def __init__(self, me: int, longest_hold: float) -> None:
        self.heard = {me}
        self.awaited: tuple[int, ...] = ()
        self.deadline: float | None = None
        self._longest_hold = longest_hold
        self._first_heard: float | None = None
        self._last_look = 0.0
        self._relayed_since: dict[int, float] = {}

    def observe(
        self, roster: Collection[int], reachable: Collection[int], direct: Collection[int], now: float
    ) -> MaySign:
        gap, self._last_look = now - self._last_look, now
        if self._first_heard is not None and gap > LONGEST_TICK:
            # Nobody could be heard while this peer slept.
            self._first_heard, self._relayed_since = self._first_heard + gap - LONGEST_TICK, {}
        if len(self.heard) > 1:
            self._first_heard = now if self._first_heard is None else self._first_heard
            self.deadline = self._first_heard + self._longest_hold
            relayed = (peer for peer in reachable if peer not in direct)
            self._relayed_since = {peer: self._relayed_since.get(peer, now) for peer in relayed}
            self.heard.update(peer for peer, at in self._relayed_since.items() if now >= at + RELAYING_TIME)
        self.awaited = tuple(sorted({*roster, *reachable} - self.heard))
        if not self.awaited or (self.deadline is not None and now >= self.deadline):
            return MaySign.ANYTHING
        linked = self._first_heard is not None and now >= self._first_heard + LINKING_TIME
        return MaySign.STEPS if linked else MaySign.NOTHING

    def nearly_over(self, now: float) -> bool:
        if self._first_heard is None:
            return False
        return now >= self._first_heard + max(self._longest_hold - WARNING_TIME, LINKING_TIME)


def seed_fits(charter: Charter, key: SigningKey, seed: bytes, entries: Iterable[bytes]) -> bool:
    """False if one of the entries is this peer's first step, and commits to another seed."""
    player = Player(charter, key, seed)
    player.speak()
    first = read_entry(charter, player.entries[0]).message
    for entry in entries:
        with suppress(Invalid):
            message = read_entry(charter, entry).message
            if replace(message, body=first.body) == first:
                return message.body[: commitment.SIZE] == first.body[: commitment.SIZE]
    return True
