"""How long each moment of Poker stays on a screen."""

from p2pliar.games.poker.events import Settled
from p2pliar.games.poker.view import PokerView
from p2pliar.games.values import Moment

_SECONDS = {"deal": 0.9, "turn": 1.3, "suspect": 1.5, "expose": 2.8, "out": 1.2}


def pause(moment: Moment) -> float:
    view = moment.view
    if isinstance(moment.event, Settled) and isinstance(view, PokerView) and view.settlement:
        return 1.6 + 1.2 * len(view.settlement.payments)
    return _SECONDS.get(moment.event.kind, 0)
