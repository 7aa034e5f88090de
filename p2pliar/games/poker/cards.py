"""The deck, and how hands rank. A card is its rank and suit, such as "As" or "Td"."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum
from functools import cache, lru_cache
from itertools import combinations, cycle
from operator import add

from treys.card import Card
from treys.evaluator import Evaluator

RANKS = "23456789TJQKA"
SUITS = "cdhs"
DECK = tuple(rank + suit for rank in RANKS for suit in SUITS)
CARD_NUMBERS = {card: number for number, card in enumerate(DECK)}

# Not translated: these enter JSON.
_RANK_NAMES = dict(
    zip(RANKS, "two three four five six seven eight nine ten jack queen king ace".split(), strict=True)  # noqa: SIM905
)

_DISTINCT_HANDS = 7462
_CODES = {card: Card.new(card) for card in DECK}
_evaluator = cache(Evaluator)


class HandClass(Enum):
    """Each with the place of its worst member, counted from the best hand of all."""

    ROYAL_FLUSH = 1
    STRAIGHT_FLUSH = 10
    FOUR = 166
    FULL_HOUSE = 322
    FLUSH = 1599
    STRAIGHT = 1609
    THREE = 2467
    TWO_PAIR = 3325
    PAIR = 6185
    HIGH_CARD = _DISTINCT_HANDS


# Not translated: these enter JSON.
_JSON_WORDS = {
    HandClass.ROYAL_FLUSH: "a royal flush",
    HandClass.STRAIGHT_FLUSH: "a straight flush, {high} high",
    HandClass.FOUR: "four {most}",
    HandClass.FULL_HOUSE: "a full house, {most} over {next}",
    HandClass.FLUSH: "a flush, {high} high",
    HandClass.STRAIGHT: "a straight, {high} high",
    HandClass.THREE: "three {most}",
    HandClass.TWO_PAIR: "two pair, {most} and {next}",
    HandClass.PAIR: "a pair of {most}",
    HandClass.HIGH_CARD: "{high} high",
}


@dataclass(frozen=True)
class Rank:
    strength: int
    """From 1 to 7,462. The higher hand wins, and equal hands split."""
    words: str
    """Part of the JSON events, so always in English. Screens go by `hand_class` and `leading`."""
    cards: tuple[str, ...]
    """The best five, with those that matter most first."""

    @property
    def hand_class(self) -> HandClass:
        return _class_of(self.strength)

    @property
    def leading(self) -> tuple[str, ...]:
        """The one or two ranks that name the hand. The rest are kickers."""
        ranks = tuple(dict.fromkeys(card[0] for card in self.cards))
        return ranks[: 2 if self.hand_class in (HandClass.FULL_HOUSE, HandClass.TWO_PAIR) else 1]


def strength(cards: Iterable[str]) -> int:
    """Of the best five among five to seven cards."""
    text = "".join(cards)
    if max(map(text.count, SUITS)) < 5:
        return _strength_of_ranks("".join(sorted(text[::2])))
    return _evaluated(map(add, text[::2], text[1::2]))


@cache
def _strength_of_ranks(ranks: str) -> int:
    """Suits dealt in turn never make a flush."""
    return _evaluated(map(add, ranks, cycle(SUITS)))


def _evaluated(cards: Iterable[str]) -> int:
    return _DISTINCT_HANDS + 1 - _evaluator().evaluate([_CODES[card] for card in cards], [])


@lru_cache(maxsize=64)
def rank_of(cards: tuple[str, ...]) -> Rank:
    value = strength(cards)
    five = next(five for five in combinations(cards, 5) if strength(five) == value)
    ranks = [card[0] for card in five]
    order = sorted(set(ranks), key=lambda rank: (ranks.count(rank), RANKS.index(rank)), reverse=True)
    if order == list("A5432"):
        order = list("5432A")
    pattern = _JSON_WORDS[_class_of(value)]
    words = pattern.format(high=_RANK_NAMES[order[0]], most=_plural(order[0]), next=_plural(order[1]))
    return Rank(value, words, tuple(sorted(five, key=lambda card: order.index(card[0]))))


def _class_of(value: int) -> HandClass:
    return next(each for each in HandClass if _DISTINCT_HANDS + 1 - value <= each.value)


def _plural(rank: str) -> str:
    return "sixes" if rank == "6" else f"{_RANK_NAMES[rank]}s"
