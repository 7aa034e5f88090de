"""The self-play that trains `sharp` at Poker.

What a move is worth is worked back from the showdown, in chips. That is exact for the deal, except for the
cards shown, where one way is tried and a critic that sees both hands guesses at the others. The critic only
serves as a baseline, so it leaks nothing into play (Schmid and others, 2019).
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from p2pliar.bots.poker.entry import LEAST_LURE, MOST_LURE
from p2pliar.bots.poker.judge import STANDINGS
from p2pliar.bots.poker.position import PLAYING, STAYING
from p2pliar.bots.stored import Table
from p2pliar.games.poker.moves import NAMING_TURN, SUSPECTING_TURN
from tools.bots.train.hands import deal, standings_of, standings_table, strengths
from tools.bots.train.perceptron import Array, Perceptron
from tools.bots.train.practice import Team
from tools.bots.train.pupil import Pace, Pupil
from tools.bots.train.rounds import (
    BulkRounds,
    Choice,
    Side,
    Stakes,
    at,
    other,
    picked,
    position_of,
    staying,
)

Staker: TypeAlias = Callable[[int, np.random.Generator], Stakes]
SIZES = {
    STAYING[1]: (22, 32, 32, 2),
    STAYING[2]: (43, 48, 32, 2),
    STAYING[3]: (49, 64, 48, 2),
    PLAYING[1]: (31, 48, 32, 1),
    PLAYING[2]: (44, 48, 32, 1),
    PLAYING[3]: (47, 64, 32, 1),
    PLAYING[4]: (66, 80, 48, 2),
}
"""By network: its features, the units of two layers, and its ways."""
ROUNDS = 1024
_HANDS_OFFERED, _STRAYS, _SLIPS = 5, 0.12, 0.2
_CRITIC_UNITS, _CHIPS_TO_ONE = 24, 100
_TREMBLES = 0.01
"""Each expects this share of the other's moves to be made at random, so that odd play has an answer."""


@dataclass(frozen=True)
class Schooling:
    lessons: int
    first: Pace
    last: Pace


SCHOOLING = Schooling(10_000, Pace(6e-3, 12, 0.6, 0.15), Pace(3e-4, 10, 0.05, 0.015))


