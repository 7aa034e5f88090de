"""Learning by play, over thousands of rounds at once.

The method is a policy gradient with a bonus for entropy. In self-play the bonus damps the chase of one
strategy after another, and as it shrinks the strategy nears an equilibrium (Sokota and others, 2023). A
critic that sees every hand lowers the noise. It only serves as a baseline, so it leaks nothing into play
(Schmid and others, 2019).
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from tools.bots.train.optimisers import Soap
from tools.bots.train.perceptron import Array, Perceptron, chances_of, drawn, without_rare_moves

UNITS, _CRITIC_UNITS = 32, 16


@dataclass(frozen=True)
class Decisions:
    """At most one for each round, and all for the network that `kind` names."""

    kind: str
    rounds: Array
    seats: Array
    features: Array
    secrets: Array
    """Features of the hidden hands, for the critic alone."""
    legal: Array


Chooser: TypeAlias = Callable[[Decisions], Array]
Rounds: TypeAlias = Callable[[int, Chooser, np.random.Generator], Array]
"""Plays so many rounds, and returns the gains by round and seat."""
Team: TypeAlias = dict[str, Perceptron]


@dataclass(frozen=True)
class Course:
    """A pair is a value at the start and at the end."""

    lessons: int
    rounds: int = 4096
    batch: int = 1024
    rate: tuple[float, float] = (3e-3, 2e-4)
    entropy: tuple[float, float] = (0.04, 0.006)
    slips: tuple[float, float] = (0.1, 0.03)
    """The share of moves made at random, so that odd play is met and answered."""


@dataclass
class _Turn:
    decisions: Decisions
    chances: Array
    moves: Array
    chance_taken: Array
    """Of the move that was made, slips included."""
    learning: Array


def practise(team: Team, rounds: Rounds, course: Course, seed: int, rival: Team | None = None) -> Team:
    """Trains the team against itself, or in seat 0 against a rival. Returns its recent average.

    A network that the team lacks starts from nothing.
    """
    team = {kind: Perceptron(network.layers, Soap) for kind, network in team.items()}
    student = _Student(team, rival, course, np.random.default_rng(seed))
    average: Team = {}
    for lesson in range(course.lessons):
        student.take_lesson(rounds, lesson / course.lessons)
        for kind, network in team.items():
            average.setdefault(kind, Perceptron(network.layers)).follow(network, min(1, 20 / (lesson + 1)))
    return average


class _Student:
    def __init__(self, team: Team, rival: Team | None, course: Course, random: np.random.Generator) -> None:
        self._team, self._rival, self._course, self._random = team, rival, course, random
        self._critics: Team = {}

    def take_lesson(self, rounds: Rounds, progress: float) -> None:
        course = self._course
        rate, entropy, slips = (
            first * (last / first) ** progress for first, last in (course.rate, course.entropy, course.slips)
        )
        steps: list[_Turn] = []

        def choose(decisions: Decisions) -> Array:
            steps.append(self._step(decisions, slips))
            return steps[-1].moves

        gains = rounds(course.rounds, choose, self._random).astype(np.float32)
        for kind, (features, legal, values) in self._values(steps, gains, rate).items():
            order = self._random.permutation(len(features))
            for batch in np.array_split(order, max(1, len(order) // course.batch)):
                chances = chances_of(self._team[kind].scores(features[batch]), legal[batch])
                worth = values[batch] - entropy * np.log(chances + 1e-12)
                self._team[kind].climb(chances * (worth - (chances * worth).sum(1, keepdims=True)), rate)

    def _step(self, decisions: Decisions, slips: float) -> _Turn:
        kind, features, legal = decisions.kind, decisions.features, decisions.legal
        learning = (decisions.seats == 0) | (self._rival is None)
        chances, taken = np.zeros((2, *legal.shape), np.float32)
        if learning.any():
            own, allowed = features if learning.all() else features[learning], legal[learning]
            chances[learning] = mix = chances_of(
                self._network(self._team, decisions, features, UNITS).scores(own), allowed
            )
            taken[learning] = (1 - slips) * mix + slips * allowed / allowed.sum(1, keepdims=True, dtype="f")
        if self._rival and not learning.all():
            mix = chances_of(self._rival[kind].scores(features[~learning]), legal[~learning])
            chances[~learning] = taken[~learning] = without_rare_moves(mix)
        moves = drawn(taken, self._random)
        return _Turn(decisions, chances, moves, taken[np.arange(len(moves)), moves], learning)

    def _values(self, steps: list[_Turn], gains: Array, rate: float) -> dict[str, list[Array]]:
        """Works back from the gains to an unbiased value for every move, made or not."""
        weights = np.ones_like(gains)
        found: dict[str, list[tuple[Array, Array, Array]]] = {}
        for step in reversed(steps):
            decisions, own = step.decisions, step.learning
            # A slip says little of what the moves before it are worth.
            ratio = step.chances[np.arange(len(own)), step.moves] / step.chance_taken
            at = decisions.rounds[own], decisions.seats[own]
            weight = weights[at]
            weights[decisions.rounds] *= ratio[:, None]
            if not own.any():
                continue
            chosen = slice(None) if own.all() else own
            features, made = decisions.features[chosen], (np.arange(own.sum()), step.moves[own])
            sight = np.concatenate([features, decisions.secrets[chosen]], axis=2)
            critic = self._network(self._critics, decisions, sight, _CRITIC_UNITS)
            values = critic.scores(sight).copy()
            errors = np.zeros_like(values)
            errors[made] = weight * (gains[at] - values[made])
            if len(errors) >= self._course.batch / 8:
                critic.climb(errors, rate)
            values += errors / step.chance_taken[own, None]
            gains[at], weights[at] = (values * step.chances[own]).sum(1), 1
            found.setdefault(decisions.kind, []).append((features, decisions.legal[own], values))
        return {kind: [np.concatenate(each) for each in zip(*found[kind], strict=True)] for kind in found}

    def _network(self, team: Team, decisions: Decisions, inputs: Array, units: int) -> Perceptron:
        if decisions.kind not in team:
            ways = decisions.legal.shape[1] // inputs.shape[1]
            team[decisions.kind] = Perceptron.fresh((inputs.shape[2], units, units, ways), self._random, Soap)
        return team[decisions.kind]


def chooser(teams: tuple[Team, Team], random: np.random.Generator) -> Chooser:
    """Plays without learning: the first team in seat 0, and the second in the others."""

    def choose(decisions: Decisions) -> Array:
        moves = np.zeros(len(decisions.seats), int)
        for team, own in zip(teams, (decisions.seats == 0, decisions.seats > 0), strict=True):
            if own.any():
                scores = team[decisions.kind].scores(decisions.features[own])
                moves[own] = drawn(without_rare_moves(chances_of(scores, decisions.legal[own])), random)
        return moves

    return choose
