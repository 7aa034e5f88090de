"""Measures bots against each other on the open referee, for any game."""

import argparse
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt
from random import Random
from time import process_time
from typing import Any, TypeAlias

from p2pliar.bots import Strategy, decide, strategy_of
from p2pliar.games import spec_of
from p2pliar.games.values import End, Move, Options
from p2pliar.referee.open import OpenReferee, SeededChance

Z_95 = 1.959964
Player: TypeAlias = str | Strategy
"""A bot level or a strategy."""


class Adjourned(Exception):
    """The hero breaks off a match that has stalled, and is given this chance of the win."""

    def __init__(self, chance: float) -> None:
        self.chance = chance


@dataclass(frozen=True)
class Share:
    wins: int
    matches: int

    @property
    def share(self) -> float:
        return self.wins / self.matches

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's score interval at 95%."""
        spread = Z_95**2 / self.matches
        centre = self.share + spread / 2
        margin = sqrt(spread * (self.share * (1 - self.share) + spread / 4))
        return (centre - margin) / (1 + spread), (centre + margin) / (1 + spread)

    def __str__(self) -> str:
        low, high = self.interval
        return f"{self.share:.1%} ({low:.1%} to {high:.1%}) of {self.matches}"


@dataclass(frozen=True)
class Result(Share):
    """A draw is no win. Times are the hero's CPU seconds for one decision, or 0 if it was not timed."""

    draws: int
    adjourned: int
    worst_decision: float
    mean_decision: float

    def __str__(self) -> str:
        draws = f", {self.draws} drawn" if self.draws else ""
        adjourned = f", {self.adjourned} adjourned" if self.adjourned else ""
        return f"{super().__str__()}{draws}{adjourned}"

    @property
    def times(self) -> str:
        return (
            f"decisions: mean {self.mean_decision * 1000:.1f} ms, worst {self.worst_decision * 1000:.0f} ms"
        )


class Timed:
    """A strategy that keeps track of its CPU time."""

    def __init__(self, strategy: Strategy) -> None:
        self.strategy = strategy
        self.decisions, self.total, self.worst = 0, 0.0, 0.0

    def __call__(self, view: Any, moves: Sequence[Any], random: Random) -> Move:
        start = process_time()
        move = self.strategy(view, moves, random)
        spent = process_time() - start
        self.decisions += 1
        self.total += spent
        self.worst = max(self.worst, spent)
        return move


def as_strategy(game: str, player: Player) -> Strategy:
    return strategy_of(game, player) if isinstance(player, str) else player


def play_match(
    game: str, players: Sequence[Player], options: Options | None = None, seed: int | str = 0
) -> End:
    """One match between the players, by seat. `options` are those that differ from the defaults."""
    spec = spec_of(game)
    strategies = [as_strategy(game, player) for player in players]
    randoms = [Random(f"{seed} seat {seat}") for seat in range(len(players))]
    referee = OpenReferee(
        spec, len(players), {**spec.defaults, **(options or {})}, SeededChance(f"{seed} chance")
    )
    return referee.play(lambda prompt: decide(strategies[prompt.seat], prompt, randoms[prompt.seat]))


def contest(
    game: str,
    hero: Player,
    field: Player,
    *,
    seats: int = 2,
    options: Options | None = None,
    matches: int = 1000,
    seed: int | str = 0,
    timed: bool = False,
) -> Result:
    """One `hero` among copies of `field`, moving on by one seat each match."""
    clock = Timed(as_strategy(game, hero))
    hero = clock if timed else hero
    wins = draws = adjourned = 0
    for match in range(matches):
        place = match % seats
        players = [hero if seat == place else field for seat in range(seats)]
        try:
            winners = play_match(game, players, options, f"{seed} {match}").winners
        except Adjourned as stalled:
            wins += Random(f"{seed} {match} coin").random() < stalled.chance
            adjourned += 1
            continue
        wins += place in winners
        draws += not winners
    return Result(wins, matches, draws, adjourned, clock.worst, clock.total / max(1, clock.decisions))


def seat_shares(
    game: str,
    player: Player,
    *,
    seats: int,
    options: Options | None = None,
    matches: int = 1000,
    seed: int | str = 0,
) -> list[Share]:
    """Each seat's share when the same player sits in all of them."""
    wins = Counter[int]()
    for match in range(matches):
        wins.update(play_match(game, [player] * seats, options, f"{seed} {match}").winners)
    return [Share(wins[seat], matches) for seat in range(seats)]


@dataclass(frozen=True)
class Figure:
    """One row of a report: `hero` should win at least the share `target`, or at most `ceiling`."""

    label: str
    field: Player
    target: float | None = None
    hero: Player = "sharp"
    seats: int = 2
    options: Options | None = None
    ceiling: float | None = None


def report_parser(description: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--matches", type=int, default=1000, help="for each figure")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--only", default="", help="measure the figures whose label holds this text")
    return parser


def chosen(parser: argparse.ArgumentParser, wanted: argparse.Namespace, labels: Sequence[str]) -> list[str]:
    picked = [label for label in labels if wanted.only in label]
    if wanted.matches < 1 or wanted.seed < 0 or not picked:
        parser.error(f"give at least one match, a seed from 0, and one of: {'; '.join(labels)}")
    return picked


def measure(game: str, figure: Figure, matches: int, seed: int, timed: bool = True) -> bool:
    """Prints the figure, and returns whether it is as it should be."""
    result = contest(
        game,
        figure.hero,
        figure.field,
        seats=figure.seats,
        options=figure.options,
        matches=matches,
        seed=seed,
        timed=timed,
    )
    met = (figure.target or 0) <= result.share <= (figure.ceiling or 1)
    parts = [str(result), result.times] if timed else [str(result)]
    for word, limit in (("at least", figure.target), ("at most", figure.ceiling)):
        if limit is not None:
            parts.append(f"target of {word} {limit:.0%} {'met' if met else 'MISSED'}")
    print(f"{figure.label}: {'; '.join(parts)}", flush=True)
    return met


def report(game: str, figures: Sequence[Figure], arguments: Sequence[str] | None = None) -> int:
    """The command line of `python -m tools.bots.GAME`. Returns 1 if a target is missed, else 0."""
    parser = report_parser(f"Measures the strength of the {game} bots.")
    wanted = parser.parse_args(arguments)
    labels = chosen(parser, wanted, [figure.label for figure in figures])
    met = [measure(game, figure, wanted.matches, wanted.seed) for figure in figures if figure.label in labels]
    return int(not all(met))
