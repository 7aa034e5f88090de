"""The guided first match of Liar Poker."""

from collections.abc import Iterator, Sequence

from p2pliar.games.poker.moves import NAMING_TURN, SUSPECTING_TURN
from p2pliar.games.poker.view import PokerView
from p2pliar.games.values import Move
from ui.present.language import _
from ui.present.poker.cards import card_words, hand_words
from ui.present.poker.hints import own_and_rival
from ui.present.wording import Teaching


def teachings(view: PokerView, moves: Sequence[Move]) -> Iterator[Teaching]:
    if view.seat is None:
        return
    own, rival = own_and_rival(view)
    turn = view.turn if moves else None
    if turn == 1 and own.rank:
        words = _(
            "Your five cards and the two shared ones make {hand}. You will show three, then a fourth. "
            "The last one you only name, and you may lie."
        )
        yield Teaching("poker-hand", _("Your hand"), words.format(hand=hand_words(own.rank)))
        words = _("Pick three cards, then a bet. The bet is large or small only if you both choose so.")
        yield Teaching("poker-bet", _("Show and bet"), words)
    elif turn == NAMING_TURN:
        words = _(
            "You hold {card}, but may name any card here. Hands are ranked with the named cards. "
            "Point at one to see what it would make."
        )
        yield Teaching("poker-name", _("Truth or lie?"), words.format(card=card_words(own.concealed[0])))
    elif turn == SUSPECTING_TURN and rival.named and rival.public_rank:
        words = _(
            "With {card} they have {hand}. If you suspect and it is a lie, they cannot take the pot, and pay "
            "up to {cost}. If it is true, you pay up to {cost}."
        ).format(card=card_words(rival.named), hand=hand_words(rival.public_rank), cost=view.cost)
        yield Teaching("poker-suspect", _("Do you believe it?"), words)
    elif view.settled and view.settlement and view.settlement.payments:
        words = _("Each line is one payment, with its reason. Take all of the other player’s chips to win.")
        yield Teaching("poker-settle", _("Where the chips went"), words)
        if view.bonus:
            words = _("These {chips} chips wait for whoever wins a later round.").format(chips=view.bonus)
            yield Teaching("poker-bonus", _("The bonus"), words)
