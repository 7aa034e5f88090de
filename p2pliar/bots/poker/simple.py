"""The `random` and `casual` Poker players."""

from collections.abc import Sequence
from random import Random

from p2pliar.games.poker.cards import strength
from p2pliar.games.poker.moves import (
    NAMING_TURN,
    SUSPECTING_TURN,
    Fold,
    Name,
    PokerMove,
    Show,
    Suspect,
    Trust,
)
from p2pliar.games.poker.view import Hand, PokerView

_TWO_PAIR = strength(["3c", "3d", "2c", "2d", "4h"])
_PAIR_OF_EIGHTS = strength(["8c", "8d", "2c", "3d", "4h"])
_LIES_WHEN_WEAK = 0.4
_SUSPECTS_A_CONVENIENT_CARD = 0.5
_SUSPECTS_ANY_OTHER_CARD = 0.05


def play_random(view: PokerView, moves: Sequence[PokerMove], random: Random) -> PokerMove:
    return random.choice(moves)


def play_casual(view: PokerView, moves: Sequence[PokerMove], random: Random) -> PokerMove:
    """Bets by its hand, keeps its best cards back, sometimes lies when weak, and doubts lucky cards."""
    assert view.seat is not None
    own, other = view.hands[view.seat], view.hands[1 - view.seat]
    if view.turn == SUSPECTING_TURN:
        return _answer(view, own, other, random)
    assert own.rank is not None
    in_sight = other.public_rank.strength if other.public_rank else 0
    if view.turn == NAMING_TURN:
        return _name(view, own, in_sight, moves, random)
    bet = _bet(own.rank.strength, in_sight)
    shows = [move for move in moves if isinstance(move, Show) and move.bet == bet]
    return min(shows, key=lambda move: strength(view.board + own.shown + move.cards))


def _bet(hand: int, in_sight: int) -> str:
    if hand <= in_sight or hand < _PAIR_OF_EIGHTS:
        return "small"
    return "large" if hand >= _TWO_PAIR else "middle"


def _name(view: PokerView, own: Hand, in_sight: int, moves: Sequence[PokerMove], random: Random) -> PokerMove:
    hands = {
        move.card: strength((*view.board, *own.shown, move.card)) for move in moves if isinstance(move, Name)
    }
    (card,) = own.concealed
    best = max(hands, key=hands.__getitem__)
    weak = hands[card] <= in_sight or hands[card] < _PAIR_OF_EIGHTS
    if weak and hands[best] > in_sight and random.random() < _LIES_WHEN_WEAK:
        card = best
    return Fold() if hands[best] < in_sight else Name(_bet(hands[card], in_sight), card)


def _answer(view: PokerView, own: Hand, other: Hand, random: Random) -> PokerMove:
    assert own.public_rank is not None and other.public_rank is not None
    if other.named in own.concealed:
        return Suspect()
    convenient = strength(view.board + other.shown) <= own.public_rank.strength < other.public_rank.strength
    doubt = _SUSPECTS_A_CONVENIENT_CARD if convenient else _SUSPECTS_ANY_OTHER_CARD
    return Suspect() if random.random() < doubt else Trust()
