"""Bots. Each game's package here exports `STRATEGIES` by level, which see a seat's view and nothing else."""

from collections.abc import Callable, Sequence
from importlib import import_module
from random import Random
from typing import Any, TypeAlias

from p2pliar.games.values import Move, Prompt

LEVELS = ("random", "casual", "sharp")

Strategy: TypeAlias = Callable[[Any, Sequence[Any], Random], Move]
"""Picks one of the moves, given the game's own view and moves. It keeps no state between calls."""


def strategy_of(game: str, level: str) -> Strategy:
    """`random` comes from the game's package too, since it must still bring a match to an end."""
    strategy: Strategy = import_module(f"{__name__}.{game}").STRATEGIES[level]
    return strategy


def decide(strategy: Strategy, prompt: Prompt, random: Random) -> int:
    return prompt.moves.index(strategy(prompt.view, prompt.moves, random))
