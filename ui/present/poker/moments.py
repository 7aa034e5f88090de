"""What happened at a Poker table."""

from collections.abc import Sequence

from p2pliar.games.base import Bluff
from p2pliar.games.poker.bluffs import NamedLie
from p2pliar.games.poker.events import Exposed, HandsDealt, Settled, Suspected, TurnFolded, TurnPlayed
from p2pliar.games.poker.moves import FOLD, NAMING_TURN
from p2pliar.games.poker.settlement import SEATS, Payment, Purse, Reason
from p2pliar.games.poker.view import PokerView
from p2pliar.games.values import End, Moment
from ui.present.endings import WayOut, narrate_ending
from ui.present.language import N_, _, sentences
from ui.present.poker.cards import card_words, hand_words, size_words

WAYS_OUT = {"no-chips": WayOut(N_("Out of chips"), N_("{name} has no chips left, and is out."))}
_PAYMENTS: dict[Reason, str] = {
    "fold": N_("{target} takes the pot of {chips} after the fold."),
    "both-fold": N_("The pot of {chips} goes to the bonus, since both folded."),
    "better-hand": N_("{target} takes the pot of {chips} with the better hand."),
    "split": N_("{target} takes {chips}, half of the pot, with an equal hand."),
    "forfeit": N_("{chips} from the pot goes to the bonus, since it was won with a lie."),
    "caught": N_("{source} pays {target} {chips} for being caught lying."),
    "wrong-suspicion": N_("{source} pays {chips} to the bonus for suspecting wrongly."),
    "bonus": N_("{target} wins the round and the bonus of {chips}."),
}


def narrate(moment: Moment, names: Sequence[str]) -> str:
    view = moment.view if isinstance(moment.view, PokerView) else None
    match moment.event:
        case HandsDealt(board=board) if view:
            return sentences(
                _("Round {number}: the board is {cards}.").format(
                    number=view.round, cards=card_words(*board)
                ),
                _("Each pays an ante of {chips}.").format(chips=view.pot // 2) if view.pot else "",
            )
        case HandsDealt(board=board):
            return _("A new round: the board is {cards}.").format(cards=card_words(*board))
        case TurnFolded(bets=bets) if set(bets) == {FOLD}:
            return _("Both fold.")
        case TurnFolded(bets=bets):
            return _("{name} folds.").format(name=names[bets.index(FOLD)])
        case TurnPlayed() as turn:
            pot = _("The pot is {chips}.").format(chips=view.pot) if view else ""
            return sentences(*(_turn(turn, seat, view, names[seat]) for seat in SEATS), pot)
        case Suspected(suspects):
            return _suspicion(suspects, names)
        case Exposed(seat, named, card):
            said = _("{name} is caught: {named} was really {card}.")
            said = _("{name} told the truth: it is {card}.") if named == card else said
            return said.format(name=names[seat], named=card_words(named), card=card_words(card))
        case Settled() if view and view.settlement:
            paid = sentences(*(_payment(payment, names) for payment in view.settlement.payments))
            return paid or _("No chips change hands.")
        case Settled() as settled:
            return stacks(settled, names)
        case End((winner,), "round-limit"):
            return _("That was the last round, and {name} wins with more chips.").format(name=names[winner])
        case End((), "round-limit"):
            return _("That was the last round, and equal stacks make a draw.")
    return narrate_ending(moment.event, names, WAYS_OUT)


def stacks(settled: Settled, names: Sequence[str]) -> str:
    said = _("Chips: {first} has {first_chips}, {second} has {second_chips}, and the bonus is {bonus}.")
    return said.format(
        first=names[0],
        second=names[1],
        first_chips=settled.chips[0],
        second_chips=settled.chips[1],
        bonus=settled.bonus,
    )


def bluff(made: Bluff, name: str) -> str:
    assert isinstance(made, NamedLie)
    return _("{name} named {named} for {hand}, but held {held}.").format(
        name=name, named=card_words(made.named), hand=hand_words(made.rank), held=card_words(made.held)
    )


def _turn(turn: TurnPlayed, seat: int, view: PokerView | None, name: str) -> str:
    rank = view.hands[seat].public_rank if view else None
    if turn.turn == NAMING_TURN and rank:
        said = _("{name} bets {size} and names {cards} for {hand}.")
    elif turn.turn == NAMING_TURN:
        said = _("{name} bets {size} and names {cards}.")
    else:
        said = (
            _("{name} bets {size} and shows {hand}.") if rank else _("{name} bets {size} and shows {cards}.")
        )
    return said.format(
        name=name,
        size=size_words(turn.bets[seat]),
        cards=card_words(*turn.shown[seat]),
        hand=hand_words(rank) if rank else "",
    )


def _suspicion(suspects: tuple[bool, ...], names: Sequence[str]) -> str:
    if all(suspects):
        return _("Each suspects the other.")
    if not any(suspects):
        return _("Neither suspects the other, so both last cards stay hidden.")
    seat = suspects.index(True)
    return _("{name} suspects {other}.").format(name=names[seat], other=names[1 - seat])


def _payment(payment: Payment, names: Sequence[str]) -> str:
    def name(purse: Purse) -> str:
        return names[purse] if isinstance(purse, int) else ""

    said = _(_PAYMENTS[payment.why])
    return said.format(source=name(payment.source), target=name(payment.target), chips=payment.chips)
