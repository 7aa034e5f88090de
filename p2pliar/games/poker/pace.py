"""How long Poker takes, and how to make it short."""

from p2pliar.games.base import Pace
from p2pliar.games.values import Options

_TURNS_A_ROUND = 3


def _party(seats: int) -> Options:
    """Without an ante, folding is free, and with a small one an early lead can be folded home."""
    return {"ante": 25, "rounds": 10}


def _decisions(seats: int, options: Options) -> float:
    """The stacks wander, so twice the chips last more than twice as long."""
    until_broke = 45 * (int(options["chips"]) / (500 + 10 * int(options["ante"]))) ** 1.7
    return float(
        min(max(_TURNS_A_ROUND, until_broke), _TURNS_A_ROUND * int(options["rounds"]) or until_broke)
    )


PACE = Pace(_party, ("turn",), _decisions, 12)
