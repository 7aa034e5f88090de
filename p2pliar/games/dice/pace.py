"""How long Dice takes, and how to make it short."""

from p2pliar.games.base import Pace
from p2pliar.games.values import Options


def _party(seats: int) -> Options:
    return {"dice": 4 if seats <= 4 else 3 if seats <= 6 else 2}


def _decisions(seats: int, options: Options) -> float:
    """Each round costs one die, and the winner keeps about two in five of theirs."""
    each = int(options["dice"])
    rounds = seats * each - max(1, 0.45 * each)
    return rounds * (2.2 + 0.2 * seats + 0.04 * seats * each)


PACE = Pace(_party, ("bid", "call", "spot-on"), _decisions, 6)
