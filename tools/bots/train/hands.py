"""Poker hands by the thousand. Every strength is looked up from what the game's own ranking says."""

from collections.abc import Iterable, Sequence
from functools import cache, reduce
from itertools import combinations, combinations_with_replacement

import numpy as np

from p2pliar.bots.poker.judge import STEPS, board_kind
from p2pliar.bots.stored import Table
from p2pliar.games.poker.cards import DECK, strength
from tools.bots.train.perceptron import Array

_RANKS, _STRENGTHS = 13, 7463
_CARDS = np.arange(len(DECK))
_SUITED_BIT = 1 << (_CARDS // 4 + _RANKS * (_CARDS % 4))


@cache
def _rankings() -> tuple[Array, Array, Array]:
    """From a set of ranks and one more rank to the next set; each set's strength; and each flush's."""
    sets = [
        ranks
        for size in range(8)
        for ranks in combinations_with_replacement(range(_RANKS), size)
        if all(low != high for low, high in zip(ranks, ranks[4:], strict=False))
    ]
    numbers = {ranks: number for number, ranks in enumerate(sets)}
    onward = [
        [numbers.get(tuple(sorted((*ranks, rank))), 0) for rank in range(_RANKS)]
        for ranks in sets
        if len(ranks) < 7
    ]
    # Suits dealt in turn never make a flush.
    plain = [
        strength(DECK[4 * rank + place % 4] for place, rank in enumerate(ranks)) if len(ranks) >= 5 else 0
        for ranks in sets
    ]
    flushes = np.zeros(1 << _RANKS, np.int16)
    for ranks in (ranks for size in (5, 6, 7) for ranks in combinations(range(_RANKS), size)):
        flushes[sum(1 << rank for rank in ranks)] = strength(DECK[4 * rank] for rank in ranks)
    return np.array(onward, np.int32), np.array(plain, np.int16), flushes


def _summary(cards: Sequence[Array]) -> tuple[Array, list[Array]]:
    """The set of ranks, and the ranks held in each suit."""
    onward, ranks, suited = _rankings()[0].ravel(), np.zeros((), int), np.zeros((), int)
    for card in cards:
        ranks, suited = onward[ranks * _RANKS + card // 4], suited | _SUITED_BIT[card]
    return ranks, [(suited >> _RANKS * suit) & ((1 << _RANKS) - 1) for suit in range(4)]


def strengths(cards: Sequence[Array]) -> Array:
    _, plain, flushes = _rankings()
    ranks, suits = _summary(cards)
    return np.asarray(reduce(np.maximum, (flushes[suit] for suit in suits), plain[ranks]))


class BulkJudge:
    """`standings` is by kind of board and strength."""

    def __init__(self, standings: Array, board: Sequence[Array]) -> None:
        self._standings, self._start = standings.ravel(), board_kind(*board) * _STRENGTHS

    def strength(self, cards: Sequence[Array]) -> Array:
        return strengths(cards)

    def with_each_card(self, cards: Sequence[Array]) -> list[Array]:
        onward, plain, flushes = _rankings()
        ranks, suits = _summary(cards)
        by_rank = np.maximum(
            plain[np.moveaxis(onward[ranks], -1, 0)],
            np.max([flushes[suit] for suit in suits], axis=0),
            order="C",
        )
        return [np.maximum(by_rank[card // 4], flushes[suits[card % 4] | 1 << card // 4]) for card in _CARDS]

    def standing(self, strength: Array) -> Array:
        return np.asarray(self._standings[self._start + strength])

    def count(self, facts: Iterable[Array]) -> Array:
        return np.asarray(sum((fact.view(np.int8) for fact in facts), np.int8(0)), np.float32)


def standings_table(samples: int = 60_000) -> Table:
    random, table = np.random.default_rng(0), {}
    levels = 1 - (1 - np.arange(1, STEPS + 1) / STEPS) ** 2
    places = random.random((samples, len(DECK) - 2)).argsort(1)[:, :5].T
    for kind, board in {board_kind(*board): board for board in combinations(range(len(DECK)), 2)}.items():
        hands = strengths([*np.array(board), *np.delete(_CARDS, board)[places]])
        table[bytes([kind])] = np.quantile(hands, levels, method="lower").astype("<u2").tobytes()
    return table


def standings_of(table: Table) -> Array:
    marks = [np.frombuffer(table[kind], "<u2") for kind in sorted(table)]
    return np.array([1 - each.searchsorted(np.arange(_STRENGTHS), "right") / STEPS for each in marks], "f")


def deal(rounds: int, hands: int, random: np.random.Generator) -> tuple[Array, Array]:
    """Boards by card and round, and up to five hands a seat, by card, hand, seat and round."""
    cards = random.random((rounds, len(DECK)), "f").argsort(1).T
    return cards[:2].copy(), cards[2 : 2 + 10 * hands].reshape(5, hands, 2, rounds).copy()
