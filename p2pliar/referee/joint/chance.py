"""Coins and dice that are fair as long as one peer is honest."""

from collections.abc import Mapping
from dataclasses import dataclass

from crypto.hashing import DIGEST_SIZE, Stream, digest, number
from p2pliar.referee.joint.circle import Circle
from p2pliar.referee.joint.commitments import Commitments, Slots, commit, open_up
from p2pliar.referee.joint.steps import Steps, Task

_COIN = "coin"


@dataclass(frozen=True)
class Cups:
    """A roll. A seat's dice hash the coin and a secret that the seat bound itself to before the coin."""

    counts: Mapping[int, int]
    commitments: Commitments
    coin: bytes

    @property
    def id(self) -> bytes:
        return self.commitments.place.previous

    def dice(self, seat: int, secret: bytes) -> tuple[int, ...]:
        stream = Stream("dice", self.coin, number(seat), secret)
        return tuple(1 + stream.below(6) for _ in range(self.counts[seat]))


def coin(circle: Circle, bound: int) -> Steps[int]:
    _, value = yield from _toss(circle, {})
    return Stream("coin value", value).below(bound)


def roll(circle: Circle, counts: Mapping[int, int]) -> Steps[Cups]:
    return Cups(dict(sorted(counts.items())), *(yield from _toss(circle, _cup_slots(circle, counts))))


def known_dice(circle: Circle, cups: Cups) -> dict[int, tuple[int, ...]]:
    """The dice that this copy of the referee can work out before the cups are lifted."""
    known = dict(circle.insight.shown_dice.get(cups.id, {}))
    for peer, seats in circle.by_peer(cups.counts).items():
        if secrets := circle.insight.secrets.get(peer):
            for seat in seats:
                secret = secrets.at(cups.commitments.place, _cup(seat))
                if cups.commitments.holds(peer, secrets, _cup(seat), secret):
                    known[seat] = cups.dice(seat, secret)
    return known


def show_dice(circle: Circle, cups: Cups) -> Steps[Mapping[int, tuple[int, ...]]]:
    opened = yield from _open(cups.commitments, Task.SHOW_DICE, _cup_slots(circle, cups.counts))
    seats = circle.charter.seats
    return {seat: cups.dice(seat, opened[seats[seat].peer][_cup(seat)]) for seat in cups.counts}


def _toss(circle: Circle, beside: Slots) -> Steps[tuple[Commitments, bytes]]:
    slots = {peer: [_COIN, *beside.get(peer, ())] for peer in circle.roster}
    commitments = yield from commit(
        circle.place, Task.COMMIT_COIN, slots, lambda voice, slot: voice.secrets.at(voice.place, slot)
    )
    opened = yield from _open(commitments, Task.OPEN_COIN, {peer: [_COIN] for peer in slots})
    return commitments, digest("coin", circle.place.match, *(opened[peer][_COIN] for peer in slots))


def _open(commitments: Commitments, task: Task, slots: Slots) -> Steps[Mapping[int, Mapping[str, bytes]]]:
    return open_up(
        commitments, task, slots, DIGEST_SIZE, lambda voice, slot: voice.secrets.at(commitments.place, slot)
    )


def _cup_slots(circle: Circle, counts: Mapping[int, int]) -> Slots:
    return {peer: [_cup(seat) for seat in seats] for peer, seats in circle.by_peer(counts).items()}


def _cup(seat: int) -> str:
    return f"cup {seat}"
