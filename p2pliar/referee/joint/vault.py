"""Hidden values as ElGamal ciphertexts under the joint key, and all that can be done to them unseen."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import reduce
from typing import TypeAlias, TypeVar

from crypto import blind, elgamal, flip, group, peek, reveal, shuffle
from crypto.elgamal import Ciphertext
from crypto.group import Point
from crypto.proven import Proven
from p2pliar.games.requests import Pile
from p2pliar.games.values import Hidden
from p2pliar.referee.joint.circle import Circle
from p2pliar.referee.joint.keyring import Keyring
from p2pliar.referee.joint.steps import Step, Steps, Task, Voice

T = TypeVar("T")
Piles: TypeAlias = tuple[tuple[elgamal.Row, ...], ...]
Ciphertexts: TypeAlias = tuple[Ciphertext, ...]


class Vault:
    def __init__(self, circle: Circle, keyring: Keyring) -> None:
        self._circle = circle
        self._keyring = keyring
        self.ciphertexts: dict[Hidden, Ciphertext] = {}
        self._halves: dict[str, Point] = {}
        self._values: dict[Point, str] = {}

    def hide(self, values: Iterable[str]) -> tuple[Hidden, ...]:
        return self._handles(elgamal.plain(self._point(value)) for value in values)

    def flip(self, pairs: Sequence[tuple[str, str]]) -> Steps[tuple[tuple[Hidden, Hidden], ...]]:
        """A pair's points are middle + step and middle - step, so negating the step swaps them."""
        key = self._keyring.key
        halves = [(self._half(first), self._half(second)) for first, second in pairs]
        steps = yield from self._each_in_turn(
            Task.FLIP,
            tuple(elgamal.plain(group.subtract(*pair)) for pair in halves),
            lambda context, seed, before: flip.prove(context, seed, key, before),
            lambda context, before, body: flip.verify(context, key, before, body),
        )
        flipped = []
        for pair, step in zip(halves, steps, strict=True):
            middle = elgamal.plain(group.add(*pair))
            first, second = self._handles([elgamal.add(middle, step), elgamal.subtract(middle, step)])
            flipped.append((first, second))
        return tuple(flipped)

    def shuffle(self, piles: Sequence[Pile]) -> Steps[tuple[Pile, ...]]:
        return self._handles_for((yield from self._shuffle_by_all(self._encrypted(piles))))

    def shuffle_own(self, piles: Mapping[int, Pile]) -> Steps[Mapping[int, Pile]]:
        key = self._keyring.key
        held = self._circle.by_peer(piles)
        before = {peer: self._encrypted([piles[seat] for seat in seats]) for peer, seats in held.items()}
        after = yield from Step(
            Task.SHUFFLE_OWN,
            tuple(held),
            lambda voice: shuffle.prove(voice.context, voice.seed, key, before[voice.peer]),
            lambda peer, context, body: shuffle.verify(context, key, before[peer], body),
        )
        shuffled: dict[int, Pile] = {}
        for peer, seats in held.items():
            shuffled.update(zip(seats, self._handles_for(after[peer]), strict=True))
        return dict(sorted(shuffled.items()))

    def reveal(self, hidden: Sequence[Hidden]) -> Steps[list[str]]:
        return [self._values[point] for point in (yield from self._decrypt(self._read(hidden)))]

    def peek(self, by_seat: Mapping[int, Sequence[Hidden]]) -> Steps[dict[Hidden, str]]:
        """Returns what this copy of the referee can read of it. A viewer keeps its own share to itself."""
        peers = self._keyring.peers
        wanted = {
            viewer: [each for seat in seats for each in by_seat[seat]]
            for viewer, seats in self._circle.by_peer(seat for seat in by_seat if by_seat[seat]).items()
        }
        batches = {viewer: (peers[viewer].viewing, self._read(hidden)) for viewer, hidden in wanted.items()}
        served = {peer: [viewer for viewer in wanted if viewer != peer] for peer in self._circle.roster}

        def make(voice: Voice) -> Proven[tuple[Ciphertexts, ...]]:
            mine = [batches[viewer] for viewer in served[voice.peer]]
            return peek.prove(voice.context, voice.seed, voice.secrets.key_share, mine)

        def check(peer: int, context: bytes, body: bytes) -> tuple[Ciphertexts, ...]:
            return peek.verify(context, peers[peer].share, [batches[viewer] for viewer in served[peer]], body)

        speakers = tuple(peer for peer in served if served[peer])
        shares = (yield from Step(Task.PEEK, speakers, make, check)) if speakers else {}
        seen: dict[Hidden, str] = {}
        for viewer, hidden in wanted.items():
            if viewer in self._circle.insight.secrets:
                secrets = self._keyring.current(self._circle.insight.secrets[viewer])
                mine = [shares[peer][served[peer].index(viewer)] for peer in shares if peer != viewer]
                rest = secrets.key_share + self._keyring.published_sum
                for at, each in enumerate(hidden):
                    others = elgamal.decrypt(secrets.viewing_key, _sum(batch[at] for batch in mine))
                    point = group.subtract(elgamal.decrypt(rest, self.ciphertexts[each]), others)
                    if point in self._values:
                        seen[each] = self._values[point]
        return seen

    def count_equal(self, groups: Sequence[Sequence[Hidden]]) -> Steps[int]:
        columns = tuple(tuple((each,) for each in self._read(hidden)) for hidden in groups)
        shuffled = yield from self._shuffle_by_all(columns)
        points = yield from self._blind_and_decrypt(tuple(each for pile in shuffled for (each,) in pile))
        return len(points) - len(set(points))

    def all_are(self, hidden: Sequence[Hidden], value: str) -> Steps[bool]:
        """Nobody knows a relation between hashed points, so the differences sum to zero only if each is."""
        expected = elgamal.plain(group.multiply(len(hidden), self._point(value)))
        [point] = yield from self._blind_and_decrypt((elgamal.subtract(_sum(self._read(hidden)), expected),))
        return point == group.IDENTITY

    def read_with(self, secret: int, hidden: Hidden) -> str | None:
        return self._values.get(elgamal.decrypt(secret, self.ciphertexts[hidden]))

    def _shuffle_by_all(self, piles: Piles) -> Steps[Piles]:
        key = self._keyring.key
        return self._each_in_turn(
            Task.SHUFFLE,
            piles,
            lambda context, seed, before: shuffle.prove(context, seed, key, before),
            lambda context, before, body: shuffle.verify(context, key, before, body),
        )

    def _blind_and_decrypt(self, ciphertexts: Ciphertexts) -> Steps[list[Point]]:
        blinded = yield from self._each_in_turn(Task.BLIND, ciphertexts, blind.prove, blind.verify)
        return (yield from self._decrypt(blinded))

    def _each_in_turn(
        self,
        task: Task,
        value: T,
        prove: Callable[[bytes, bytes, T], Proven[T]],
        verify: Callable[[bytes, T, bytes], T],
    ) -> Steps[T]:
        def turn(peer: int, before: T) -> Step[T]:
            return Step(
                task,
                (peer,),
                lambda voice: prove(voice.context, voice.seed, before),
                lambda _, context, body: verify(context, before, body),
            )

        for peer in self._circle.roster:
            value = (yield from turn(peer, value))[peer]
        return value

    def _decrypt(self, ciphertexts: Ciphertexts) -> Steps[list[Point]]:
        if not ciphertexts:
            return []
        peers = self._keyring.peers
        shares = yield from Step(
            Task.REVEAL,
            self._circle.roster,
            lambda voice: reveal.prove(voice.context, voice.seed, voice.secrets.key_share, ciphertexts),
            lambda peer, context, body: reveal.verify(context, peers[peer].share, ciphertexts, body),
        )
        published = self._keyring.published_sum
        return [
            group.subtract(
                elgamal.decrypt(published, ciphertext) if published else ciphertext.b,
                group.total(each[at] for each in shares.values()),
            )
            for at, ciphertext in enumerate(ciphertexts)
        ]

    def _half(self, value: str) -> Point:
        """A value's point is twice its hash, so that `flip` needs no halving."""
        if value not in self._halves:
            half = self._halves[value] = group.hash_to_point("value", value.encode())
            self._values[group.add(half, half)] = value
        return self._halves[value]

    def _point(self, value: str) -> Point:
        half = self._half(value)
        return group.add(half, half)

    def _read(self, hidden: Iterable[Hidden]) -> Ciphertexts:
        return tuple(self.ciphertexts[each] for each in hidden)

    def _encrypted(self, piles: Sequence[Pile]) -> Piles:
        return tuple(tuple(self._read(row) for row in pile) for pile in piles)

    def _handles(self, ciphertexts: Iterable[Ciphertext]) -> tuple[Hidden, ...]:
        handles = {Hidden(): ciphertext for ciphertext in ciphertexts}
        self.ciphertexts.update(handles)
        return tuple(handles)

    def _handles_for(self, piles: Piles) -> tuple[Pile, ...]:
        return tuple(tuple(self._handles(row) for row in pile) for pile in piles)


def _sum(ciphertexts: Iterable[Ciphertext]) -> Ciphertext:
    return reduce(elgamal.add, ciphertexts, elgamal.plain(group.IDENTITY))
