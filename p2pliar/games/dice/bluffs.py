"""Which bids were bluffs."""

from dataclasses import dataclass

from p2pliar.games.base import Bluff, Catch
from p2pliar.games.dice.events import BidMade, CupsLifted
from p2pliar.games.dice.odds import odds
from p2pliar.games.dice.view import DiceView, counts_for
from p2pliar.games.values import Moment

_LONG_SHOT = 0.25


@dataclass(frozen=True)
class UnbackedBid(Bluff):
    """None of the bidder's dice counted for it."""

    count: int
    face: int

    @property
    def daring(self) -> float:
        return self.count / (self.count + 2)


@dataclass(frozen=True)
class LongShot(Bluff):
    count: int
    face: int
    chance: float
    """Going by the bidder's own dice."""

    @property
    def daring(self) -> float:
        return 1 - self.chance


def bluff(moment: Moment) -> Bluff | None:
    event, view = moment.event, moment.view
    if not isinstance(event, BidMade) or not isinstance(view, DiceView) or None in view.dice[event.seat]:
        return None
    if not any(counts_for(die, event.face, view.wild) for die in view.dice[event.seat]):
        return UnbackedBid(event.seat, event.count, event.face)
    chance = odds(view.as_seen_by(event.seat), event.count, event.face)
    return LongShot(event.seat, event.count, event.face, chance) if chance < _LONG_SHOT else None


def catch(moment: Moment) -> Catch | None:
    if not isinstance(moment.event, CupsLifted):
        return None
    showing, bid = moment.event.showing, moment.event.showing.bid
    if showing.spot_on or showing.winner != showing.caller:
        return None
    return Catch(bid.seat, showing.caller, bluff(Moment(BidMade(bid.seat, bid.count, bid.face), moment.view)))
