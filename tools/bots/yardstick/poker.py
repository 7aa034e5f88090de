"""The yardstick for Poker: networks trained on the rival, and the best of some rules for when to fold."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, cached_property, partial
from random import Random

import numpy as np

from p2pliar.bots.network import Dilemma, Network, Number, smaller
from p2pliar.bots.poker import entry
from p2pliar.bots.poker.judge import STANDINGS
from p2pliar.bots.poker.position import FOLD_WAY, NETWORKS
from p2pliar.bots.poker.sharp import play_by, play_sharp, poker_dilemma, position_of
from p2pliar.bots.poker.simple import play_casual
from p2pliar.bots.stored import stored_table
from p2pliar.games.poker.moves import PokerMove
from p2pliar.games.poker.view import PokerView
from tools.bots.arena import Adjourned
from tools.bots.train.hands import standings_of
from tools.bots.train.poker import BulkRounds, Stakes, any_stakes, play_rounds
from tools.bots.train.practice import Course, Team, chooser, practise
from tools.bots.yardstick.rival import Rival, stored_team

PATIENCE = 1000
"""After so many rounds a match is adjourned, and a coin weighted by the stacks decides it."""
ENTRIES = [(share, 0) for share in (0.04, 0.08, 0.16, 0.3, 0.5, 0.99)] + [
    (0, k) for k in (0.5, 0.7, 0.85, 1, 1.3)
]
"""It plays a fixed share of the best hands, or a multiple of the rival's share."""
_WATCHED, _LESSONS, _TRIAL_MATCHES, _CHIPS = 30_000, 400, 1500, 500


class PokerYardstick:
    def __init__(self, rival: Rival) -> None:
        self._rival = rival
        self._standings = standings_of(stored_table("poker", STANDINGS))
        self._network = cache(lambda name: Network(self._team[name].table()))
        self._entry = cache(self._best_entry)

    def __call__(self, view: PokerView, moves: Sequence[PokerMove], random: Random) -> PokerMove:
        assert view.seat is not None
        if view.round > PATIENCE:
            raise Adjourned(
                _share_of_the_chips(view.chips[view.seat], view.chips[1 - view.seat], view.pot + view.bonus)
            )
        ranges = (1.0, 1.0)
        if (prize := entry.prize_of(view)) < entry.SMALL_PRIZE:
            ranges = self._ranges(self._entry(view.ante), *entry.shares_played(view), prize)
        return play_by(self._network, ranges, view, moves, random)

    def _ranges(self, rule: Number, own: Number, other: Number, prize: Number) -> tuple[Number, Number]:
        fixed, multiple = rule
        rivals = 0 * own + 1 if self._rival.released else entry.share_to_play(other, own, prize)
        return smaller(0.99, fixed + multiple * rivals), rivals

    @cached_property
    def _model(self) -> Team:
        if self._rival.released:
            return self._rival.imitation("poker", [_exploring], _WATCHED, _dilemmas)
        return stored_team("poker", NETWORKS.values())

    @cached_property
    def _team(self) -> Team:
        rival = self._rival
        course = Course(rival.scaled(_LESSONS), 4096, 768, (1.5e-3, 1e-4), (0.02, 0.002), (0.15, 0.05))
        rounds = partial(play_rounds, self._standings, self._stakes)
        return practise(stored_team("poker", NETWORKS.values()), rounds, course, rival.seed, self._model)

    def _stakes(self, rounds: int, random: np.random.Generator) -> Stakes:
        stakes = any_stakes(rounds, random)
        if self._rival.released:
            stakes.ranges[:, 1] = 1
        return replace(stakes, dealt=stakes.ranges)

    def _best_entry(self, ante: int) -> tuple[float, float]:
        """Tries each rule in whole matches against the model."""
        rules = np.repeat(ENTRIES, self._rival.scaled(_TRIAL_MATCHES), axis=0)
        random = np.random.default_rng(self._rival.seed)
        choose = chooser((self._team, self._model), random)
        chips, stays = np.full((len(rules), 2), _CHIPS), np.zeros((len(rules), 2), int)
        bonus, rounds = np.zeros((2, len(rules)), int)
        ranges, expected = np.ones((2, len(rules), 2))
        contested = np.zeros(len(rules), bool)
        while (going := chips.all(1) & (rounds < PATIENCE)).any():
            (at,) = (going & ~contested).nonzero()
            # Rounds in which both stay are slow to play, so they wait for each other.
            if len(at) > contested.sum() / 20:
                paid = np.minimum(ante, chips[at].min(1))
                chips[at] -= paid[:, None]
                prize = bonus[at] + 2 * paid
                own, other = entry.share_played(stays[at].T, rounds[at])
                free = (prize >= entry.SMALL_PRIZE) | ~chips[at].all(1)
                ranges[at] = np.where(free, 1, self._ranges(rules[at].T, own, other, prize)).T
                expected[at] = np.where(free, 1, [entry.share_expected(own, prize), ranges[at, 1]]).T
                staying = random.random((len(at), 2)) < ranges[at]
                contested[at] = both = staying[:, 0] & staying[:, 1]
                chips[at] += np.where(both[:, None], paid[:, None], staying * prize[:, None])
                bonus[at] = np.where(both, bonus[at], prize * ~staying.any(1))
                stays[at] += staying & ~both[:, None]
                rounds[at] += ~both
            else:
                (at,) = contested.nonzero()
                stakes = Stakes(
                    chips[at], np.full(len(at), ante), bonus[at], ranges[at], expected[at], ranges[at]
                )
                played = BulkRounds(self._standings, stakes, random)
                played.play(choose)
                chips[at], bonus[at], contested[at] = played.chips, played.bonus, False
                stays[at] += played.bets[:, 0] != FOLD_WAY
                rounds[at] += 1
        shares = _share_of_the_chips(chips[:, 0], chips[:, 1], bonus * chips.all(1))
        by_rule = shares.reshape(len(ENTRIES), -1).mean(1)
        fixed, multiple = ENTRIES[by_rule.argmax()]
        rule = f"the best {fixed:.0%} of hands" if fixed else f"{multiple} times the rival's share of hands"
        print(f"  With {ante=} it plays {rule}, which won {by_rule.max():.1%} of its trials.", flush=True)
        return fixed, multiple


def _share_of_the_chips(own: Number, other: Number, between: Number) -> Number:
    return (own + between / 2) / np.maximum(1, own + other + between)


def _exploring(view: PokerView, moves: Sequence[PokerMove], random: Random) -> PokerMove:
    return random.choice([play_sharp, play_sharp, play_casual])(view, moves, random)


def _dilemmas(view: PokerView, moves: Sequence[PokerMove], random: Random) -> Iterator[Dilemma[PokerMove]]:
    """A dilemma offers only a sample of the cards, so it may take a few to find the move."""
    for _ in range(4):
        yield poker_dilemma(position_of(view, (1, entry.ranges_of(view)[1]), random), view, moves, random)
