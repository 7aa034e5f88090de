"""The `random` level."""

from collections.abc import Sequence
from random import Random

from p2pliar.games.lair.moves import Claim, Pass
from p2pliar.games.lair.view import LairView
from p2pliar.games.values import Move

CLAIM_CHANCE = 0.2


def haphazard(_: LairView, moves: Sequence[Move], random: Random) -> Move:
    """Any move, but few enough claims that most matches outlast their first round."""
    if isinstance(moves[-1], Claim):
        return random.choice(moves[1:]) if random.random() < CLAIM_CHANCE else Pass()
    return random.choice(moves)
