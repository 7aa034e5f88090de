"""The guided first match of Liar's Dice."""

from collections.abc import Iterator

from p2pliar.games.dice.moves import Bid, Call
from p2pliar.games.dice.view import DiceView, counts_for
from p2pliar.games.dice.words import bid_words, dice_words
from ui.window.kit.geometry import Rect
from ui.window.scene import Lesson, SceneInput
from ui.window.scenes.dice.centre import CENTRE
from ui.window.scenes.dice.picker import CALLS, RAISES
from ui.window.scenes.seating import doing

_ALL_THE_DICE = Rect(24, 60, 1232, 462)
_OWN_DICE = Rect(300, 418, 600, 104)


def dice_lessons(sitting: SceneInput, view: DiceView) -> Iterator[Lesson]:
    if not view.own_dice:
        return
    if view.showing and view.shown:
        showing = view.showing
        yield Lesson(
            "dice-showing",
            "Cups off",
            f"The gold dice count: {bid_words(showing.total, showing.bid.face)}, against a bid of "
            f"{showing.bid.count}. {doing(sitting, showing.loser, 'lose')} a die, and all roll again. "
            "The last player with dice wins.",
            _ALL_THE_DICE,
        )
        return
    hidden = dice_words(view.dice_in_play - len(view.own_dice))
    wild = " A 1 is wild: it counts as every face." if view.wild else ""
    yield Lesson(
        "dice-own", "Your dice", f"Only you see these. The other cups hide {hidden}.{wild}", _OWN_DICE
    )
    if bid := view.bid:
        held = sum(counts_for(die, bid.face, view.wild) for die in view.own_dice)
        yield Lesson(
            "dice-bid",
            "A bid is about all the dice",
            f"{doing(sitting, bid.seat, 'say')} that the whole table holds at least "
            f"{bid_words(bid.count, bid.face)}. Your own dice give {held} towards that.",
            CENTRE,
        )
    if any(isinstance(move, Bid) for move in sitting.moves):
        yield Lesson(
            "dice-raise",
            "Make a bid",
            "Pick how many, and of which face. Each bid must beat the last, with more dice or a higher face. "
            f"About one hidden die in {'three' if view.wild else 'six'} counts for a face.",
            RAISES,
        )
    if Call() in sitting.moves:
        text = "Call a bid that you think too high. If you are right the bidder loses a die; if not, you do."
        yield Lesson("dice-call", "Or doubt it", text, CALLS)
