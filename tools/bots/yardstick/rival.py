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
from typing import Any

from p2pliar.bots import Strategy
from p2pliar.bots.lair.sharp import Mind
from p2pliar.bots.network import stored_network
from p2pliar.games.values import Move
from tests.released.copies import unpack_release
from tools.bots.arena import Player, play_match
from tools.bots.train.fitting import Example, fitted
from tools.bots.train.perceptron import Perceptron
from tools.bots.train.practice import Team


@dataclass(frozen=True)
class Rival:
    """Today's `sharp` is known to the last weight. The released one is watched, and imitated."""

    released: bool = False
    seed: int = 0
    effort: float = 1.0
    """Scales all watching and training."""

    def module(self, name: str) -> Any:
        return import_module(f"{_released_package() if self.released else 'p2pliar.bots'}.{name}")

    def strategy(self, game: str) -> Strategy:
        if self.released and game == "lair":
            # It is today's with no reading. Its released code names classes that have been renamed.
            return lambda view, moves, random: Mind(view, random, []).choose(moves)
        strategy: Strategy = self.module(game).STRATEGIES["sharp"]
        return strategy

    def scaled(self, amount: int) -> int:
        return max(1, round(amount * self.effort))

    def imitation(
        self,
        game: str,
        others: Sequence[Player],
        decisions: int,
        lessons: Callable[[Any, Any, Random], Iterable[Example]],
    ) -> Team:
        """Networks that play as the rival did beside the others. `lessons` is given each view and move."""
        strategy, examples = self.strategy(game), list[Example]()

        def watched(view: Any, moves: Sequence[Any], random: Random) -> Move:
            move = strategy(view, moves, random)
            examples.extend(each for each in lessons(view, move, random) if each[1] in each[0].moves.values())
            return move

        for match in range(self.scaled(decisions)):
            if len(examples) < self.scaled(decisions):
                play_match(game, [watched, *others], seed=f"watching {self.seed} {match}")
        return fitted(examples, self.seed)


def stored_team(game: str, names: Iterable[str]) -> Team:
    return {name: Perceptron.of(stored_network(game, name)) for name in names}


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
