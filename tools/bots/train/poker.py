"""Rounds of Poker by the thousand, and the self-play that trains `sharp` on them.

The referee is far too slow for this, so a test replays these rounds on it and compares the chips.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TypeAlias

import numpy as np

from p2pliar.bots.poker.entry import SMALL_PRIZE, WIDEST
from p2pliar.bots.poker.judge import STANDINGS
from p2pliar.bots.poker.position import FOLD_WAY, LIES_WEIGHED, NARROWEST, NETWORKS, PokerPosition, holdings
from p2pliar.bots.stored import Table
from p2pliar.games.poker.cards import DECK
from p2pliar.games.poker.moves import NAMING_TURN, STAKES, SUSPECTING_TURN
from tools.bots.train.hands import BulkJudge, deal, standings_of, standings_table, strengths
from tools.bots.train.perceptron import Array, stacked
from tools.bots.train.practice import Chooser, Course, Decisions, practise

COURSE = Course(lessons=1200, batch=768, entropy=(0.04, 0.006), slips=(0.12, 0.04))
_WAYS, _CHIPS_TO_ONE = FOLD_WAY + 1, 200
_STRAYS = 0.08
"""The share of a narrow range that is dealt any hand, so that a bluff from outside it is allowed for."""


@dataclass(frozen=True)
class Stakes:
    """By round, and then by seat."""

    chips: Array
    ante: Array
    bonus: Array
    ranges: Array
    expected: Array
    """The range that the other seat takes this one to have."""
    dealt: Array
    """The range that the hand is dealt from."""


Staker: TypeAlias = Callable[[int, np.random.Generator], Stakes]


class BulkRounds:
    """Arrays are by round, and `bets` then by turn and seat. `play` puts each hand in the order shown."""

    def __init__(self, standings: Array, stakes: Stakes, random: np.random.Generator) -> None:
        self._standings, self._stakes, self._random = standings, stakes, random
        self.board, self.hands = deal(standings, stakes.dealt, random)
        self._real = strengths([*self.board.T[..., None], *self.hands.transpose(2, 0, 1)])
        self.chips, self.bonus, self._pot = stakes.chips.copy(), stakes.bonus.copy(), 0 * stakes.bonus
        self.bets = np.zeros((len(self.bonus), len(STAKES), 2), int)
        self.named = np.zeros_like(self.chips)
        self._live = np.arange(len(self.bonus))

    def play(self, choose: Chooser) -> None:
        self._both_pay(self._stakes.ante)
        for turn, sizes in STAKES.items():
            if not len(self._live):
                return
            bets = np.column_stack([self._bet(turn, seat, choose) for seat in (0, 1)])
            self.bets[self._live, turn - 1] = bets
            self._settle_folds(bets == FOLD_WAY)
            first, second = self.bets[self._live, turn - 1].T
            self._both_pay(np.array(sizes)[np.where(first == second, first, 1)])
        if len(live := self._live):
            suspects = np.column_stack([self._suspect(seat, choose) for seat in (0, 1)]) > 0
            caught = suspects[:, ::-1] & (self.named[live] != self.hands[live, :, -1])
            self.chips[live], self.bonus[live] = after_showdown(
                self._pot[live], self.bonus[live], self.chips[live], self._claimed(), suspects, caught
            )

    def _position(self, turn: int, seat: int) -> PokerPosition:
        live, sides, shown = self._live, [seat, 1 - seat], (0, 3, 4, 4)[turn - 1]
        board = list(self.board[live].T.copy())
        return PokerPosition(
            judge=BulkJudge(self._standings, board),
            board=board,
            concealed=list(self.hands[live, seat, shown:].T.copy()),
            shown=[list(self.hands[live, side, :shown].T.copy()) for side in sides],
            bets=[[self.bets[live, earlier, side] for side in sides] for earlier in range(turn - 1)],
            chips=[self.chips[live, side] for side in sides],
            pot=self._pot[live],
            bonus=self.bonus[live],
            ranges=[self._stakes.ranges[live, seat], self._stakes.expected[live, 1 - seat]],
        )

    def _bet(self, turn: int, seat: int, choose: Chooser) -> Array:
        """Also puts the cards shown first in the hand, or notes the card named."""
        live, position = self._live, self._position(turn, seat)
        each = np.arange(len(live))
        if turn == NAMING_TURN:
            appeal = np.array(position.appeal_of_lies(list(self._random.random((len(DECK), len(live)), "f"))))
            lies = appeal.T.argpartition(-LIES_WEIGHED)[:, -LIES_WEIGHED:].T
            cards = np.vstack([*position.concealed, lies])
            features = position.naming(cards, np.array(position.outlooks[0])[cards, each])
            usable = np.vstack([each >= 0, appeal[lies, each] > 0]).T
        else:
            shown, held = (np.stack(part, 1) for part in zip(*holdings(position.concealed), strict=True))
            features, cards = position.showing(list(shown), list(held)), np.vstack([shown, held])
            usable = np.ones((len(live), shown.shape[1]), bool)
        legal = usable[..., None] & (np.arange(_WAYS) != FOLD_WAY)
        legal[:, 0, FOLD_WAY] = (position.chips[0] > 0) & ((position.ranges[0] == 1) | (turn > 1))
        row, way = np.divmod(self._ask(turn, seat, features, legal, [], choose), _WAYS)
        if turn == NAMING_TURN:
            self.named[live, seat] = cards[row, each]
        else:
            self.hands[live, seat, -len(cards) :] = cards[:, row, each].T
        return np.asarray(way)

    def _suspect(self, seat: int, choose: Chooser) -> Array:
        live, named = self._live, self.named[self._live].T
        features = self._position(SUSPECTING_TURN, seat).suspecting([named[seat], named[1 - seat]])
        lied = named[1 - seat] != self.hands[live, 1 - seat, -1]
        return self._ask(SUSPECTING_TURN, seat, features, np.ones((len(live), 1, 2), bool), [lied], choose)

    def _ask(
        self,
        turn: int,
        seat: int,
        features: Sequence[Array],
        legal: Array,
        more: list[Array],
        choose: Chooser,
    ) -> Array:
        live, rows = self._live, legal.shape[1]
        own, other = self._real[live, seat], self._real[live, 1 - seat]
        secrets = [2.0 * (own > other) - 1, other / 2000 - 2, *more]
        inputs = (stacked(each, rows, len(live)) for each in (features, secrets))
        seats, allowed = np.full(len(live), seat), legal.reshape(len(live), -1)
        return choose(Decisions(NETWORKS[turn], live, seats, next(inputs), next(inputs), allowed))

    def _claimed(self) -> Array:
        live = self._live
        shown = self.hands[live, :, :-1].transpose(2, 0, 1)
        return strengths([*self.board[live].T[..., None], *shown, self.named[live]])

    def _both_pay(self, stake: Array) -> None:
        paid = np.minimum(stake, self.chips[self._live].min(1))
        self.chips[self._live] -= paid[:, None]
        self._pot[self._live] += 2 * paid

    def _settle_folds(self, folded: Array) -> None:
        live = self._live
        self.bonus[live] += self._pot[live] * folded.any(1)
        takes = folded[:, ::-1] & ~folded
        self.chips[live] += takes * self.bonus[live, None]
        self.bonus[live] *= ~takes.any(1)
        self._live = live[~folded.any(1)]


def after_showdown(
    pot: Array, bonus: Array, chips: Array, claimed: Array, suspects: Array, caught: Array
) -> tuple[Array, Array]:
    """The chips and the bonus."""
    cost = pot[:, None] // 2
    after = chips + cost * (1 + np.sign(claimed - claimed[:, ::-1])) * ~caught
    fine = np.minimum(cost, after) * (caught & ~caught[:, ::-1])
    after += fine[:, ::-1] - fine
    after -= np.minimum(cost, after) * (suspects & ~caught[:, ::-1])
    gains = after - chips
    after += (gains > gains[:, ::-1]) * bonus[:, None]
    return after, pot + bonus + (chips - after).sum(1)


def play_rounds(
    standings: Array, staker: Staker, rounds: int, choose: Chooser, random: np.random.Generator
) -> Array:
    """A seat's worth is its chips and half the bonus, or everything once the other has nothing."""
    stakes = staker(rounds, random)
    played = BulkRounds(standings, stakes, random)
    played.play(choose)
    chips = played.chips + played.bonus[:, None] * (played.chips[:, ::-1] == 0)
    gains = chips - stakes.chips
    return np.asarray((gains - gains[:, ::-1]) / 2 / _CHIPS_TO_ONE)


