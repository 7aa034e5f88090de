"""The bots' networks in numpy, with what it takes to train them."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any, Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from p2pliar.bots.network import RAREST, Network, Number
from p2pliar.bots.stored import Table
from tools.bots.train.optimisers import Adam

Array: TypeAlias = NDArray[Any]
_PIECE = 1000


class Perceptron:
    """Layers of rectified units. The last row of a layer holds its biases."""

    def __init__(self, layers: Sequence[Array], optimiser: type[Adam] = Adam) -> None:
        self.layers = [np.array(layer, np.float32) for layer in layers]
        self._optimisers = [optimiser(layer) for layer in self.layers]
        self._inputs: list[Array] = []

    @classmethod
    def fresh(cls, sizes: Sequence[int], random: np.random.Generator, optimiser: type[Adam] = Adam) -> Self:
        layers = [random.normal(0, wide**-0.5, (wide + 1, units)) for wide, units in pairwise(sizes)]
        return cls([*layers[:-1], layers[-1] / 20], optimiser)

    @classmethod
    def of(cls, network: Network) -> Self:
        return cls([np.transpose(layer) for layer in network.layers])

    def table(self) -> Table:
        return {
            bytes((depth, place)): unit.astype("<f4").tobytes()
            for depth, layer in enumerate(self.layers)
            for place, unit in enumerate(layer.T)
        }

    def scores(self, features: Array) -> Array:
        """From decisions by rows by features, to decisions by moves. A row's moves lie side by side."""
        values, self._inputs = features.reshape(-1, features.shape[-1]), []
        for layer in self.layers:
            if self._inputs:
                np.maximum(values, 0, out=values)
            self._inputs.append(values)
            values = values @ layer[:-1]
            values += layer[-1]
        return values.reshape(len(features), -1)

    def scores_by_column(self, features: Array) -> Array:
        """From features by rows to ways by rows. It goes in pieces that fit the cache. Not for `climb`."""
        scores = np.empty((self.layers[-1].shape[1], features.shape[1]), np.float32)
        for start in range(0, features.shape[1], _PIECE):
            values = features[:, start : start + _PIECE]
            for depth, layer in enumerate(self.layers):
                values = layer[:-1].T @ (np.maximum(values, 0, out=values) if depth else values)
                values += layer[-1][:, None]
            scores[:, start : start + _PIECE] = values
        return scores

    def climb(self, slope: Array, rate: float) -> None:
        """One step up a gradient, which is given for the latest `scores`."""
        slope = slope.reshape(len(self._inputs[0]), -1).astype(np.float32)
        for depth in reversed(range(len(self.layers))):
            layer, inputs = self.layers[depth], self._inputs[depth]
            gradient = np.vstack([inputs.T @ slope, np.ones(len(slope), np.float32) @ slope])
            if depth:
                slope = slope @ layer[:-1].T
                slope *= inputs > 0
            layer += self._optimisers[depth].step(gradient, rate)

    def follow(self, other: "Perceptron", share: float) -> None:
        for layer, target in zip(self.layers, other.layers, strict=True):
            layer += share * (target - layer)


class QuickNetwork(Network):
    """Gives the scores of the shipped class, several times as fast."""

    def __init__(self, perceptron: Perceptron) -> None:
        super().__init__(perceptron.table())
        self._perceptron = perceptron

    def scores_by_row(self, rows: Sequence[Sequence[float]]) -> Sequence[Sequence[float]]:
        scores: list[list[float]] = self._perceptron.scores(np.array(rows, np.float32)[:, None]).tolist()
        return scores


def stacked(features: Sequence[Number], rows: int, decisions: int) -> Array:
    """Features that each broadcast to rows by decisions, as decisions by rows by features."""
    block = np.empty((len(features), rows, decisions), np.float32)
    for place, feature in enumerate(features):
        block[place] = feature
    return np.ascontiguousarray(block.T)


def chances_of(scores: Array, legal: Array) -> Array:
    scores = np.where(legal, scores, -np.inf)
    weights = np.exp(np.maximum(scores - scores.max(1, keepdims=True), -30)) * legal
    return np.asarray(weights / weights.sum(1, keepdims=True))


def without_rare_moves(chances: Array) -> Array:
    weights = chances * (chances >= RAREST * chances.max(1, keepdims=True))
    return np.asarray(weights / weights.sum(1, keepdims=True))


def drawn(chances: Array, random: np.random.Generator) -> Array:
    sums = chances.cumsum(1)
    return np.asarray((sums <= random.random((len(sums), 1)) * sums[:, -1:]).sum(1))
