"""Which hands to play when there is next to nothing to win by a fold of the other's.

With an empty pot a fold is free, so whoever plays fewer hands has the better ones and gains. Perfect play
would fold for ever. `sharp` instead plays no more hands than its opponent has, which keeps a match moving
for as long as the opponent does, and leaves nothing to gain by waiting.
"""

from p2pliar.bots.network import Number, larger, smaller
from p2pliar.games.poker.view import PokerView

SMALL_PRIZE = 20
"""With this much in the pot and the bonus together, the network decides whether to fold."""
WIDEST = 0.55
_FIRST_GUESS, _ROUNDS_GUESSED = 0.5, 8
_COST_OF_MEETING = 30
"""Twice what a barely playable hand loses when both stay. It sets the break-even for a small prize."""


def share_played(stays: Number, rounds: Number) -> Number:
    return (stays + _FIRST_GUESS * _ROUNDS_GUESSED) / (rounds + _ROUNDS_GUESSED)


def share_to_play(own: Number, other: Number, prize: Number) -> Number:
    """From the shares played so far. Having played more than the other, it makes up for that."""
    matched = smaller(WIDEST, other * smaller(1, other / own) ** 2)
    return matched * (prize == 0) + prize / (prize + _COST_OF_MEETING)


def share_expected(other: Number, prize: Number) -> Number:
    return larger(other * (prize == 0), prize / (prize + _COST_OF_MEETING))


def shares_played(view: PokerView) -> tuple[float, float]:
    """By this seat, and by the other."""
    assert view.seat is not None
    own, other = (view.habits[seat].folds_first_turn for seat in (view.seat, 1 - view.seat))
    # After turn 1 both have one more stay, which must not change how the round is read.
    now = bool(view.bets)
    return (
        share_played(own.chances - own.times - now, own.chances - now),
        share_played(other.chances - other.times - now, other.chances - now),
    )


def prize_of(view: PokerView) -> int:
    """What there was to win before any bet."""
    return view.bonus + (2 * view.ante if view.bets else view.pot)


def ranges_of(view: PokerView) -> tuple[float, float]:
    """The best share of hands that this seat plays, and that the other does. 1 stands for any hand."""
    prize, (own, other) = prize_of(view), shares_played(view)
    return (
        (1, 1) if prize >= SMALL_PRIZE else (share_to_play(own, other, prize), share_expected(other, prize))
    )
