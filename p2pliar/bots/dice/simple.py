"""The `random` and `casual` Dice players."""

from collections.abc import Sequence
from random import Random

from p2pliar.games.dice.moves import FACES, Bid, Call, DiceMove, SpotOn
from p2pliar.games.dice.odds import exact_odds, odds
from p2pliar.games.dice.view import DiceView

AS_GOOD = 0.05
"""Raises whose odds are this close to the best look alike to a beginner."""
SAFE = 0.85
"""A bid with these odds feels safe, so there is no reason to say less."""


def lowest_raises(moves: Sequence[DiceMove]) -> list[Bid]:
    return [move for move in moves if isinstance(move, Bid)][: len(FACES)]


def play_random(view: DiceView, moves: Sequence[DiceMove], random: Random) -> DiceMove:
    """Any challenge or small raise, with no look at the dice."""
    return random.choice([*(move for move in moves if not isinstance(move, Bid)), *lowest_raises(moves)])


def play_casual(view: DiceView, moves: Sequence[DiceMove], random: Random) -> DiceMove:
    """Bids about as high as feels safe. Beyond that, it says whatever is likeliest to be right."""
    safe = [move for move in moves if isinstance(move, Bid) and odds(view, move.count, move.face) >= SAFE]
    if safe:
        return random.choice([bid for bid in safe if bid.count == safe[-1].count])
    raises = {bid: odds(view, bid.count, bid.face) for bid in lowest_raises(moves)}
    best = max(raises.values(), default=0.0)
    if view.bid is not None:
        challenges: dict[DiceMove, float] = {Call(): 1 - odds(view, view.bid.count, view.bid.face)}
        if view.spot_on:
            challenges[SpotOn()] = exact_odds(view, view.bid.count, view.bid.face)
        challenge = max(challenges, key=challenges.__getitem__)
        if challenges[challenge] >= best:
            return challenge
    return random.choice([bid for bid, chance in raises.items() if chance >= best - AS_GOOD])