def any_stakes(rounds: int, random: np.random.Generator) -> Stakes:
    """Half of the rounds have a small prize, and so narrow ranges."""

    def sometimes(chance: float) -> Array:
        return random.random(rounds) < chance

    total = np.where(sometimes(0.8), 100, random.integers(20, 200, rounds))
    first = random.integers(1, total)
    narrow = sometimes(0.5)
    ante = np.where(narrow, 0, sometimes(0.5) * random.integers(1, 8, rounds) ** 2)
    bonus = sometimes(0.4) * random.exponential(90, rounds) + (ante == 0) * random.exponential(60, rounds)
    bonus = np.where(narrow, sometimes(0.2) * random.integers(SMALL_PRIZE, size=rounds), bonus.astype(int))
    bonus += ~narrow * np.maximum(0, SMALL_PRIZE - bonus - 2 * ante)
    usual = NARROWEST + (WIDEST - NARROWEST) * random.random((rounds, 1)) ** 1.3
    ranges = np.clip(usual * random.lognormal(0, 0.25, (rounds, 2)), NARROWEST, 0.99)
    loose = sometimes(0.2)
    ranges[loose] = random.permuted(random.uniform([0.45, 0.55], [0.55, 0.99], (loose.sum(), 2)), axis=1)
    ranges[~narrow] = 1
    dealt = np.where(random.random((rounds, 2)) < _STRAYS, 1, ranges)
    return Stakes(10 * np.column_stack([first, total - first]), ante, bonus, ranges, ranges, dealt)


def tables(course: Course = COURSE) -> dict[str, Table]:
    standings = standings_table()
    team = practise({}, partial(play_rounds, standings_of(standings), any_stakes), course, seed=1)
    return {STANDINGS: standings} | {name: network.table() for name, network in team.items()}
