"""Dice in plain words."""

from collections.abc import Sequence

from p2pliar.games.base import Bluff
from p2pliar.games.dice.events import BidMade, Called, CupsLifted, LostDie, Rolled, SaidSpotOn
from p2pliar.games.dice.moves import Bid, Call, SpotOn
from p2pliar.games.dice.odds import odds
from p2pliar.games.dice.view import DiceView, Showing, counts_for
from p2pliar.games.endings import narrate_ending
from p2pliar.games.values import Moment, Move, View

_UNITS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_NUMBERS = (
    *("no", *_UNITS, "ten", "eleven", "twelve", "thirteen", "fourteen"),
    *("fifteen", "sixteen", "seventeen", "eighteen", "nineteen"),
    *(
        word
        for tens in ("twenty", "thirty", "forty", "fifty", "sixty")
        for word in (tens, *(f"{tens}-{unit}" for unit in _UNITS))
    ),
)
_REASONS = {"no-dice": "has no dice left"}
_LONG_SHOT = 0.25


def bid_words(count: int, face: int) -> str:
    """Such as "three 4s". The count is spelled out, since "11 5s" reads as one number."""
    return f"{_NUMBERS[count]} {face}{'' if count == 1 else 's'}"


def dice_words(count: int) -> str:
    return "1 die" if count == 1 else f"{count} dice"


def narrate(moment: Moment, names: Sequence[str]) -> str:
    view = moment.view if isinstance(moment.view, DiceView) else None
    match moment.event:
        case Rolled(starter, dice):
            return f"{dice_words(sum(map(len, dice)))} are rolled. {names[starter]} opens the bidding."
        case BidMade(seat, count, face):
            return f"{names[seat]} bids {bid_words(count, face)}."
        case Called(seat):
            return f"{names[seat]} calls {_standing_bid(view, names)}."
        case SaidSpotOn(seat):
            return f"{names[seat]} says that {_standing_bid(view, names)} is spot on."
        case CupsLifted(showing):
            return _verdict(showing, names)
        case LostDie(seat):
            left = f", and has {view.counts[seat]} left" if view and view.counts[seat] else ""
            return f"{names[seat]} loses a die{left}."
    return narrate_ending(moment.event, names, _REASONS)


def _standing_bid(view: DiceView | None, names: Sequence[str]) -> str:
    if view is None or view.bid is None:
        return "the bid"
    return f"{names[view.bid.seat]}’s bid of {bid_words(view.bid.count, view.bid.face)}"


def _verdict(showing: Showing, names: Sequence[str]) -> str:
    bid = showing.bid
    found = bid_words(showing.total, bid.face)
    ones = sum(cup.count(1) for cup in showing.dice)
    if showing.total > sum(cup.count(bid.face) for cup in showing.dice):
        found += ", counting a wild 1" if ones == 1 else f", counting {ones} wild 1s"
    if showing.spot_on:
        outcome = "was exact" if showing.total == bid.count else "was not exact"
    else:
        outcome = "holds" if showing.total >= bid.count else "falls short"
    return (
        f"The cups hid {found}. The bid of {bid_words(bid.count, bid.face)} {outcome}, "
        f"so {names[showing.winner]} wins the round."
    )


def ask(view: View, moves: Sequence[Move]) -> str:
    assert isinstance(view, DiceView)
    if view.bid is None:
        return f"Open the bidding: how many of the {view.dice_in_play} dice show one face?"
    bid = bid_words(view.bid.count, view.bid.face)
    if not any(isinstance(move, Bid) for move in moves):
        return f"No bid is higher than {bid}. Call it{', or say spot on' if view.spot_on else ''}."
    return f"The bid is {bid}. {'Raise, call, or say spot on' if view.spot_on else 'Raise it, or call'}."


def describe(move: Move, view: View) -> str:
    match move:
        case Bid(count, face):
            return f"Bid {bid_words(count, face)}"
        case Call():
            return "Call"
        case SpotOn():
            return "Spot on"
    raise TypeError(f"{move!r} is no move in Liar's Dice")


def bluff(moment: Moment) -> Bluff | None:
    """A bid is a bluff if none of the bidder's dice back it, or if they make it a long shot."""
    event, view = moment.event, moment.view
    if not isinstance(event, BidMade) or not isinstance(view, DiceView) or None in view.dice[event.seat]:
        return None
    bid = bid_words(event.count, event.face)
    if not any(counts_for(die, event.face, view.wild) for die in view.dice[event.seat]):
        return Bluff(event.seat, f"bid {bid} while holding none")
    chance = odds(view.as_seen_by(event.seat), event.count, event.face)
    return Bluff(event.seat, f"bid {bid} on a chance of {chance:.0%}") if chance < _LONG_SHOT else None
