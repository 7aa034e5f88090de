"""A card as the referee holds it: a row of hidden values, no wider than the options need.

Faces cannot be compared blind, since partners stay opposite and every pair in a group would show. So the
hidden claims compare tags, of which no two are equal except where the claim counts a match.
"""

# Nothing here is translated: its words are values of the protocol.

from collections.abc import Iterable
from enum import Enum, auto
from typing import NamedTuple

from p2pliar.games.lair.options import ClaimKind, Rules
from p2pliar.games.requests import Pile, Row
from p2pliar.games.values import Hidden

TRUE, FALSE = "true", "false"


class Tag(Enum):
    PAIR = auto()
    """The same on both cards of a pair."""
    OFFER = auto()
    """What the card is: the truth or the lie of its pair."""
    NEED = auto()
    """On a lie, its partner's offer. On a truth, something that no card offers."""

    def value_on(self, pair: int, truth: bool) -> str:
        if self is Tag.PAIR:
            return f"pair {pair}"
        if self is Tag.OFFER:
            return f"truth {pair}" if truth else f"lie {pair}"
        return f"nothing {pair}" if truth else f"truth {pair}"


def tags_for(rules: Rules) -> tuple[Tag, ...]:
    if ClaimKind.ABSOLUTION in rules.claims:
        return Tag.OFFER, Tag.NEED  # These two settle a stalemate and an identity as well.
    wanted = {Tag.PAIR: ClaimKind.STALEMATE, Tag.OFFER: ClaimKind.IDENTITY}
    return tuple(tag for tag, claim in wanted.items() if claim in rules.claims)


class CardRow(NamedTuple):
    face: Hidden
    tags: tuple[Hidden, ...]
    truth: Hidden
    public: str | None = None
    """The face, once it has been revealed under this handle."""

    @classmethod
    def of(cls, row: Row) -> "CardRow":
        return cls(row[0], row[1:-1], row[-1])

    def revealed(self, card: str) -> "CardRow":
        return self._replace(public=card)


def as_pile(cards: Iterable[CardRow]) -> Pile:
    return tuple((card.face, *card.tags, card.truth) for card in cards)


def from_pile(pile: Pile) -> list[CardRow]:
    return [CardRow.of(row) for row in pile]


def faces(cards: Iterable[CardRow]) -> tuple[Hidden, ...]:
    return tuple(card.face for card in cards)


def character_value(number: int) -> str:
    return f"character {number}"


def character_number(value: str) -> int:
    return int(value.removeprefix("character "))
