"""A reason to play a hand when there is no ante.

With an empty pot a fold is free, so whoever plays fewer hands has the better ones and gains. Perfect play
would fold for ever. `sharp` plays as if a fold in turn 1 gave the other a few chips, the lure. The lure
shrinks with each hand that `sharp` has played more than the other, so waiting wins little in a whole match.
It grows with each hand fewer, so two `sharp` bots keep each other playing.
"""

from p2pliar.bots.network import Number, larger, smaller
from p2pliar.games.poker.view import PokerView

LEAST_LURE, MOST_LURE = 0.5, 20
_FIRST_LURE, _HANDS_TO_HALVE = 4.5, 9
"""Waiting can win 0.7 times their product in chips, and a lure that moves faster loses by its jitter."""
_PRIZE_FOR_HALF = 15


def lure_after(more_hands: Number) -> Number:
    halvings = larger(-10, more_hands / _HANDS_TO_HALVE)
    return smaller(MOST_LURE, larger(LEAST_LURE, _FIRST_LURE * 0.5**halvings))


def lure_of(view: PokerView, seat: int) -> float:
    own, other = (view.habits[each].folds_first_turn.times for each in (seat, 1 - seat))
    return 0 if view.ante else float(lure_after(other - own))


def share_played(ante: Number, bonus: Number, lure: Number) -> Number:
    """Roughly the share of hands that are worth playing."""
    prize = 2 * ante + bonus + lure
    return prize / (prize + _PRIZE_FOR_HALF)
