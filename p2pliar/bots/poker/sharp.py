"""The `sharp` Poker player."""

from collections.abc import Sequence
from random import Random

from p2pliar.bots.poker.ranges import HOLDS_BACK_BEST, blend, equity
from p2pliar.bots.poker.showdown import Showdown
from p2pliar.games.poker.cards import strength
from p2pliar.games.poker.moves import (
    NAMING_TURN,
    STAKES,
    SUSPECTING_TURN,
    Fold,
    Name,
    PokerMove,
    Show,
    Suspect,
    Trust,
)
from p2pliar.games.poker.view import PokerView

_USUAL_SUSPICION = 0.8
_LIES_THAT_WOULD_WIN = 0.6
_PATIENCE = (0.45, 0.7)
"""By turn, scales the equity below which to fold: there are later chances to, and folding is dull."""
_BET_MIXING = 0.1
_CLOSING_ROUNDS = 3
"""Folding away a longer match would be sound too, but no fun to play against."""


def play_sharp(view: PokerView, moves: Sequence[PokerMove], random: Random) -> PokerMove:
    assert view.seat is not None
    if view.turn == SUSPECTING_TURN:
        return (
            Suspect()
            if random.random() < Showdown(view, view.seat, view.pot).chance_to_suspect()
            else Trust()
        )
    if _folding_wins_the_match(view, view.seat):
        return Fold()
    if view.turn == NAMING_TURN:
        return _name(view, view.seat, random)
    return _show(view, view.seat, moves, random)


def _show(view: PokerView, seat: int, moves: Sequence[PokerMove], random: Random) -> PokerMove:
    chance = equity(view, seat, random)
    believed = 1 - blend(_USUAL_SUSPICION, view.habits[1 - seat].suspects_decisive)
    chance += (1 - chance) * _LIES_THAT_WOULD_WIN * max(0.0, believed - (1 - _USUAL_SUSPICION))
    to_pay = min(*view.chips, sum(middle for turn, (_, middle, _) in STAKES.items() if turn > len(view.bets)))
    break_even = to_pay / (view.pot + 2 * to_pay + view.bonus)
    if chance < _PATIENCE[len(view.bets)] * break_even and _may_fold(view, seat):
        return Fold()
    bet = _bet(chance - 0.5, random)
    shows = [move for move in moves if isinstance(move, Show) and move.bet == bet]
    if random.random() < HOLDS_BACK_BEST:
        return min(shows, key=lambda move: strength(view.board + view.hands[seat].shown + move.cards))
    return random.choice(shows)


def _name(view: PokerView, seat: int, random: Random) -> PokerMove:
    _, middle, _ = view.stakes
    pot = view.pot + 2 * middle
    naming = Showdown(view, seat, pot).name(random)
    if naming.value < -(view.pot + view.bonus) / 2 and _may_fold(view, seat):
        return Fold()
    return Name(_bet(naming.value_if_true / (pot + view.bonus), random), naming.card)


def _bet(advantage: float, random: Random) -> str:
    """`advantage` runs from about -0.5 to 0.5. Noise keeps the size from telling the hand."""
    advantage += random.gauss(0, _BET_MIXING)
    return "large" if advantage > 0.05 else "small" if advantage < -0.05 else "middle"


def _lead_after_folding(view: PokerView, seat: int) -> int:
    """If the seat folds now and in every round that is left."""
    later_antes = 2 * view.ante * (view.rounds - view.round)
    return view.chips[seat] - view.chips[1 - seat] - view.pot - view.bonus - later_antes


def _folding_wins_the_match(view: PokerView, seat: int) -> bool:
    return 0 <= view.rounds - view.round < _CLOSING_ROUNDS and _lead_after_folding(view, seat) > 0


def _may_fold(view: PokerView, seat: int) -> bool:
    """Not if that loses the match on the spot."""
    return view.chips[seat] > 0 and (view.round != view.rounds or _lead_after_folding(view, seat) >= 0)
