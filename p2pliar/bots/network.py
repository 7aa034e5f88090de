"""Small neural networks in plain Python. `python -m tools.bots.train` finds their weights by self-play.

A decision is put to a network as rows of features, one row for each thing that may be chosen, such as a
face. For each row the network scores a few ways to play it, and a move's chance goes by `exp(score)`.
"""

import struct
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from math import exp
from operator import mul
from random import Random
from typing import Any, Generic, TypeAlias, TypeVar

from p2pliar.bots.stored import Table, stored_table

Number: TypeAlias = Any
"""One number in play, and an array of them in training. Features use only arithmetic, and so serve both."""
GameMove = TypeVar("GameMove")

RAREST = 0.03
"""A move with less than this share of the likeliest move's chance is left over from training, and dropped."""


@dataclass(frozen=True)
class Dilemma(Generic[GameMove]):
    network: str
    rows: Sequence[Sequence[float]]
    ways: int
    moves: Mapping[tuple[int, int], GameMove]
    """By row and way."""


class Network:
    """Stored with one entry for each unit: its layer and place, and then its weights and its bias."""

    def __init__(self, table: Table) -> None:
        self.layers: list[list[tuple[float, ...]]] = [[] for _ in range(max(table)[0] + 1)]
        for (layer, _), data in sorted(table.items()):
            self.layers[layer].append(struct.unpack(f"<{len(data) // 4}f", data))

    def scores(self, features: Sequence[float]) -> list[float]:
        inputs = [*map(float, features), 1.0]
        for layer in self.layers:
            sums = [sum(map(mul, weights, inputs)) for weights in layer]
            inputs = [*(max(0.0, each) for each in sums), 1.0]
        return sums

    def scores_by_row(self, rows: Sequence[Sequence[float]]) -> Sequence[Sequence[float]]:
        return [*map(self.scores, rows)]

    def mix(self, dilemma: Dilemma[GameMove], rarest: float = RAREST) -> dict[GameMove, float]:
        """The moves worth making, with their weights."""
        by_row = self.scores_by_row(dilemma.rows)
        scores = {move: by_row[row][way] for (row, way), move in dilemma.moves.items()}
        best = max(scores.values())
        return {move: weight for move, score in scores.items() if (weight := exp(score - best)) >= rarest}


@cache
def stored_network(game: str, name: str) -> Network:
    return Network(stored_table(game, name))


def draw(mix: Mapping[GameMove, float], random: Random) -> GameMove:
    return random.choices(list(mix), list(mix.values()))[0]


def larger(first: Number, second: Number) -> Number:
    return first + (second - first) * (second > first)


def smaller(first: Number, second: Number) -> Number:
    return first + (second - first) * (second < first)


def squashed(value: Number) -> Number:
    """Into the range from -1 to 1."""
    return value / (1 + value * value) ** 0.5
