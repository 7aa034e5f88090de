"""Which named cards were lies."""

from dataclasses import dataclass

from p2pliar.games.base import Bluff, Catch
from p2pliar.games.poker.cards import Rank
from p2pliar.games.poker.events import Exposed, Suspected, TurnPlayed
from p2pliar.games.poker.moves import NAMING_TURN
from p2pliar.games.poker.view import PokerView
from p2pliar.games.values import Moment

_BEST_HAND = 7462


@dataclass(frozen=True)
class NamedLie(Bluff):
    named: str
    rank: Rank
    """Of the hand as named."""
    held: str

    @property
    def daring(self) -> float:
        return self.rank.strength / _BEST_HAND


def bluff(moment: Moment) -> Bluff | None:
    """Both players can lie at once, and a moment has one bluff: the second is marked on the next moment."""
    event, view = moment.event, moment.view
    if not isinstance(view, PokerView):
        return None
    if isinstance(event, TurnPlayed) and event.turn == NAMING_TURN:
        return next(iter(_lies(view)), None)
    return next(iter(_lies(view)[1:]), None) if isinstance(event, Suspected) else None


def catch(moment: Moment) -> Catch | None:
    match moment.event, moment.view:
        case Exposed(seat, named, card), PokerView(hands=hands) if named != card:
            rank = hands[seat].public_rank
            return Catch(seat, 1 - seat, NamedLie(seat, named, rank, card) if rank else None)
    return None


def _lies(view: PokerView) -> list[NamedLie]:
    return [
        NamedLie(seat, hand.named, hand.public_rank, card)
        for seat, hand in enumerate(view.hands)
        for card in hand.concealed
        if hand.named and hand.public_rank and hand.named != card
    ]
