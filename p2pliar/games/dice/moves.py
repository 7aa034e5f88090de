"""What a seat may do on its turn."""

from dataclasses import dataclass, field
from functools import cache
from typing import TypeAlias

from p2pliar.games.values import Move

FACES = range(1, 7)


@dataclass(frozen=True)
class Bid(Move):
    """At least `count` dice show `face`."""

    kind = "bid"
    count: int
    face: int


@dataclass(frozen=True)
class Call(Move):
    """The last bid is too high. Risky with one's last die."""

    kind = "call"
    risky: bool = field(default=False, compare=False)


@dataclass(frozen=True)
class SpotOn(Move):
    """The last bid is exact. Risky with one's last die."""

    kind = "spot-on"
    risky: bool = field(default=False, compare=False)


DiceMove: TypeAlias = Bid | Call | SpotOn


@cache
def all_bids(dice_in_play: int) -> tuple[Bid, ...]:
    """From the lowest to the highest."""
    return tuple(Bid(count, face) for count in range(1, dice_in_play + 1) for face in FACES)


def rank_of(count: int, face: int) -> int:
    """A bid's place in `all_bids`."""
    return (count - 1) * len(FACES) + face - 1
