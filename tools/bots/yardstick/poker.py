"""The yardstick for Poker: networks trained on the rival, and the best of some rules for when to fold."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, cached_property
from random import Random

import numpy as np

from p2pliar.bots import Strategy
from p2pliar.bots.network import Number
from p2pliar.bots.poker.entry import LEAST_LURE, MOST_LURE, lure_after, lure_of
from p2pliar.bots.poker.judge import STANDINGS
from p2pliar.bots.poker.position import PLAYING, STAYING
from p2pliar.bots.poker.sharp import BET, SharpTurn, play_sharp
from p2pliar.bots.poker.simple import play_casual
from p2pliar.bots.stored import stored_table
from p2pliar.games.poker.moves import Fold, Name, PokerMove, Show
from p2pliar.games.poker.view import PokerView
from tools.bots.arena import Adjourned
from tools.bots.train.fitting import Example
from tools.bots.train.hands import deal, standings_of
from tools.bots.train.perceptron import Array, QuickNetwork
from tools.bots.train.poker import School, Schooling, any_stakes
from tools.bots.train.practice import Team
from tools.bots.train.pupil import Pace
from tools.bots.train.rounds import (
    BulkRounds,
    Side,
    Sides,
    Stakes,
    after_folding,
    picked,
    position_of,
    staying,
)
from tools.bots.yardstick.rival import Rival, stored_team

PATIENCE = 1000
"""After so many rounds a match is adjourned, and a coin weighted by the stacks decides it."""
ENTRIES = [(1, 0), (3, 0), (5, 0), (8, 0), (12, 0), (0, 0.6), (0, 0.8), (2, 0.5)]
"""With no ante, its lure is so many chips and so many times the rival's."""
_NETWORKS = [*STAYING.values(), *PLAYING.values()]
_WATCHED, _LESSONS, _TRIAL_MATCHES, _CHIPS, _LIES = 40_000, 1000, 2000, 500, 8
_FIRST, _LAST = Pace(2e-3, 2, 1, 0.3, focus=0.6), Pace(1e-4, 2, 0.05, 0.01, focus=0.8)


class PokerYardstick:
    """It weighs more lies than `sharp` does, and folds away any number of rounds to keep a safe lead."""

    def __init__(self, rival: Rival) -> None:
        self._rival = rival
        self._standings = standings_of(stored_table("poker", STANDINGS))
        self._network = cache(lambda name: QuickNetwork(self._team[name]))

    def __call__(self, view: PokerView, moves: Sequence[PokerMove], random: Random) -> PokerMove:
        assert view.seat is not None
        if view.round > PATIENCE:
            raise Adjourned(
                _share_of_the_chips(view.chips[view.seat], view.chips[1 - view.seat], view.pot + view.bonus)
            )
        rivals = lure_of(view, 1 - view.seat)
        own = 0 if view.ante else self._entry[0] + self._entry[1] * rivals
        return SharpTurn(view, random, (own, rivals)).move(self._network, _LIES, view.rounds)

    def opponent(self) -> Strategy:
        """The rival. Today's `sharp` has numpy score its networks here, which halves the time of a match."""
        if self._rival.released:
            return self._rival.strategy("poker")
        networks = cache(lambda name: QuickNetwork(self._model[name]))
        return lambda view, _, random: SharpTurn(view, random).move(networks)

    @cached_property
    def _model(self) -> Team:
        if self._rival.released:
            return self._rival.imitation("poker", [_exploring], _WATCHED, _lessons)
        return stored_team("poker", _NETWORKS)

    @cached_property
    def _team(self) -> Team:
        team, rival = stored_team("poker", _NETWORKS), self._rival
        school = School(self._standings, _any_lures, team, self._model, rival.seed)
        return school.train(Schooling(rival.scaled(_LESSONS), _FIRST, _LAST))

    @cached_property
    def _entry(self) -> tuple[float, float]:
        """Tries each rule in whole matches against the model."""
        rules = np.repeat(ENTRIES, self._rival.scaled(_TRIAL_MATCHES), axis=0).T
        sides, random = (Side(self._team), Side(self._model)), np.random.default_rng(self._rival.seed)
        by_rule = play_matches(self._standings, sides, rules, 0, random).reshape(len(ENTRIES), -1).mean(1)
        fixed, multiple = ENTRIES[by_rule.argmax()]
        rule = f"{fixed} chips and {multiple} times the rival's"
        print(f"  With no ante its lure is {rule}, which won {by_rule.max():.1%} of its trials.", flush=True)
        return fixed, multiple


