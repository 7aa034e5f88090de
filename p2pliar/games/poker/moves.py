"""What a player may choose in each of a round's four turns."""

from dataclasses import dataclass, field
from typing import TypeAlias

from p2pliar.games.values import Move

SIZES = ("large", "middle", "small")
FOLD = "fold"
STAKES = {1: (30, 20, 10), 2: (40, 20, 10), 3: (50, 30, 20)}
"""By turn, in the order of `SIZES`."""
NAMING_TURN = 3
SUSPECTING_TURN = 4


@dataclass(frozen=True)
class Show(Move):
    """Turns 1 and 2: a bet, and the cards to turn up."""

    kind = "show"
    bet: str
    cards: tuple[str, ...]


@dataclass(frozen=True)
class Name(Move):
    """Turn 3: a bet, and what the last card is said to be."""

    kind = "name"
    bet: str
    card: str


@dataclass(frozen=True)
class Fold(Move):
    """Risky with no chips left."""

    kind = "fold"
    risky: bool = field(default=False, compare=False)


@dataclass(frozen=True)
class Suspect(Move):
    """Turn 4. Risky if being wrong would cost one's last chips."""

    kind = "suspect"
    risky: bool = field(default=False, compare=False)


@dataclass(frozen=True)
class Trust(Move):
    """Turn 4: leave the other's last card face down."""

    kind = "trust"


PokerMove: TypeAlias = Show | Name | Fold | Suspect | Trust


def agreed_size(first: str, second: str) -> str:
    return first if first == second else "middle"
