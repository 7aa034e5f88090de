"""Measures bots against each other on the open referee, for any game."""

import argparse
from collections import Counter
from dataclasses import dataclass
from math import sqrt
from random import Random
from time import process_time

from p2pliar.bots import decide, strategy_of
from p2pliar.games import spec_of
from p2pliar.referee.open import OpenReferee, SeededChance

Z_95 = 1.959964


@dataclass(frozen=True)
class Share:
    wins: int
    matches: int

    @property
    def share(self):
        return self.wins / self.matches

    @property
    def interval(self):
        """Wilson's score interval at 95%."""
        spread = Z_95**2 / self.matches
        centre = self.share + spread / 2
        margin = sqrt(spread * (self.share * (1 - self.share) + spread / 4))
        return (centre - margin) / (1 + spread), (centre + margin) / (1 + spread)

    def __str__(self):
        low, high = self.interval
        return f"{self.share:.1%} ({low:.1%} to {high:.1%}) of {self.matches}"


@dataclass(frozen=True)
class Result(Share):
    """A draw is no win. Times are the hero's CPU seconds for one decision."""

    draws: int
    worst_decision: float
    mean_decision: float

    def __str__(self):
        draws = f", {self.draws} drawn" if self.draws else ""
        times = f"mean {self.mean_decision * 1000:.1f} ms, worst {self.worst_decision * 1000:.0f} ms"
        return f"{super().__str__()}{draws}; decisions: {times}"


class Timed:
    """A strategy that keeps track of its CPU time."""

    def __init__(self, strategy):
        self.strategy = strategy
        self.decisions, self.total, self.worst = 0, 0.0, 0.0

    def __call__(self, view, moves, random):
        start = process_time()
        move = self.strategy(view, moves, random)
        spent = process_time() - start
        self.decisions += 1
        self.total += spent
        self.worst = max(self.worst, spent)
        return move


def as_strategy(game, player):
    """A player is a bot level or a strategy."""
    return strategy_of(game, player) if isinstance(player, str) else player


def play_match(game, players, options=None, seed=0):
    """One match between the players, by seat. `options` are those that differ from the defaults."""
    spec = spec_of(game)
    strategies = [as_strategy(game, player) for player in players]
    randoms = [Random(f"{seed} seat {seat}") for seat in range(len(players))]
    referee = OpenReferee(spec, len(players), spec.defaults | (options or {}), SeededChance(f"{seed} chance"))
    return referee.play(lambda prompt: decide(strategies[prompt.seat], prompt, randoms[prompt.seat]))


def contest(game, hero, field, *, seats=2, options=None, matches=1000, seed=0):
    """One `hero` among copies of `field`, moving on by one seat each match."""
    timed = Timed(as_strategy(game, hero))
    wins = draws = 0
    for match in range(matches):
        place = match % seats
        players = [timed if seat == place else field for seat in range(seats)]
        winners = play_match(game, players, options, f"{seed} {match}").winners
        wins += place in winners
        draws += not winners
    return Result(wins, matches, draws, timed.worst, timed.total / max(1, timed.decisions))


def seat_shares(game, player, *, seats, options=None, matches=1000, seed=0):
    """Each seat's share when the same player sits in all of them."""
    wins = Counter()
    for match in range(matches):
        wins.update(play_match(game, [player] * seats, options, f"{seed} {match}").winners)
    return [Share(wins[seat], matches) for seat in range(seats)]


@dataclass(frozen=True)
class Figure:
    """One row of a report: `hero` should win at least the share `target`, if there is one."""

    label: str
    field: object
    target: float | None = None
    hero: object = "sharp"
    seats: int = 2
    options: dict | None = None


def report(game, figures, arguments=None):
    """The command line of `python -m tools.bots.GAME`. Returns 1 if a target is missed, else 0."""
    parser = argparse.ArgumentParser(description=f"Measures the strength of the {game} bots.")
    parser.add_argument("--matches", type=int, default=1000, help="for each figure")
    parser.add_argument("--seed", default="0")
    parser.add_argument("--only", default="", help="measure the figures whose label holds this text")
    wanted = parser.parse_args(arguments)
    chosen = [figure for figure in figures if wanted.only in figure.label]
    if wanted.matches < 1 or not chosen:
        parser.error(f"give at least one match and one of: {'; '.join(each.label for each in figures)}")
    missed = False
    for figure in chosen:
        result = contest(
            game,
            figure.hero,
            figure.field,
            seats=figure.seats,
            options=figure.options,
            matches=wanted.matches,
            seed=wanted.seed,
        )
        met = figure.target is None or result.share >= figure.target
        verdict = (
            "" if figure.target is None else f"; target {figure.target:.0%} {'met' if met else 'MISSED'}"
        )
        print(f"{figure.label}: {result}{verdict}", flush=True)
        missed |= not met
    return int(missed)
