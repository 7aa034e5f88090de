"""What happens in Liar's Lair. A card that the onlooker may not see is None.

Besides these come `Start`, `Out` and `End`. `Out.why` is "contradiction", "false-card", "failed-claim" or the
reason for a departure. `End.why` is "last-seat" or the claim that held.
"""

from dataclasses import dataclass

from p2pliar.games.lair.options import ClaimKind
from p2pliar.games.values import Event


@dataclass(frozen=True)
class Dealt(Event):
    kind = "deal"
    hands: tuple[tuple[str | None, ...], ...]
    truths: tuple[str | None, ...]
    """The true card of each pair."""


@dataclass(frozen=True)
class DealtWithCharacters(Dealt):
    about: tuple[tuple[int, ...] | None, ...]
    """By seat, the pairs about its character."""


@dataclass(frozen=True)
class DealtWithOwnPairs(Dealt):
    texts: tuple[tuple[str, str], ...]
    """By pair, the words on its cards a and b."""


@dataclass(frozen=True)
class RoundBegan(Event):
    kind = "round"
    starter: int


@dataclass(frozen=True)
class Played(Event):
    kind = "play"
    seat: int
    card: str


@dataclass(frozen=True)
class Contradiction(Event):
    """The view's `clash` names the victor and the liar."""

    kind = "contradiction"
    truth: str
    lie: str


@dataclass(frozen=True)
class Spoils(Event):
    """The card that was taken, given or put on the table. The view's `clash` says between whom."""

    kind = "spoils"
    card: str | None


@dataclass(frozen=True)
class Reclaimed(Event):
    kind = "reclaim"
    seat: int
    card: str


@dataclass(frozen=True)
class ClaimBegan(Event):
    kind = "claim"
    seat: int
    claim: ClaimKind


@dataclass(frozen=True)
class Challenged(Event):
    """The last of the view's `trial.shown` says whether the card is true."""

    kind = "challenge"
    seat: int
    card: str


@dataclass(frozen=True)
class ScreenEvent(Event):
    streamed = False


@dataclass(frozen=True)
class Dealing(ScreenEvent):
    """A deal begins; `again` if a departure voided the last one."""

    kind = "dealing"
    again: bool


@dataclass(frozen=True)
class Volunteered(ScreenEvent):
    kind = "volunteers"
    volunteers: tuple[int, ...]
    starter: int


@dataclass(frozen=True)
class SuddenDeath(ScreenEvent):
    """From now until somebody goes out, the coin picks each card laid."""

    kind = "sudden-death"


@dataclass(frozen=True)
class Discarded(ScreenEvent):
    """Cards left the table: a leaver's, or those that nobody reclaimed."""

    kind = "discard"
    cards: tuple[str, ...]


@dataclass(frozen=True)
class Declared(ScreenEvent):
    """A seat made its claim aloud, or passed (None)."""

    kind = "declare"
    seat: int
    claim: ClaimKind | None


@dataclass(frozen=True)
class HandShown(ScreenEvent):
    kind = "show-hand"
    seat: int
    cards: tuple[str, ...]


@dataclass(frozen=True)
class CharacterShown(ScreenEvent):
    kind = "show-character"
    seat: int
    character: int


@dataclass(frozen=True)
class Declined(ScreenEvent):
    """A seat showed no card against a claim."""

    kind = "decline"
    seat: int


@dataclass(frozen=True)
class ClaimSettled(ScreenEvent):
    kind = "verdict"
    seat: int
    claim: ClaimKind
    holds: bool
