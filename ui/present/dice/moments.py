"""What happened at a Dice table."""

from collections.abc import Sequence

from p2pliar.games.base import Bluff
from p2pliar.games.dice.bluffs import LongShot, UnbackedBid
from p2pliar.games.dice.events import BidMade, Called, CupsLifted, LostDie, Rolled, SaidSpotOn
from p2pliar.games.dice.view import DiceView, PlacedBid, Showing
from p2pliar.games.values import Moment
from ui.present.dice.amounts import bid_words
from ui.present.endings import WayOut, narrate_ending
from ui.present.figures import percent
from ui.present.language import N_, _, ngettext, sentences

WAYS_OUT = {"no-dice": WayOut(N_("Out of dice"), N_("{name} has no dice left, and is out."))}


def narrate(moment: Moment, names: Sequence[str]) -> str:
    view = moment.view if isinstance(moment.view, DiceView) else None
    match moment.event:
        case Rolled(starter, dice):
            count = sum(map(len, dice))
            return sentences(
                ngettext("{count} die is rolled.", "{count} dice are rolled.", count).format(count=count),
                _("{name} opens the bidding.").format(name=names[starter]),
            )
        case BidMade(seat, count, face):
            return _("{name} bids {bid}.").format(name=names[seat], bid=bid_words(count, face))
        case Called(seat):
            return answer(seat, view.bid if view else None, names, spot_on=False)
        case SaidSpotOn(seat):
            return answer(seat, view.bid if view else None, names, spot_on=True)
        case CupsLifted(showing):
            return verdict(showing, names)
        case LostDie(seat) if view and view.counts[seat]:
            left = view.counts[seat]
            return _("{name} loses a die, and has {count} left.").format(name=names[seat], count=left)
        case LostDie(seat):
            return _("{name} loses a die.").format(name=names[seat])
    return narrate_ending(moment.event, names, WAYS_OUT)


def answer(seat: int, bid: PlacedBid | None, names: Sequence[str], *, spot_on: bool) -> str:
    if bid is None:
        said = _("{name} says that the bid is spot on.") if spot_on else _("{name} calls the bid.")
        return said.format(name=names[seat])
    if spot_on:
        said = _("{name} says that {bidder}’s bid of {bid} is spot on.")
    else:
        said = _("{name} calls {bidder}’s bid of {bid}.")
    return said.format(name=names[seat], bidder=names[bid.seat], bid=bid_words(bid.count, bid.face))


def verdict(showing: Showing, names: Sequence[str]) -> str:
    bid = showing.bid
    if showing.spot_on and showing.total == bid.count:
        outcome = _("The bid of {bid} was exact, so {name} wins the round.")
    elif showing.spot_on:
        outcome = _("The bid of {bid} was not exact, so {name} wins the round.")
    elif showing.total >= bid.count:
        outcome = _("The bid of {bid} holds, so {name} wins the round.")
    else:
        outcome = _("The bid of {bid} falls short, so {name} wins the round.")
    return sentences(
        cups_hid(showing), outcome.format(bid=bid_words(bid.count, bid.face), name=names[showing.winner])
    )


def cups_hid(showing: Showing) -> str:
    wild = showing.total - sum(cup.count(showing.bid.face) for cup in showing.dice)
    said = _("The cups hid {found}.")
    if wild:
        said = ngettext(
            "The cups hid {found}, counting a wild 1.",
            "The cups hid {found}, counting {count} wild 1s.",
            wild,
        )
    return said.format(found=bid_words(showing.total, showing.bid.face), count=wild)


def bluff(made: Bluff, name: str) -> str:
    if isinstance(made, LongShot):
        return _("{name} bid {bid} on a chance of {chance}.").format(
            name=name, bid=bid_words(made.count, made.face), chance=percent(made.chance)
        )
    assert isinstance(made, UnbackedBid)
    return _("{name} bid {bid} while holding none.").format(name=name, bid=bid_words(made.count, made.face))
