"""The table of Liar's Lair as one seat, a spectator or a replay sees it.

Everything outside `notebook` is what a player at a real table has before their eyes, so a front end that
turns hints off hides the notebook and nothing else.
"""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING

from p2pliar.games.lair.cards import pair_of
from p2pliar.games.lair.notes import Notebook
from p2pliar.games.lair.options import ClaimKind, Rules
from p2pliar.games.values import View

if TYPE_CHECKING:
    from p2pliar.games.lair.texts import PairText


class Phase(StrEnum):
    DEAL = "deal"
    VOLUNTEER = "volunteer"
    PLAY = "play"
    SPOILS = "spoils"
    RECLAIM = "reclaim"
    CLAIM = "claim"
    SETTLE = "settle"
    OVER = "over"


@dataclass(frozen=True, slots=True)
class Card:
    card: str
    truth: bool | None
    """Known for a card that was dealt to the onlooker, and for all when every hand is open."""


@dataclass(frozen=True, slots=True)
class TableCard:
    card: str
    truth: bool | None
    seat: int | None
    """Who laid it; None for a card that a liar put there."""


@dataclass(frozen=True, slots=True)
class SeatView:
    out: str | None
    """Why the seat is out, if it is."""
    cards: int
    hand: tuple[Card, ...]
    """In card order. Empty unless it is the onlooker's own, or shown for a claim, or every hand is open."""
    character: int | None
    """An index into `LairView.characters`; None with no characters, or while it is secret."""
    declared: bool
    """Whether the seat has claimed or passed this round."""
    claim: ClaimKind | None


@dataclass(frozen=True)
class Clash:
    """A contradiction, from when the lie is known until the spoils are settled."""

    truth: str
    lie: str
    victor: int
    liar: int
    hand: tuple[Card, ...]
    """The liar's hand, for whoever may see it."""


@dataclass(frozen=True)
class Shown:
    seat: int
    card: str
    truth: bool


@dataclass(frozen=True)
class Trial:
    """The claim that is being settled, or that won the match."""

    seat: int
    claim: ClaimKind
    shown: tuple[Shown, ...]
    """The cards shown against it so far."""


@dataclass(frozen=True)
class LairView(View):
    you: int | None
    rules: Rules
    phase: Phase
    round: int
    """Counted from 1; 0 before the first."""
    starter: int | None
    turn: int | None
    """The seat whose choice comes next, where that is one seat."""
    quiet_rounds: int
    """Finished rounds in a row with nobody out."""
    sudden_death: bool
    characters: tuple[str, ...]
    pairs: tuple[PairText, ...]
    """Both are empty until the deal has drawn them."""
    seats: tuple[SeatView, ...]
    table: tuple[TableCard, ...]
    to_lay: tuple[int, ...]
    to_reclaim: tuple[int, ...]
    """The seats yet to lay and yet to reclaim this round, in order."""
    clash: Clash | None
    trial: Trial | None
    notebook: Notebook

    @property
    def hand(self) -> tuple[Card, ...]:
        return () if self.you is None else self.seats[self.you].hand

    @property
    def seats_in(self) -> tuple[int, ...]:
        return tuple(number for number, seat in enumerate(self.seats) if seat.out is None)

    def pair(self, card: str) -> PairText:
        return self.pairs[pair_of(card)]

    def text(self, card: str) -> str:
        pair = self.pair(card)
        return pair.a if card.endswith("a") else pair.b
