"""What happens at a Dice table."""

from dataclasses import dataclass

from p2pliar.games.dice.view import Showing
from p2pliar.games.values import Event


@dataclass(frozen=True)
class Rolled(Event):
    kind = "roll"
    starter: int
    dice: tuple[tuple[int | None, ...], ...]


@dataclass(frozen=True)
class BidMade(Event):
    kind = "bid"
    seat: int
    count: int
    face: int


@dataclass(frozen=True)
class Called(Event):
    kind = "call"
    seat: int


@dataclass(frozen=True)
class SaidSpotOn(Event):
    kind = "spot-on"
    seat: int


@dataclass(frozen=True)
class CupsLifted(Event):
    kind = "show"
    streamed = False
    showing: Showing


@dataclass(frozen=True)
class LostDie(Event):
    kind = "lose-die"
    seat: int