class School:
    """Trains a team against itself, or in seat 0 against a rival."""

    def __init__(self, standings: Array, staker: Staker, team: Team, rival: Team | None, seed: int) -> None:
        self._standings, self._staker, self._random = standings, staker, np.random.default_rng(seed)
        self._pupils = {name: Pupil(network) for name, network in team.items()}
        team = {name: pupil.network for name, pupil in self._pupils.items()}
        self._sides = (Side(team, _SLIPS), Side(rival) if rival else Side(team, _SLIPS))
        self._learning = np.array([[1], [rival is None]], np.float32)
        self._critics = {
            name: Perceptron.fresh((SIZES[name][0] + 3, _CRITIC_UNITS, _CRITIC_UNITS, 1), self._random)
            for name in (PLAYING[1], PLAYING[2])
        }

    def train(self, schooling: Schooling) -> Team:
        """Self-play circles round an equilibrium, so the result is the mean of the last quarter."""
        team = {name: Perceptron(pupil.network.layers) for name, pupil in self._pupils.items()}
        for lesson in range(schooling.lessons):
            self._take_lesson(schooling.first.towards(schooling.last, lesson / schooling.lessons))
            for name, pupil in self._pupils.items():
                team[name].follow(pupil.network, 1 / max(1, lesson + 1 - 0.75 * schooling.lessons))
        return team

    def _take_lesson(self, pace: Pace) -> None:
        stakes = self._staker(ROUNDS, self._random)
        cards, entry, offered, reach = self._enter(stakes)
        played = BulkRounds(self._standings, stakes, cards, self._sides, self._random)
        # A slip of the other's says little of what one's own moves are worth.
        on_course = {
            turn: other(at(self._expected(played.plays[turn]), moves) / taken)
            for turn, (moves, taken) in played.shows.items()
        }
        meeting = other(offered * reach) * on_course[1] * on_course[2]
        weights = {1: offered * meeting}
        for turn, choice in played.stays.items():
            weights[turn] = weights[turn - 1] * other(self._expected(choice)[1])
            weights[turn] *= 0.2 + 0.8 * choice.chances[1]
        worth = self._learn_showdown(played, weights[NAMING_TURN], pace)
        for turn in (3, 2):
            stays, prize = played.stays[turn], stakes.prize(turn) / 2
            others = other(self._expected(stays)[1])
            gain = prize + others * worth
            self._learn(stays, np.array([0 * gain, gain]), weights[turn - 1], pace)
            worth = stays.chances[1] * gain - others * prize
            worth = self._learn_showing(played, turn - 1, worth, weights[turn - 1], pace)
        gain = (stakes.prize(1) + stakes.lures) / 2 / stakes.share + meeting * worth
        self._learn(entry, np.array([0 * gain, gain]), offered, pace)

    def _enter(self, stakes: Stakes) -> tuple[tuple[Array, Array], Choice, Array, Array]:
        """Most hands are folded, so each seat picks one of several. Two weights make up for that."""
        board, hands = deal(ROUNDS, _HANDS_OFFERED, self._random)
        every = staying(self._sides, stakes, position_of(self._standings, stakes, board, hands, 1), 1)
        appeal = np.maximum(every.chances[1], _STRAYS * stakes.share * self._learning + 1e-9)
        picks = picked(appeal, self._random)
        hand = np.array([at(card, picks) for card in hands])
        entry = staying(self._sides, stakes, position_of(self._standings, stakes, board, hand, 1), 1)
        reach = self._expected(entry)[1] / at(appeal, picks)
        return (board, hand), entry, appeal.mean(0) / stakes.share, reach

    def _expected(self, choice: Choice) -> Array:
        """The chances of a seat's moves, as the other sees them."""
        trembles = _TREMBLES * self._learning
        evenly = choice.legal / choice.legal.sum(0, dtype=np.float32)
        return np.asarray((1 - trembles) * choice.chances + trembles * evenly)

    def _learn_showdown(self, played: BulkRounds, weights: Array, pace: Pace) -> Array:
        """A seat's worth is its chips and half the bonus, or everything once the other has nothing."""
        naming, suspecting = played.plays[NAMING_TURN], played.plays[SUSPECTING_TURN]
        own, start = played.showdowns(), played.stakes.chips.astype(np.float32)
        others = other(own.transpose(1, 0, 3, 2, 4, 5))
        total = start.sum(0) + played.stakes.bonus.astype(np.float32)
        leads = np.where((own == 0) | (others == 0), np.sign(own - others) * total, own - others)
        suspected = other(suspecting.chances.swapaxes(1, 2))
        answers = ((leads * suspected).sum(1) - (start - other(start))) / 2
        named = other(self._expected(naming))
        tried = (0.8 * naming.chances + 0.2 * naming.legal / len(named))[:, None]
        self._learn(suspecting, answers, weights * tried * named, pace)
        names = ((answers * suspecting.chances).sum(0) * named).sum(1)
        self._learn(naming, names, weights, pace)
        return np.asarray((names * naming.chances).sum(0))

    def _learn_showing(
        self, played: BulkRounds, turn: int, worth: Array, weights: Array, pace: Pace
    ) -> Array:
        choice, (moves, taken) = played.plays[turn], played.shows[turn]
        real = strengths([*played.board, *played.hands]).astype(np.float32)
        secrets = np.stack(
            [np.sign(real - other(real)), other(real) / 2000 - 2, (real - other(real)) / 2000], 1
        )
        rows, critic = len(choice.legal), self._critics[choice.network]
        sight = np.concatenate([choice.features, secrets[:, :, None].repeat(rows, 2)], 1)
        guesses = [critic.scores_by_column(each.reshape(len(each), -1)).reshape(rows, -1) for each in sight]
        values = np.stack(guesses, 1) * _CHIPS_TO_ONE
        errors = worth - at(values, moves)
        seats, rounds = np.indices(moves.shape)
        critic.scores(sight[seats, :, moves, rounds].reshape(moves.size, -1))
        critic.climb(errors * weights * self._learning, max(pace.rate, 1e-3))
        values[moves, seats, rounds] += errors / taken
        self._learn(choice, values, weights, pace)
        return np.asarray((values * choice.chances).sum(0))

    def _learn(self, choice: Choice, values: Array, weights: Array, pace: Pace) -> None:
        """Decisions of little weight are mostly dropped, and the ones kept count for them."""
        weights = weights * self._learning
        least = weights.sum() / self._learning.sum() / ROUNDS / (3 if weights.ndim > 2 else 1.5) + 1e-30
        *names, seats, rounds = kept = (self._random.random(weights.shape) * least < weights).nonzero()
        if len(seats):
            features = choice.features[seats, :, :, *names, rounds].swapaxes(1, 2)
            legal, worth = (each[:, *kept].T for each in (choice.legal, values.astype(np.float32)))
            self._pupils[choice.network].learn(
                features, legal, worth, np.maximum(weights[kept] / least, 1), pace
            )


def any_stakes(rounds: int, random: np.random.Generator) -> Stakes:
    """The default chips come up most, and most rounds have no ante, where small faults add up the most."""

    def sometimes(chance: float) -> Array:
        return random.random(rounds) < chance

    total = np.where(sometimes(0.85), 100, random.integers(20, 200, rounds))
    first = 1 + (random.beta(1.3, 1.3, rounds) * (total - 1)).astype(int)
    ante = sometimes(0.3) * np.where(
        sometimes(0.7), 5 * random.integers(1, 6, rounds), random.integers(1, 8, rounds) ** 2
    )
    bonus = sometimes(0.45) * 10 * random.gamma(2, 5, rounds).astype(int)
    lure = LEAST_LURE * (MOST_LURE / LEAST_LURE) ** random.beta(2, 1, rounds) * (ante == 0)
    return Stakes(10 * np.array([first, total - first]), np.array([lure, lure]), ante, bonus)


def fresh_team(random: np.random.Generator) -> Team:
    return {name: Perceptron.fresh(sizes, random) for name, sizes in SIZES.items()}


def tables(schooling: Schooling = SCHOOLING) -> dict[str, Table]:
    standings, team = standings_table(), fresh_team(np.random.default_rng(0))
    team = School(standings_of(standings), any_stakes, team, None, seed=1).train(schooling)
    return {STANDINGS: standings} | {name: network.table() for name, network in team.items()}
