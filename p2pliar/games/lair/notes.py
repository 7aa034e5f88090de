"""The notebook's pages: what one seat has seen and can work out. All of it is certain, none a guess."""

from dataclasses import dataclass, field
from enum import StrEnum

from p2pliar.games.lair.cards import card_number, partner_of
from p2pliar.games.lair.options import ClaimKind
from p2pliar.games.lair.trail import Trail


class CardPlace(StrEnum):
    HELD = "held"
    TABLE = "table"
    GONE = "gone"
    UNKNOWN = "unknown"


class Source(StrEnum):
    """How a card's truth is known."""

    DEALT = "dealt"
    PARTNER = "partner"
    """Its partner was dealt to this seat."""
    CONTRADICTION = "contradiction"
    CHALLENGE = "challenge"
    CHARACTER = "character"
    """It follows from the way that the characters fix the deal."""
    COUNTING = "counting"
    """Every deal that fits agrees on it."""
    OPEN = "open"
    """Every hand is open, as in a replay."""


class Action(StrEnum):
    LAID = "laid"
    DRAWN = "drawn"
    """Laid by the coin, in sudden death."""
    PUT = "put"
    RECLAIMED = "reclaimed"
    SHOWN = "shown"


@dataclass(frozen=True, slots=True)
class Sighting:
    """One thing that a seat did with a card, in sight of all."""

    round: int
    seat: int
    action: Action
    card: str
    followers: tuple[int, ...] = ()
    """The seats that had yet to lay, or to reclaim."""


@dataclass(frozen=True, slots=True)
class CardNote:
    card: str
    truth: bool | None
    source: Source | None
    place: CardPlace
    seat: int | None
    """Who holds it, or who laid it if it is on the table."""
    maybe_with: tuple[int, ...]
    """For an unknown place, the seats that could hold it. It may also be out of the game."""
    dealt_to: tuple[int, ...]
    """The seats to which it could have been dealt; empty if nothing narrows that down."""
    steps: tuple[Sighting, ...]
    """The first step that showed it, then the latest few."""


@dataclass(frozen=True, slots=True)
class Outlook:
    """How a claim would fare with the hand as it is."""

    claim: ClaimKind
    threats: tuple[str, ...]
    """The cards that could sink it. With none, it is sure to hold."""
    doomed: bool
    """Whether it is sure to fail, given that a seat which can sink it does."""


@dataclass(frozen=True)
class Notebook:
    cards: tuple[CardNote, ...]
    """Every card, in the order 0a, 0b, 1a, 1b and so on."""
    laying_order: tuple[int, ...]
    reclaim_order: tuple[int, ...]
    """This round's orders, as things stand."""
    history: tuple[Sighting, ...]
    """The steps of this round and the two before it."""
    outlooks: tuple[Outlook, ...]
    """One for each claim on offer; none for an onlooker or a seat that is out."""
    trail: Trail = field(default=Trail(), metadata={"streamed": False})
    """What `conclusions` works from."""

    def note(self, card: str) -> CardNote:
        return self.cards[card_number(card)]

    def partner(self, card: str) -> CardNote:
        return self.note(partner_of(card))
