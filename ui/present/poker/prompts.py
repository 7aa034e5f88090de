"""What a Poker player is asked, and what each answer risks."""

from collections.abc import Sequence

from p2pliar.games.poker.moves import NAMING_TURN, SIZES, Fold, Name, Show, Suspect, Trust
from p2pliar.games.poker.view import PokerView
from p2pliar.games.values import Move
from ui.present.cast import CastList
from ui.present.language import N_, Phrase, _, ngettext, pgettext
from ui.present.poker.cards import card_signs, card_words, hand_words, size_words
from ui.present.poker.hints import (
    card_winner,
    is_certain_lie,
    own_and_rival,
    would_make,
    wrong_suspicion_can_ruin,
)

_QUESTIONS = {
    1: N_("Pick three cards to show and a bet, or fold."),
    2: N_("Pick one more card to show and a bet, or fold."),
    NAMING_TURN: N_("Name your last card, truthfully or not, and pick a bet, or fold."),
}
_BETS = {"large": N_("Large {chips}"), "middle": N_("Middle {chips}"), "small": N_("Small {chips}")}


class BettingLabel(Phrase):
    THEN_BET = N_("Then bet")
    WHICH_BET = N_("And your bet?")
    BOTH_PAY = N_("Both pay the same: small or large if you both pick it, otherwise middle.")
    KEEP_BACK = N_("Keep back the one that you may want to lie about.")
    TRUTH = N_("The truth")
    LIE = N_("A lie")
    REAL_CARD = N_("Your real card")
    STRONG_LIE = N_("Beats your real hand and what they show")
    FOLD_MEANS = N_("Give up the pot")
    SEALED = N_("It is sealed until the other player has chosen too.")
    TRUST_MEANS = N_("The card stays face down, and counts as named.")


def ask(view: PokerView, moves: Sequence[Move]) -> str:
    if view.turn in _QUESTIONS:
        return _(_QUESTIONS[view.turn])
    said = _("Is their last card really {card}? Suspecting wrongly costs up to {cost}.")
    return said.format(card=card_words(own_and_rival(view)[1].named or ""), cost=view.cost)


def describe(move: Move, view: PokerView) -> str:
    match move:
        case Show(bet, cards):
            return _("Show {cards}, bet {size}").format(cards=card_signs(cards), size=size_words(bet))
        case Name(bet, card):
            honest = card in own_and_rival(view)[0].concealed
            said = _("Name {card}, bet {size}") if honest else _("Name {card} (a lie), bet {size}")
            return said.format(card=card_signs([card]), size=size_words(bet))
        case Fold():
            return pgettext("poker", "Fold")
        case Suspect():
            return _("Suspect a lie")
        case Trust():
            return _("Believe it")
    raise TypeError(move)


def committed(move: Move, view: PokerView) -> str:
    return _("Your choice: {move}").format(move=describe(move, view))


def warning(move: Move, view: PokerView, hints: bool) -> str:
    if isinstance(move, Fold) and move.risky:
        return _("You have no chips left, so folding puts you out.")
    if isinstance(move, Suspect) and not is_certain_lie(view, hints) and wrong_suspicion_can_ruin(view):
        return _("If they told the truth, this can cost your last chips and put you out.")
    return ""


def bet_label(view: PokerView, size: str) -> str:
    return _(_BETS[size]).format(chips=view.stakes[SIZES.index(size)])


def pick_label(view: PokerView, cards: tuple[str, ...]) -> str:
    """The cards of a move, and the hand that they make."""
    if view.turn != NAMING_TURN:
        said = _("Show {cards}, for {hand}")
    elif cards == own_and_rival(view)[0].concealed:
        said = _("Name {cards} (the truth), for {hand}")
    else:
        said = _("Name {cards} (a lie), for {hand}")
    return said.format(cards=card_signs(cards), hand=hand_words(would_make(view, cards)))


def left_to_pick(picked: int, wanted: int) -> str:
    left = wanted - picked
    if not left:
        return _("Ready to show")
    if picked:
        return ngettext("Pick {count} more card to show", "Pick {count} more cards to show", left).format(
            count=left
        )
    return ngettext("Pick {count} card to show", "Pick {count} cards to show", left).format(count=left)


def naming(card: str) -> str:
    return _("Name {card}, and bet").format(card=card_words(card))


def naming_makes(view: PokerView, card: str) -> str:
    held = card in own_and_rival(view)[0].concealed
    said = _("Naming {card}, which you hold, makes {hand}.") if held else _("Naming {card} makes {hand}.")
    return said.format(card=card_words(card), hand=hand_words(would_make(view, [card])))


def as_named(view: PokerView) -> str:
    winner = card_winner(view)
    if winner is None:
        said = _("As named, you split the pot of {chips}")
    elif winner == view.seat:
        said = _("As named, you win the pot of {chips}")
    else:
        said = _("As named, they win the pot of {chips}")
    return said.format(chips=view.pot)


def doubt(view: PokerView, cast: CastList) -> str:
    assert view.seat is not None
    named = card_words(own_and_rival(view)[1].named or "")
    return _("Does {name} really hold {card}?").format(name=cast.names[1 - view.seat], card=named)


def certain_lie(view: PokerView, hints: bool) -> str:
    return _("It is a lie: that card is in your own hand.") if is_certain_lie(view, hints) else ""


def suspicion_stakes(view: PokerView) -> str:
    """Nobody pays more than they have, and two caught liars pay nothing."""
    return _("A caught liar pays up to {cost}. If it is true, you pay up to {cost}.").format(cost=view.cost)
