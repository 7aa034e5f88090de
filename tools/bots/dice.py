"""The Dice figures of docs/bots.md: `python -m tools.bots.dice`."""

import sys
from collections.abc import Sequence
from random import Random

from p2pliar.bots.dice.simple import play_casual
from p2pliar.games.dice.moves import Bid, Call, DiceMove
from p2pliar.games.dice.odds import odds
from p2pliar.games.dice.view import DiceView, counts_for
from tools.bots.arena import Figure, report


def always_calls(view: DiceView, moves: Sequence[DiceMove], random: Random) -> DiceMove:
    return Call() if view.bid else play_casual(view, moves, random)


def never_bluffs(view: DiceView, moves: Sequence[DiceMove], random: Random) -> DiceMove:
    """Goes by the odds, but bids only faces that it holds."""
    held = {face for face in range(1, 7) if any(counts_for(die, face, view.wild) for die in view.own_dice)}
    return play_casual(
        view, [move for move in moves if not isinstance(move, Bid) or move.face in held], random
    )


def bids_only_what_it_holds(view: DiceView, moves: Sequence[DiceMove], random: Random) -> DiceMove:
    """Never says more than its own dice prove, and calls when that leaves no raise."""
    for move in moves:
        if (
            isinstance(move, Bid)
            and sum(counts_for(d, move.face, view.wild) for d in view.own_dice) >= move.count
        ):
            return move
    return Call()


def echo(view: DiceView, moves: Sequence[DiceMove], random: Random) -> DiceMove:
    """Opens with one 1, and then raises on whichever face was named, until that is unlikely to hold.

    It trusts the other for one die of that face.
    """
    if view.bid is None:
        return Bid(1, 1)
    raised = Bid(view.bid.count + 1, view.bid.face)
    return raised if raised in moves and odds(view, view.bid.count, view.bid.face) >= 0.4 else Call()


FIGURES = [
    Figure("casual", "casual", 0.65),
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


if __name__ == "__main__":
    sys.exit(report("dice", FIGURES))
