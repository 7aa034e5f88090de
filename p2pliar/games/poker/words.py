"""Poker in plain words."""

from collections.abc import Sequence

from p2pliar.games.base import Bluff
from p2pliar.games.endings import narrate_ending
from p2pliar.games.poker.cards import card_words
from p2pliar.games.poker.events import Exposed, HandsDealt, Settled, Suspected, TurnFolded, TurnPlayed
from p2pliar.games.poker.moves import FOLD, NAMING_TURN, Fold, Name, Show, Suspect, Trust
from p2pliar.games.poker.settlement import SEATS, Payment, Purse
from p2pliar.games.poker.view import PokerView
from p2pliar.games.values import End, Moment, Move, View

_REASONS = {"no-chips": "has no chips left"}
_PAYMENTS = {
    "fold": "{target} takes the pot of {chips} after the fold.",
    "both-fold": "The pot of {chips} goes to the bonus, since both folded.",
    "better-hand": "{target} takes the pot of {chips} with the better hand.",
    "split": "{target} takes {chips}, half of the pot, with an equal hand.",
    "forfeit": "{chips} from the pot goes to the bonus, since it was won with a lie.",
    "caught": "{source} pays {target} {chips} for being caught lying.",
    "wrong-suspicion": "{source} pays {chips} to the bonus for suspecting wrongly.",
    "bonus": "{target} wins the round and the bonus of {chips}.",
}


def payment_words(payment: Payment, names: Sequence[str]) -> str:
    def name(purse: Purse) -> str:
        return purse if isinstance(purse, str) else names[purse]

    return _PAYMENTS[payment.why].format(
        source=name(payment.source), target=name(payment.target), chips=payment.chips
    )


def narrate(moment: Moment, names: Sequence[str]) -> str:
    view = moment.view if isinstance(moment.view, PokerView) else None
    match moment.event:
        case HandsDealt(_, board):
            ante = f" Each pays an ante of {view.pot // 2}." if view and view.pot else ""
            return f"{f'Round {view.round}' if view else 'A new round'}: the board is {_cards(board)}.{ante}"
        case TurnFolded(_, bets):
            return "Both fold." if set(bets) == {FOLD} else f"{names[bets.index(FOLD)]} folds."
        case TurnPlayed() as turn:
            return _turn_words(turn, view, names)
        case Suspected(suspects) if any(suspects):
            seat = suspects.index(True)
            return (
                "Each suspects the other." if all(suspects) else f"{names[seat]} suspects {names[1 - seat]}."
            )
        case Suspected():
            return "Neither suspects the other, so both last cards stay hidden."
        case Exposed(seat, named, card) if named == card:
            return f"{names[seat]} told the truth: it is {_cards([card])}."
        case Exposed(seat, named, card):
            return f"{names[seat]} is caught: {_cards([named])} was really {_cards([card])}."
        case Settled(chips, bonus):
            if view is None or view.settlement is None:
                return (
                    f"{names[0]} has {chips[0]} chips, {names[1]} has {chips[1]}, and the bonus is {bonus}."
                )
            payments = " ".join(payment_words(payment, names) for payment in view.settlement.payments)
            return payments or "No chips change hands."
        case End(winners, "round-limit"):
            result = f"{names[winners[0]]} wins with more chips" if winners else "equal stacks make a draw"
            return f"That was the last round, and {result}."
    return narrate_ending(moment.event, names, _REASONS)


def _turn_words(turn: TurnPlayed, view: PokerView | None, names: Sequence[str]) -> str:
    def part(seat: int) -> str:
        rank = view.hands[seat].public_rank if view else None
        if turn.turn == NAMING_TURN:
            deed = f"names {_cards(turn.shown[seat])}" + (f" for {rank.words}" if rank else "")
        else:
            deed = f"shows {rank.words if rank else _cards(turn.shown[seat])}"
        return f"{names[seat]} bets {turn.bets[seat]} and {deed}."

    return " ".join(map(part, SEATS)) + (f" The pot is {view.pot}." if view else "")


def _cards(cards: Sequence[str]) -> str:
    *others, last = (f"the {card_words(card)}" for card in cards)
    return f"{', '.join(others)} and {last}" if others else last


def ask(view: View, moves: Sequence[Move]) -> str:
    assert isinstance(view, PokerView) and view.seat is not None
    if view.turn == 1:
        return "Pick three cards to show and a bet, or fold."
    if view.turn == 2:
        return "Pick one more card to show and a bet, or fold."
    if view.turn == NAMING_TURN:
        return "Name your last card, truthfully or not, and pick a bet, or fold."
    named = view.hands[1 - view.seat].named or ""
    return f"Is their last card really {_cards([named])}? Suspecting wrongly costs up to {view.cost}."


def describe(move: Move, view: View) -> str:
    assert isinstance(view, PokerView)
    match move:
        case Show(bet, cards):
            return f"Show {' '.join(cards)}, bet {bet}"
        case Name(bet, card) if view.seat is not None and card not in view.hands[view.seat].concealed:
            return f"Name {card} (a lie), bet {bet}"
        case Name(bet, card):
            return f"Name {card}, bet {bet}"
        case Fold():
            return "Fold"
        case Suspect():
            return "Suspect a lie"
        case Trust():
            return "Believe it"
    raise TypeError(f"{move!r} is no move in Liar Poker")


def bluff(moment: Moment) -> Bluff | None:
    """Both players can lie at once, and a moment has one bluff: the second is marked on the next moment."""
    event, view = moment.event, moment.view
    if not isinstance(view, PokerView):
        return None
    if isinstance(event, TurnPlayed) and event.turn == NAMING_TURN:
        return next(iter(_lies(view)), None)
    return next(iter(_lies(view)[1:]), None) if isinstance(event, Suspected) else None


def _lies(view: PokerView) -> list[Bluff]:
    return [
        Bluff(seat, f"named {_cards([hand.named])} for {hand.public_rank.words}, but held {_cards([card])}")
        for seat, hand in enumerate(view.hands)
        for card in hand.concealed
        if hand.named and hand.public_rank and hand.named != card
    ]
