"""A card is its pair's number and its face, such as "7a". The face says nothing of its truth."""

from functools import cache


def cards_of(pair: int) -> tuple[str, str]:
    return f"{pair}a", f"{pair}b"


@cache
def pair_of(card: str) -> int:
    return int(card[:-1])


@cache
def partner_of(card: str) -> str:
    return card[:-1] + ("b" if card[-1] == "a" else "a")


@cache
def card_number(card: str) -> int:
    """A card's place in 0a, 0b, 1a, 1b and so on."""
    return 2 * pair_of(card) + (card[-1] == "b")
