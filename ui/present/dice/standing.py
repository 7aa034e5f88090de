"""How a Dice table stands: the round, each seat, the last bid and the last call."""

from p2pliar.games.dice.view import DiceView, PlacedBid, Showing, counts_for
from ui.present.cast import CastList
from ui.present.dice.amounts import bid_words, dice_words
from ui.present.dice.moments import WAYS_OUT, answer, cups_hid
from ui.present.endings import out_label
from ui.present.language import N_, Phrase, _, sentences, series


class CallLabel(Phrase):
    LIAR = N_("Liar!")
    SPOT_ON = N_("Spot on!")
    FOUND = N_("On the table")


def round_title(view: DiceView) -> str:
    return _("Round {number}").format(number=view.round) if view.round else _("Shaking the cups")


def table_facts(view: DiceView) -> str:
    said = _("{dice} in play · ones are wild") if view.wild else _("{dice} in play · nothing is wild")
    return said.format(dice=dice_words(sum(view.counts)))


def opener(cast: CastList, seat: int) -> str:
    return cast.about(seat, _("You open the bidding"), _("{name} opens the bidding"))


def standing_bid(cast: CastList, bid: PlacedBid) -> str:
    amount = bid_words(bid.count, bid.face)
    return cast.about(bid.seat, _("You bid at least {bid}"), _("{name} bids at least {bid}"), bid=amount)


def past_bid(cast: CastList, bid: PlacedBid) -> str:
    return cast.about(bid.seat, _("You bid {bid}"), _("{name} bid {bid}"), bid=bid_words(bid.count, bid.face))


def earlier_bids(count: int) -> str:
    return _("{count} earlier").format(count=count)


def really_held(view: DiceView, bid: PlacedBid) -> tuple[str, bool]:
    """With every cup open: what the dice show, and whether the bid holds."""
    found = sum(counts_for(die, bid.face, view.wild) for cup in view.dice for die in cup)
    return _("The table really holds {found}").format(found=bid_words(found, bid.face)), found >= bid.count


def doubter(cast: CastList, seat: int, *, spot_on: bool) -> str:
    """Stands above the bid."""
    if spot_on:
        return cast.about(seat, _("You say that this is exact:"), _("{name} says that this is exact:"))
    return cast.about(seat, _("You doubt this bid:"), _("{name} doubts this bid:"))


def outcome(showing: Showing) -> tuple[str, bool]:
    """A headline, and whether it says that the bid was right."""
    caller_won = showing.winner == showing.caller
    if showing.spot_on:
        return (_("Exactly right!") if caller_won else _("Not exact")), caller_won
    return (_("The bid falls short!") if caller_won else _("The bid holds!")), not caller_won


def loser(cast: CastList, showing: Showing) -> str:
    return cast.about(showing.loser, _("You lose a die."), _("{name} loses a die."))


def last_call(cast: CastList, showing: Showing | None) -> tuple[str, ...]:
    """A title, and the lines under it."""
    if showing is None:
        return _("No call yet"), _("The bids rise until somebody calls one. Then the dice are counted.")
    return (
        _("The last call, in round {number}").format(number=showing.round),
        answer(showing.caller, showing.bid, cast.names, spot_on=showing.spot_on),
        sentences(cups_hid(showing), loser(cast, showing)),
    )


def seat_status(view: DiceView, seat: int, most_bids: int = 1) -> str:
    """Why the seat is out, how its round ended, its latest bids, or else its dice."""
    if why := view.out[seat]:
        return out_label(why, WAYS_OUT)
    if view.showing and view.shown:
        fates = {view.showing.loser: _("Loses a die"), view.showing.winner: _("Wins the round")}
        return fates.get(seat, dice_words(view.counts[seat]))
    bids = [bid_words(bid.count, bid.face) for bid in view.bids if bid.seat == seat]
    return _("Bid {bid}").format(bid=series(bids[-most_bids:])) if bids else dice_words(view.counts[seat])


def own_dice(cup: str) -> str:
    return _("Your dice: {dice}").format(dice=cup)
