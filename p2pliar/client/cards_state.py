"""The cards on offer in a lobby, as front ends see them."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from p2pliar.games.decks import Pair

DeckTrouble: TypeAlias = Literal["", "fetching", "refused", "misfit"]


@dataclass(frozen=True)
class CardsState:
    title: str = ""
    size: int = 0
    """How many pairs the deck has, or 0 for the English cards."""
    needed: int = 0
    """How many pairs a deal takes, or 0 in a game that has none."""
    trouble: DeckTrouble = ""
    """Why this player cannot be ready."""
    party: bool = False
    mine: tuple[Pair, ...] = ()
    written: int = 0
    """How many pairs the players say that they have ready for the next deal."""
    party_pairs: tuple[Pair, ...] = ()
    """To save, and not to show: some have not been dealt."""
