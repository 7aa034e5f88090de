"""The deck, and how hands rank. A card is its rank and suit, such as "As" or "Td"."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations

from phevaluator.evaluator import evaluate_cards

RANKS = "23456789TJQKA"
SUITS = "cdhs"
DECK = tuple(rank + suit for rank in RANKS for suit in SUITS)
CARD_NUMBERS = {card: number for number, card in enumerate(DECK)}
"""The evaluator numbers cards in this same order."""

_RANK_NAMES = dict(
    zip(RANKS, "two three four five six seven eight nine ten jack queen king ace".split(), strict=True)  # noqa: SIM905
)
_SUIT_NAMES = dict(zip(SUITS, ("clubs", "diamonds", "hearts", "spades"), strict=True))

_DISTINCT_HANDS = 7462
_CLASSES = (
    (1, "a royal flush"),
    (10, "a straight flush, {high} high"),
    (166, "four {most}"),
    (322, "a full house, {most} over {next}"),
    (1599, "a flush, {high} high"),
    (1609, "a straight, {high} high"),
    (2467, "three {most}"),
    (3325, "two pair, {most} and {next}"),
    (6185, "a pair of {most}"),
    (_DISTINCT_HANDS, "{high} high"),
)
"""Each class of hand, after the place of its worst member counted from the best hand of all."""


@dataclass(frozen=True)
class Rank:
    strength: int
    """From 1 to 7,462. The higher hand wins, and equal hands split."""
    words: str
    cards: tuple[str, ...]
    """The best five."""


def strength(cards: Iterable[str]) -> int:
    """Of the best five among five to seven cards."""
    return _DISTINCT_HANDS + 1 - evaluate_cards(*[CARD_NUMBERS[card] for card in cards])


@lru_cache(maxsize=64)
def rank_of(cards: tuple[str, ...]) -> Rank:
    value = strength(cards)
    five = next(five for five in combinations(cards, 5) if strength(five) == value)
    ranks = [card[0] for card in five]
    order = sorted(set(ranks), key=lambda rank: (ranks.count(rank), RANKS.index(rank)), reverse=True)
    if order == list("A5432"):
        order = list("5432A")
    pattern = next(words for worst, words in _CLASSES if _DISTINCT_HANDS + 1 - value <= worst)
    words = pattern.format(high=_RANK_NAMES[order[0]], most=_plural(order[0]), next=_plural(order[1]))
    return Rank(value, words, tuple(sorted(five, key=lambda card: order.index(card[0]))))


def card_words(card: str) -> str:
    """Such as "ace of spades"."""
    return f"{_RANK_NAMES[card[0]]} of {_SUIT_NAMES[card[1]]}"


def _plural(rank: str) -> str:
    return "sixes" if rank == "6" else f"{_RANK_NAMES[rank]}s"
