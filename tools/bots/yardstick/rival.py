"""The player that the yardstick is made to beat, and how a model of it is had."""

import atexit
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from pathlib import Path
from random import Random
from typing import Any, TypeAlias

import numpy as np

from p2pliar.bots import Strategy
from p2pliar.bots.network import Dilemma, stored_network
from p2pliar.games.values import Move
from tests.released.copies import unpack_release
from tools.bots.arena import Player, play_match
from tools.bots.train.perceptron import Perceptron, chances_of
from tools.bots.train.practice import UNITS, Team

Example: TypeAlias = tuple[Dilemma[Any], Any]
"""A dilemma, and the move that was right."""
_PASSES, _BATCH = 40, 128


@dataclass(frozen=True)
class Rival:
    """Today's `sharp` is known to the last weight. The released one is watched, and imitated."""

    released: bool = False
    seed: int = 0
    effort: float = 1.0
    """Scales all watching and training."""

    def module(self, name: str) -> Any:
        # Lair's `sharp` plays as it did then, and its released code names classes that have been renamed.
        released = self.released and name != "lair"
        return import_module(f"{_released_package() if released else 'p2pliar.bots'}.{name}")

    def strategy(self, game: str) -> Strategy:
        strategy: Strategy = self.module(game).STRATEGIES["sharp"]
        return strategy

    def scaled(self, amount: int) -> int:
        return max(1, round(amount * self.effort))

    def imitation(
        self,
        game: str,
        others: Sequence[Player],
        decisions: int,
        dilemmas: Callable[[Any, Sequence[Any], Random], Iterable[Dilemma[Any]]],
    ) -> Team:
        """Networks that play as the rival did beside the others. A move may be put in any of `dilemmas`."""
        strategy, examples = self.strategy(game), list[Example]()

        def watched(view: Any, moves: Sequence[Any], random: Random) -> Move:
            move = strategy(view, moves, random)
            fitting = (each for each in dilemmas(view, moves, random) if move in each.moves.values())
            if dilemma := next(fitting, None):
                examples.append((dilemma, move))
            return move

        for match in range(self.scaled(decisions)):
            if len(examples) < self.scaled(decisions):
                play_match(game, [watched, *others], seed=f"watching {self.seed} {match}")
        return fitted(examples, self.seed)


def stored_team(game: str, names: Iterable[str]) -> Team:
    return {name: Perceptron.of(stored_network(game, name)) for name in names}


def fitted(examples: Sequence[Example], seed: int) -> Team:
    names = sorted({dilemma.network for dilemma, _ in examples})
    return {name: _fit([each for each in examples if each[0].network == name], seed) for name in names}


def _fit(examples: Sequence[Example], seed: int) -> Perceptron:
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
    network = Perceptron.fresh((features.shape[2], UNITS, UNITS, ways), random)
    for rate in np.geomspace(4e-3, 2e-4, _PASSES):
        for batch in np.array_split(random.permutation(len(made)), max(1, len(made) // _BATCH)):
            network.climb(made[batch] - chances_of(network.scores(features[batch]), legal[batch]), rate)
    return network


@cache
def _released_package() -> str:
    """The release's bots under another name, so that they can play today's in one process."""
    name, folder = "released_bots", Path(tempfile.mkdtemp())
    atexit.register(shutil.rmtree, folder)
    package = (unpack_release(folder / "release") / "p2pliar" / "bots").rename(folder / name)
    for file in package.rglob("*.py"):
        file.write_text(file.read_text("utf-8").replace("p2pliar.bots", name), "utf-8")
    sys.path.append(str(folder))
    return name