def play_matches(
    standings: Array, sides: Sides, rules: Array, ante: int, random: np.random.Generator
) -> Array:
    """The first seat's share of the chips at the end of each match, which it plays by a column of `rules`."""
    matches = rules.shape[1]
    chips, (bonus, rounds, more_hands) = np.full((2, matches), _CHIPS), np.zeros((3, matches), int)
    boards, hands, met = np.zeros((2, matches), int), np.zeros((5, 2, matches), int), np.zeros(matches, bool)
    while (going := chips.all(0) & (rounds < PATIENCE)).any():
        # Rounds in which both stay are slow to play, so they wait for each other.
        entering = (going & ~met).sum() > met.sum() / 10
        (at,) = (going & ~met if entering else met).nonzero()
        lure = lure_after(more_hands[at])
        lures = np.array([rules[0, at] + rules[1, at] * lure, lure]) * (ante == 0)
        stakes = Stakes(chips[:, at], lures, np.full(len(at), ante), bonus[at])
        if entering:
            board, dealt = deal(len(at), 1, random)
            boards[:, at], hands[..., at] = board, dealt[:, 0]
            entry = staying(sides, stakes, position_of(standings, stakes, board, dealt[:, 0], 1), 1)
            stays = picked(entry.chances, random)
            met[at] = stays.all(0)
            after = np.where(met[at], stakes.chips, after_folding(stakes, 1, stays))
            more_hands[at] += stays[1] - stays[0]
            rounds[at] += ~met[at]
        else:
            cards = (boards.take(at, -1), hands.take(at, -1))
            after, _ = BulkRounds(standings, stakes, cards, sides, random).outcome()
            met[at] = False
            rounds[at] += 1
        bonus[at] += (stakes.chips - after).sum(0)
        chips[:, at] = after
    return np.where(chips.any(0), _share_of_the_chips(chips[0], chips[1], bonus * chips.all(0)), 0)


def _any_lures(rounds: int, random: np.random.Generator) -> Stakes:
    stakes = any_stakes(rounds, random)
    stakes.lures[0] *= random.lognormal(0, 0.6, rounds)
    return stakes


def _share_of_the_chips(own: Number, other: Number, between: Number) -> Number:
    return (own + between / 2) / np.maximum(1, own + other + between)


def _exploring(view: PokerView, moves: Sequence[PokerMove], random: Random) -> PokerMove:
    move = random.choice([play_sharp, play_sharp, play_casual])(view, moves, random)
    return replace(move, bet=BET) if isinstance(move, Show | Name) else move


def _lessons(view: PokerView, move: PokerMove, random: Random) -> Iterator[Example]:
    """The release has no lure, so its model is shown any and learns to ignore it."""
    turn = SharpTurn(view, random, [LEAST_LURE * (MOST_LURE / LEAST_LURE) ** random.random()])
    if view.turn in STAYING:
        yield turn.staying(), not isinstance(move, Fold)
    if not isinstance(move, Fold):
        move = replace(move, bet=BET) if isinstance(move, Show | Name) else move
        # A dilemma offers only a sample of the lies, so it may take a few to find the move.
        offers = (turn.playing() for _ in range(12))
        if dilemma := next((each for each in offers if move in each.moves.values()), None):
            yield dilemma, move
