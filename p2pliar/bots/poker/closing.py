"""Under a round limit, a lead that outlasts the remaining antes has won. That settles some choices."""

from p2pliar.games.poker.moves import SUSPECTING_TURN
from p2pliar.games.poker.settlement import higher_of
from p2pliar.games.poker.view import PokerView

CLOSING_ROUNDS = 10
"""Folding away a longer match would be sound too, but no fun to play against."""


def winner_by_giving_way(view: PokerView, seat: int, closing_rounds: int) -> int | None:
    """Who has a safe lead if the seat folds, or in turn 4 trusts, and the other does not."""
    left = view.rounds - view.round
    if not 0 <= left < closing_rounds:
        return None
    taker: int | None = 1 - seat
    if view.turn == SUSPECTING_TURN:
        taker = higher_of([hand.public_rank.strength if hand.public_rank else 0 for hand in view.hands])
    if taker is None:
        return None
    lead = view.chips[taker] - view.chips[1 - taker] + view.pot + view.bonus
    if abs(lead) <= 2 * view.ante * left:
        return None
    return taker if lead > 0 else 1 - taker
