"""What a seat can choose in Liar's Lair."""

from dataclasses import dataclass

from p2pliar.games.lair.options import ClaimKind
from p2pliar.games.values import Move


@dataclass(frozen=True)
class Volunteer(Move):
    """Whether the seat offers to start the first round."""

    kind = "volunteer"
    start: bool


@dataclass(frozen=True)
class CardMove(Move):
    """Any move that is made by picking one card."""

    card: str


@dataclass(frozen=True)
class Play(CardMove):
    """Lays a card from the hand."""

    kind = "play"


@dataclass(frozen=True)
class Take(CardMove):
    """The victor takes a card from the liar's hand."""

    kind = "take"


@dataclass(frozen=True)
class Give(CardMove):
    """The liar gives the victor a card."""

    kind = "give"


@dataclass(frozen=True)
class Put(CardMove):
    """The liar puts a card on the table."""

    kind = "put"


@dataclass(frozen=True)
class Reclaim(CardMove):
    """Takes a card from the table."""

    kind = "reclaim"


@dataclass(frozen=True)
class Challenge(CardMove):
    """Shows a card from the hand against an `unprovable` claim."""

    kind = "challenge"

    @property
    def risky(self) -> bool:
        return True


@dataclass(frozen=True)
class Claim(Move):
    kind = "claim"
    claim: ClaimKind

    @property
    def risky(self) -> bool:
        return True


@dataclass(frozen=True)
class Pass(Move):
    """Makes no claim, or shows no card."""

    kind = "pass"
