"""Networks that learn from examples of the right answer."""

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np

from p2pliar.bots.network import Dilemma
from tools.bots.train.perceptron import Perceptron, chances_of
from tools.bots.train.practice import UNITS, Team

Example: TypeAlias = tuple[Dilemma[Any], Any]
"""A dilemma, and the move that was right."""
_PASSES, _BATCH = 40, 128


def fitted(examples: Sequence[Example], seed: int, units: int = UNITS) -> Team:
    names = sorted({dilemma.network for dilemma, _ in examples})
    return {name: _fit([each for each in examples if each[0].network == name], seed, units) for name in names}


def _fit(examples: Sequence[Example], seed: int, units: int) -> Perceptron:
    """By the gradient of the likelihood."""
    random = np.random.default_rng(seed)
    rows = max(len(dilemma.rows) for dilemma, _ in examples)
    ways = max(dilemma.ways for dilemma, _ in examples)
    features = np.zeros((len(examples), rows, len(examples[0][0].rows[0])), np.float32)
    legal, made = np.zeros((2, len(examples), rows * ways), bool)
    for number, (dilemma, right) in enumerate(examples):
        features[number, : len(dilemma.rows)] = dilemma.rows
        for (row, way), move in dilemma.moves.items():
            legal[number, row * ways + way], made[number, row * ways + way] = True, move == right
    network = Perceptron.fresh((features.shape[2], units, units, ways), random)
    for rate in np.geomspace(4e-3, 2e-4, _PASSES):
        for batch in np.array_split(random.permutation(len(made)), max(1, len(made) // _BATCH)):
            network.climb(made[batch] - chances_of(network.scores(features[batch]), legal[batch]), rate)
    return network
