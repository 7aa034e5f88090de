"""The `sharp` Dice player."""

from collections.abc import Sequence
from random import Random

from p2pliar.bots.dice.endgame import endgame_mix
from p2pliar.bots.dice.search import BidSearch
from p2pliar.games.dice.moves import DiceMove
from p2pliar.games.dice.view import DiceView


def play_sharp(view: DiceView, moves: Sequence[DiceMove], random: Random) -> DiceMove:
    mix = sharp_mix(view, moves)
    return random.choices(list(mix), list(mix.values()))[0]


def sharp_mix(view: DiceView, moves: Sequence[DiceMove]) -> dict[DiceMove, float]:
    """The moves that it may make, with their weights."""
    return endgame_mix(view) or BidSearch(view).mix(moves)
