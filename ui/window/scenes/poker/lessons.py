"""The guided first match of Liar Poker."""

from collections.abc import Iterator

from p2pliar.games.poker.cards import card_words
from p2pliar.games.poker.moves import NAMING_TURN, SUSPECTING_TURN
from p2pliar.games.poker.view import PokerView
from ui.window.kit.geometry import Rect
from ui.window.scene import Lesson, SceneInput
from ui.window.scenes.poker.console import BETS, CONSOLE
from ui.window.scenes.poker.hands import FAR_HAND, NEAR_HAND
from ui.window.scenes.poker.picker import PICKER
from ui.window.scenes.poker.table import BOARD, BONUS


def poker_lessons(sitting: SceneInput, view: PokerView) -> Iterator[Lesson]:
    if view.seat is None:
        return
    own, rival = view.hands[view.seat], view.hands[1 - view.seat]
    turn = view.turn if sitting.moves else None
    if turn == 1 and own.rank:
        yield Lesson(
            "poker-hand",
            "Your hand",
            f"Your five cards and the two shared ones make {own.rank.words}. You will show three, then a "
            "fourth. The last one you only name, and you may lie.",
            Rect(NEAR_HAND.x, BOARD.y - 24, BONUS.right - NEAR_HAND.x + 4, NEAR_HAND.bottom - BOARD.y + 34),
        )
        text = "Pick three cards, then a bet. The bet is large or small only if you both choose so."
        yield Lesson("poker-bet", "Show and bet", text, BETS)
    elif turn == NAMING_TURN:
        yield Lesson(
            "poker-name",
            "Truth or lie?",
            f"You hold the {card_words(own.concealed[0])}, but may name any card here. Hands are ranked with "
            "the named cards. Point at one to see what it would make.",
            PICKER,
        )
    elif turn == SUSPECTING_TURN and rival.named and rival.public_rank:
        yield Lesson(
            "poker-suspect",
            "Do you believe it?",
            f"The {card_words(rival.named)} gives them {rival.public_rank.words}. If you suspect and it is a "
            f"lie, they cannot take the pot and pay {view.cost}. If it is true, you pay {view.cost}.",
            FAR_HAND.inset(-8),
        )
    elif view.settled and view.settlement and view.settlement.payments:
        text = "Each line is one payment, with its reason. Take all of the other player’s chips to win."
        yield Lesson("poker-settle", "Where the chips went", text, CONSOLE)
        if view.bonus:
            text = f"These {view.bonus} chips wait for whoever wins a later round."
            yield Lesson("poker-bonus", "The bonus", text, BONUS)
