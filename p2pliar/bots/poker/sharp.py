"""The `sharp` Poker player. Of the other's habits it heeds only the folding, since others can be put on."""

from collections.abc import Callable, Sequence
from functools import partial
from random import Random

from p2pliar.bots.network import Dilemma, Network, draw, stored_network
from p2pliar.bots.poker.entry import ranges_of
from p2pliar.bots.poker.judge import BoardJudge
from p2pliar.bots.poker.position import FOLD_WAY, LIES_WEIGHED, NETWORKS, PokerPosition, holdings
from p2pliar.games.poker.cards import CARD_NUMBERS, DECK
from p2pliar.games.poker.moves import (
    NAMING_TURN,
    SIZES,
    SUSPECTING_TURN,
    Fold,
    Name,
    PokerMove,
    Show,
    Suspect,
    Trust,
)
from p2pliar.games.poker.view import PokerView

_CLOSING_ROUNDS = 3
"""Folding away a longer match would be sound too, but no fun to play against."""


def play_sharp(view: PokerView, moves: Sequence[PokerMove], random: Random) -> PokerMove:
    return play_by(partial(stored_network, "poker"), ranges_of(view), view, moves, random)


def play_by(
    networks: Callable[[str], Network],
    ranges: tuple[float, float],
    view: PokerView,
    moves: Sequence[PokerMove],
    random: Random,
) -> PokerMove:
    position = position_of(view, ranges, random)
    if view.turn != SUSPECTING_TURN and _folding_wins_the_match(view):
        return Fold()
    if view.turn == 1 and position.standing**2 > ranges[0] and _may_fold(view):
        return Fold()
    if view.hands[1 - _seat(view)].named in view.hands[_seat(view)].concealed:
        return Suspect()
    dilemma = poker_dilemma(position, view, moves, random)
    return draw(networks(dilemma.network).mix(dilemma), random)


def position_of(view: PokerView, ranges: tuple[float, float], random: Random) -> PokerPosition:
    sides = (_seat(view), 1 - _seat(view))
    concealed = view.hands[sides[0]].concealed
    return PokerPosition(
        judge=BoardJudge(_numbers(view.board)),
        board=_numbers(view.board),
        concealed=random.sample(_numbers(concealed), len(concealed)),
        shown=[_numbers(view.hands[side].shown) for side in sides],
        bets=[[SIZES.index(bets[side]) for side in sides] for bets in view.bets],
        chips=[view.chips[side] for side in sides],
        pot=view.pot,
        bonus=view.bonus,
        ranges=ranges,
    )


def poker_dilemma(
    position: PokerPosition, view: PokerView, moves: Sequence[PokerMove], random: Random
) -> Dilemma[PokerMove]:
    assert view.turn is not None
    ways: dict[tuple[int, int], PokerMove] = {}
    if view.turn == SUSPECTING_TURN:
        named = _numbers([view.hands[side].named or "" for side in (_seat(view), 1 - _seat(view))])
        return Dilemma(
            NETWORKS[view.turn], [position.suspecting(named)], 2, {(0, 0): Trust(), (0, 1): Suspect()}
        )
    if view.turn == NAMING_TURN:
        appeal = position.appeal_of_lies([random.random() for _ in DECK])
        lies = sorted(range(len(DECK)), key=appeal.__getitem__)[-LIES_WEIGHED:]
        cards = [*position.concealed, *(card for card in lies if appeal[card])]
        rows = [position.naming(card, position.outlooks[0][card]) for card in cards]
        for row, card in enumerate(cards):
            ways |= {(row, way): Name(bet, DECK[card]) for way, bet in enumerate(SIZES)}
    else:
        shows = {(move.bet, *sorted(_numbers(move.cards))): move for move in moves if isinstance(move, Show)}
        rows = [position.showing(*holding) for holding in holdings(position.concealed)]
        for row, (cards, _) in enumerate(holdings(position.concealed)):
            ways |= {(row, way): shows[bet, *sorted(cards)] for way, bet in enumerate(SIZES)}
    # In turn 1 a narrow range has already done the folding.
    if _may_fold(view) and (view.turn > 1 or position.ranges[0] == 1):
        ways[0, FOLD_WAY] = Fold()
    return Dilemma(NETWORKS[view.turn], rows, FOLD_WAY + 1, ways)


def _numbers(cards: Sequence[str]) -> list[int]:
    return [CARD_NUMBERS[card] for card in cards]


def _seat(view: PokerView) -> int:
    assert view.seat is not None
    return view.seat


def _lead_after_folding(view: PokerView) -> int:
    """If the seat folds now and in every round that is left."""
    later_antes = 2 * view.ante * (view.rounds - view.round)
    return view.chips[_seat(view)] - view.chips[1 - _seat(view)] - view.pot - view.bonus - later_antes


def _folding_wins_the_match(view: PokerView) -> bool:
    closing = 0 <= view.rounds - view.round < _CLOSING_ROUNDS
    return closing and _lead_after_folding(view) > 0


def _may_fold(view: PokerView) -> bool:
    """Not if that loses the match on the spot."""
    return view.chips[_seat(view)] > 0 and (view.round != view.rounds or _lead_after_folding(view) >= 0)
