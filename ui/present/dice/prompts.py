"""What a Dice player is asked, what each answer risks, and how likely it is."""

from collections.abc import Sequence

from p2pliar.games.dice.moves import Bid, Call, SpotOn
from p2pliar.games.dice.odds import exact_odds, odds
from p2pliar.games.dice.view import DiceView
from p2pliar.games.values import Move
from ui.present.dice.amounts import bid_words
from ui.present.figures import percent
from ui.present.language import N_, NC_, Phrase, _, pgettext


class BiddingLabel(Phrase):
    COUNT = N_("How many")
    FACE = N_("Of which face")
    BID = NC_("dice button", "Bid")
    CALL = N_("Call: liar!")
    SPOT_ON = N_("Spot on")
    CALL_MEANS = N_("Lift the cups. If the bid is too high the bidder loses a die; if not, you do.")
    SPOT_ON_MEANS = N_("If the bid is exact the bidder loses a die; if not, you do.")
    CHANCE = N_("Chance it holds")
    EVERY_CHANCE = N_("The chance that a bid holds")


def ask(view: DiceView, moves: Sequence[Move]) -> str:
    if view.bid is None:
        said = _("Open the bidding: how many of the {count} dice show one face?")
        return said.format(count=view.dice_in_play)
    may_raise = any(isinstance(move, Bid) for move in moves)
    if may_raise and view.spot_on:
        said = _("The bid is {bid}. Raise, call, or say spot on.")
    elif may_raise:
        said = _("The bid is {bid}. Raise it, or call.")
    elif view.spot_on:
        said = _("No bid is higher than {bid}. Call it, or say spot on.")
    else:
        said = _("No bid is higher than {bid}. Call it.")
    return said.format(bid=bid_words(view.bid.count, view.bid.face))


def describe(move: Move, view: DiceView) -> str:
    match move:
        case Bid(count, face):
            return _("Bid {bid}").format(bid=bid_words(count, face))
        case Call():
            return pgettext("challenge a bid", "Call")
        case SpotOn():
            return BiddingLabel.SPOT_ON.text
    raise TypeError(move)


def warning(move: Move, view: DiceView, hints: bool) -> str:
    if not move.risky:
        return ""
    if isinstance(move, SpotOn):
        return _("You have one die left. If the bid is not exact, you are out.")
    return _("You have one die left. If the bid holds, you are out.")


def chance_it_holds(view: DiceView, count: int, face: int) -> str:
    return _("Chance it holds: {chance}").format(chance=percent(odds(view, count, face)))


def standing_chance(view: DiceView) -> str:
    """Of the last bid; empty before the first."""
    if (bid := view.bid) is None:
        return ""
    said = _("By the dice in sight, the chance of at least {bid} is {chance}.")
    return said.format(bid=bid_words(bid.count, bid.face), chance=percent(odds(view, bid.count, bid.face)))


def exact_chance(view: DiceView) -> str:
    """Empty unless somebody could say that the last bid is spot on."""
    if (bid := view.bid) is None or not view.spot_on:
        return ""
    chance = percent(exact_odds(view, bid.count, bid.face))
    return _("The chance that it is exact is {chance}.").format(chance=chance)


def call_says(count: int, face: int) -> str:
    return _("Fewer than {bid}").format(bid=bid_words(count, face))


def lowest_bid(count: int, face: int) -> str:
    return _("From {bid}").format(bid=bid_words(count, face))


def refusal(view: DiceView, count: int) -> str:
    """Why a bid on a real face is not among the moves."""
    if view.bid is None or not 1 <= count <= view.dice_in_play:
        return _("The count must be from 1 to {most}, the dice in play.").format(most=view.dice_in_play)
    said = _("That does not beat {bid}. Raise the count, or keep it and raise the face.")
    return said.format(bid=bid_words(view.bid.count, view.bid.face))
