"""The `sharp` Poker player. Of the other's habits it heeds only the folding, since others can be put on.

It always bets middle, which fixes what both pay. So its bets tell nothing, and the other's change nothing.
"""

from collections.abc import Callable, Sequence
from functools import partial
from random import Random

from p2pliar.bots.network import Dilemma, Network, draw, stored_network
from p2pliar.bots.poker.closing import CLOSING_ROUNDS, winner_by_giving_way
from p2pliar.bots.poker.entry import lure_of, share_played
from p2pliar.bots.poker.judge import BoardJudge
from p2pliar.bots.poker.position import LIES_WEIGHED, PLAYING, STAYING, PokerPosition, holdings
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

BET = "middle"
RAREST = 0.004
"""Far below that of Dice, since each lie is rightly rare."""


def play_sharp(view: PokerView, moves: Sequence[PokerMove], random: Random) -> PokerMove:
    return SharpTurn(view, random).move(partial(stored_network, "poker"))


class SharpTurn:
    def __init__(self, view: PokerView, random: Random, lures: Sequence[float] = ()) -> None:
        """The first of the `lures` is for folding, and the last for guessing what hands are played."""
        assert view.seat is not None and view.turn is not None
        self._view, self._seat, self._turn, self._random = view, view.seat, view.turn, random
        self._sides = (view.seat, 1 - view.seat)
        self._stake = view.stakes[SIZES.index(BET)] if view.stakes else 0
        self._lures = lures or [lure_of(view, view.seat)]
        self.position = PokerPosition(
            judge=BoardJudge(_numbers(view.board)),
            board=_numbers(view.board),
            concealed=_numbers(view.hands[view.seat].concealed),
            shown=[_numbers(view.hands[side].shown) for side in self._sides],
            chips=[view.chips[side] - self._stake for side in self._sides],
            pot=view.pot + 2 * self._stake,
            bonus=view.bonus,
            share=share_played(view.ante, view.bonus, self._lures[-1]),
        )

    def move(
        self,
        networks: Callable[[str], Network],
        lies: int = LIES_WEIGHED,
        closing_rounds: int = CLOSING_ROUNDS,
    ) -> PokerMove:
        view, (seat, other), random = self._view, self._sides, self._random
        winner = winner_by_giving_way(view, seat, closing_rounds)
        if self._turn == SUSPECTING_TURN:
            if winner == other or view.hands[other].named in view.hands[seat].concealed:
                return Suspect()
        elif winner != other and view.chips[seat]:
            network = networks(STAYING[self._turn])
            if winner == seat or not draw(network.mix(self.staying(), RAREST), random):
                return Fold()
        return draw(networks(PLAYING[self._turn]).mix(self.playing(lies), RAREST), random)

    def staying(self) -> Dilemma[bool]:
        row = self.position.staying(self._stake, self._lures[0])
        return Dilemma(STAYING[self._turn], [row], 2, {(0, 0): False, (0, 1): True})

    def playing(self, lies: int = LIES_WEIGHED) -> Dilemma[PokerMove]:
        position, network = self.position, PLAYING[self._turn]
        if self._turn == SUSPECTING_TURN:
            named = _numbers([self._view.hands[side].named or "" for side in self._sides])
            return Dilemma(network, [position.suspecting(named)], 2, {(0, 0): Trust(), (0, 1): Suspect()})
        moves: list[PokerMove]
        if self._turn == NAMING_TURN:
            appeal = position.appeal_of_lies([self._random.random() for _ in DECK])
            likely = sorted(range(len(DECK)), key=appeal.__getitem__)[-lies:]
            cards = [*position.concealed, *(card for card in likely if appeal[card])]
            rows, moves = [*map(position.naming, cards)], [Name(BET, DECK[card]) for card in cards]
        else:
            ways = holdings(position.concealed)
            rows = [position.showing(*way) for way in ways]
            moves = [Show(BET, tuple(DECK[card] for card in shown)) for shown, _ in ways]
        return Dilemma(network, rows, 1, {(row, 0): move for row, move in enumerate(moves)})


def _numbers(cards: Sequence[str]) -> list[int]:
    return [CARD_NUMBERS[card] for card in cards]
