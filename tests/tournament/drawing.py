"""Tournaments on paper: the shipped draw and scoring, with results thrown by a seeded die."""

from collections import Counter
from dataclasses import replace
from itertools import combinations
from random import Random

from crypto.hashing import digest, number
from p2pliar.games import spec_of
from p2pliar.protocol.charter import FULL_QUORUM, Setting, Terms
from p2pliar.tournament.charter import VERSION, TournamentCharter
from p2pliar.tournament.draw import draw_round
from p2pliar.tournament.results import TableResult
from p2pliar.tournament.sheet import Entrant, ScoreSheet


def charter_of(game="dice", seats=4, rounds=3, final=False, bots=0, organiser=bytes(32)):
    settings = tuple(Setting(*each) for each in spec_of(game).defaults.items())
    rules = "Paper", game, settings, Terms(turn_clock=60), (FULL_QUORUM,)
    return TournamentCharter(
        VERSION, organiser, bytes(32), *rules, 4, seats, rounds, final, ("casual",) * bots
    )


def on_paper(charter, entrants, seed, phones=()):
    """Each round as it was drawn, with the sheet before it."""
    random = Random(seed)
    people = tuple(Entrant(digest("key", number(n)), f"P{n}", n in phones, ()) for n in range(entrants))
    sheet = ScoreSheet(b"", people, 1)
    for _ in range(charter.last_round):
        round = draw_round(charter, sheet, range(entrants), random.randbytes(32))
        yield sheet, round
        tables = []
        for table in round.tables:
            seats = len(table.charter.seats)
            places = tuple(random.sample(range(1, seats + 1), seats))
            tables.append(replace(table, result=TableResult(table.charter.match_id, places)))
        sheet = replace(sheet, played=(*sheet.played, replace(round, tables=tuple(tables))))


def meetings(rounds):
    return Counter(
        frozenset(two) for round in rounds for table in round.tables for two in combinations(table.players, 2)
    )


def repeats(met, round):
    """A third meeting of one pair counts twice."""
    return sum(met[two] for two in meetings([round]))


def fewest_repeats(met, players, sizes, known):
    """By trying every way to seat them that could beat the `known` count."""
    best = known

    def seat(left, sizes, cost):
        nonlocal best
        if not left:
            best = cost
        for size in set(sizes):
            rest = list(sizes)
            rest.remove(size)
            fill([left[0]], left[1:], [], size, rest, cost)

    def fill(table, candidates, passed, size, sizes, cost):
        if cost < best and len(table) == size:
            seat(passed + candidates, sizes, cost)
        for at, each in enumerate(candidates if cost < best and len(table) < size else ()):
            added = sum(met[frozenset((each, other))] for other in table)
            fill([*table, each], candidates[at + 1 :], passed + candidates[:at], size, sizes, cost + added)

    seat(list(players), list(sizes), 0)
    return best
