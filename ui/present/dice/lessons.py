"""The guided first match of Liar's Dice."""

from collections.abc import Iterator, Sequence

from p2pliar.games.dice.moves import Bid, Call
from p2pliar.games.dice.view import DiceView, counts_for
from p2pliar.games.values import Move
from ui.present.cast import CastList
from ui.present.dice.amounts import bid_words, dice_words
from ui.present.dice.standing import loser
from ui.present.language import _, sentences
from ui.present.wording import Teaching


def teachings(view: DiceView, moves: Sequence[Move], cast: CastList) -> Iterator[Teaching]:
    if not view.own_dice:
        return
    if (showing := view.showing) and view.shown:
        counted = _("The gold dice count: {found}, against a bid of {count}.").format(
            found=bid_words(showing.total, showing.bid.face), count=showing.bid.count
        )
        onward = _("All roll again, and the last player with dice wins.")
        yield Teaching("dice-showing", _("Cups off"), sentences(counted, loser(cast, showing), onward))
        return
    hidden = dice_words(view.dice_in_play - len(view.own_dice))
    words = sentences(
        _("Only you see these. The other cups hide {dice}.").format(dice=hidden),
        _("A 1 is wild: it counts as every face.") if view.wild else "",
    )
    yield Teaching("dice-own", _("Your dice"), words)
    if bid := view.bid:
        said = cast.about(
            bid.seat,
            _("You say that the whole table holds at least {bid}."),
            _("{name} says that the whole table holds at least {bid}."),
            bid=bid_words(bid.count, bid.face),
        )
        held = sum(counts_for(die, bid.face, view.wild) for die in view.own_dice)
        words = sentences(said, _("Your own dice give {count} towards that.").format(count=held))
        yield Teaching("dice-bid", _("A bid is about all the dice"), words)
    if any(isinstance(move, Bid) for move in moves):
        words = sentences(
            _("Pick how many, and of which face."),
            _("Each bid must beat the last, with more dice, or with as many of a higher face."),
            _("About one hidden die in three counts for a face above 1.")
            if view.wild
            else _("About one hidden die in six counts for a face."),
        )
        yield Teaching("dice-raise", _("Make a bid"), words)
    if Call() in moves:
        words = _(
            "Call a bid that you think too high. If you are right the bidder loses a die; if not, you do."
        )
        yield Teaching("dice-call", _("Or doubt it"), words)
