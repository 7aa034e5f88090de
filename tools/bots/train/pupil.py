"""A network that learns from what each of its moves was worth.

It follows the policy gradient, and is drawn towards its own recent average. In self-play that damps the
chase of one strategy after another (Sokota and others, 2023). A small push towards every legal move keeps
the rare ones within reach, so that a hole in the other's play is found.
"""

from dataclasses import dataclass

import numpy as np

from tools.bots.train.optimisers import Soap
from tools.bots.train.perceptron import Array, Perceptron, chances_of

_MEMORY = 100
"""About so many lessons make up the average."""


@dataclass(frozen=True)
class Pace:
    rate: float
    pull: float
    """Towards the average. Like the next two, it is in the units of the moves' worth."""
    entropy: float
    push: float
    focus: float = 1
    """Below 1, rare moves learn faster. That finds holes sooner, and fits the common moves less well."""

    def towards(self, last: "Pace", progress: float) -> "Pace":
        pairs = zip(vars(self).values(), vars(last).values(), strict=True)
        return Pace(*(start * (end / start) ** progress for start, end in pairs))


class Pupil:
    def __init__(self, network: Perceptron) -> None:
        self.network, self.average = Perceptron(network.layers, Soap), Perceptron(network.layers)

    def learn(self, features: Array, legal: Array, values: Array, weights: Array, pace: Pace) -> None:
        """All are by decision first."""
        usual = np.log(chances_of(self.average.scores(features), legal) + 1e-12)
        chances = chances_of(self.network.scores(features), legal)
        logs = np.log(chances + 1e-12)
        worth = values - pace.pull * (logs - usual) - pace.entropy * logs
        focus = chances**pace.focus
        focus /= focus.sum(1, keepdims=True)
        slope = focus * (worth - (focus * worth).sum(1, keepdims=True))
        slope += pace.push * (legal / legal.sum(1, keepdims=True, dtype=np.float32) - chances)
        self.network.climb(slope * weights[:, None], pace.rate)
        self.average.follow(self.network, 1 / _MEMORY)
