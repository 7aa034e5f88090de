"""The Dice figures of docs/bots.md: `python -m tools.bots.dice`."""

import sys
from itertools import product

from p2pliar.bots.dice.sharp import sharp_mix
from p2pliar.bots.dice.simple import play_casual
from p2pliar.games.dice.moves import Bid, Call
from p2pliar.games.dice.view import counts_for
from tools.bots.arena import Figure, report
from tools.bots.best_response import gain_over_value

MOST_GAIN = 0.01


def always_calls(view, moves, random):
    return Call() if view.bid else play_casual(view, moves, random)


def never_bluffs(view, moves, random):
    """Goes by the odds, but bids only faces that it holds."""
    held = {face for face in range(1, 7) if any(counts_for(die, face, view.wild) for die in view.own_dice)}
    return play_casual(
        view, [move for move in moves if not isinstance(move, Bid) or move.face in held], random
    )


def bids_only_what_it_holds(view, moves, random):
    """Never says more than its own dice prove, and calls when that leaves no raise."""
    for move in moves:
        if (
            isinstance(move, Bid)
            and sum(counts_for(d, move.face, view.wild) for d in view.own_dice) >= move.count
        ):
            return move
    return Call()


FIGURES = [
    Figure("casual", "casual", 0.62),
    Figure("always calls", always_calls, 0.5),
    Figure("never bluffs", never_bluffs, 0.5),
    Figure("bids only what it holds", bids_only_what_it_holds, 0.5),
    Figure(
        "casual, every option changed",
        "casual",
        options={"dice": 3, "wild": "off", "spot-on": "on", "next-starter": "loser"},
    ),
    Figure("four seats", "casual", seats=4),
    Figure("casual against random", "random", hero="casual"),
]


def report_one_die():
    gains = []
    for wild, spot_on in product((True, False), (False, True)):
        gains.append(max(0, gain_over_value(sharp_mix, wild=wild, spot_on=spot_on)))
        print(f"one die each, {wild=}, {spot_on=}: a best response gains at most {gains[-1]:.4f}")
    return int(max(gains) >= MOST_GAIN)


if __name__ == "__main__":
    sys.exit(report("dice", FIGURES) | report_one_die())
