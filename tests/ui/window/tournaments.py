"""A tournament's screens, at their emptiest and at their fullest."""

from dataclasses import replace

from p2pliar.client.state import State, TableTerms
from p2pliar.client.tournament_state import Contender, Finish, RoundTable, TournamentFormat, TournamentState
from p2pliar.games import spec_of
from tests.ui.window import staging
from tests.ui.window.staging import FINGERPRINTS, FRIENDS, LONGEST, Visitor

CROWD = (*LONGEST, *(f"{name} {letter}." for letter in "BCD" for name in FRIENDS))[:32]
ARCHIVE = "/home/ada/.local/share/p2pliar/records/2027-01-01-2000-tournament-dice-0123abcd.zip"
WITH_A_FINAL = TournamentFormat(9, 3, final=True)


def tournament_of(names=FRIENDS[:9], phase="playing", seats=3, rounds=3, round=2, **changes):
    played = 0 if phase == "gathering" else round
    scores = [
        tuple((12, 6, 0)[min(2, (3 * n + r * (n % 2)) // len(names))] for r in range(played))
        for n in range(len(names))
    ]
    scores.sort(key=sum, reverse=True)
    rows = tuple(
        Contender(
            f"{n:04x}",
            name,
            FINGERPRINTS[n % 10],
            name,
            me=n == 0 if phase == "gathering" else n == 2,
            place=n + 1,
            played=played,
            points=sum(scores[n]),
            by_round=scores[n],
            whereabouts={5: "away", 8: "left"}.get(n if played else 0, "here"),
            office={0: "organiser", 1: "successor"}.get(n, ""),
            phone=n % 4 == 3,
        )
        for n, name in enumerate(names)
    )
    count = len(names) // seats if played else 0
    tables = (
        RoundTable(n + 1, f"{n:02x}", tuple(names[n::count][:seats]), "playing", mine=n == 2 % count)
        for n in range(count)
    )
    places, points = tuple(range(seats, 0, -1)), tuple(12 * n // (seats - 1) for n in range(seats))
    tables = tuple(
        each
        if phase == "playing" and not each.mine
        else replace(each, stage="finished", places=places, points=points)
        for each in tables
    )
    wanted, terms = TournamentFormat(len(names), rounds), TableTerms(turn_clock=60, full_quorum=True)
    part = "applying" if phase == "gathering" else "entrant"
    state = TournamentState(
        "0", "Friday night", "dice", spec_of("dice").defaults, terms, seats, wanted, phase, part
    )
    return replace(state, round=played, rows=rows, tables=tables, **changes)


def at_tournament(*facts, **changes):
    tournament = tournament_of(*facts, **changes)
    table = staging.table_of([row.name for row in tournament.rows][:10], name=tournament.name)
    return State("tournament", staging.SETTINGS, table=table, tournament=tournament)


def ended(*facts, finish=Finish.COMPLETE, **changes):
    return at_tournament(*facts, phase="over", round=3, finish=finish, archive=ARCHIVE, **changes)


def in_a_match(state):
    return replace(state, tournament=tournament_of())


TOURNAMENT_STATES = {
    "tournament-waiting": lambda: at_tournament(FRIENDS[:6], "gathering", organising=True),
    "tournament-waiting-final": lambda: at_tournament(
        FRIENDS[:6], "gathering", organising=True, format=WITH_A_FINAL
    ),
    "tournament-waiting-alone": lambda: at_tournament(FRIENDS[:1], "gathering", organising=True),
    "tournament-waiting-full": lambda: at_tournament(CROWD, "gathering", organising=True),
    "tournament-playing": at_tournament,
    "tournament-playing-full": lambda: at_tournament(
        CROWD, "playing", 10, 12, 12, part="bye", byes=LONGEST[:2]
    ),
    "tournament-watching": lambda: at_tournament(part="watching"),
    "tournament-break": lambda: at_tournament(FRIENDS[:9], "between", break_ends=1015.0),
    "tournament-over": ended,
    "tournament-over-full": lambda: ended(CROWD),
    "tournament-no-quorum": lambda: ended(finish=Finish.NO_QUORUM),
    "tournament-result": lambda: in_a_match(staging.result_state("dice", FRIENDS[:3])),
    "tournament-table": lambda: in_a_match(staging.match_state("dice", FRIENDS[:3])),
}
TOURNAMENTS = {name: lambda make=make: Visitor(make()) for name, make in TOURNAMENT_STATES.items()} | {
    "tournament-opening": lambda: (
        Visitor(staging.home_state()).click("host/dice").click("setup/tournament").click("tournament/final")
    ),
    "tournament-leaving": lambda: Visitor(at_tournament()).click("leave"),
    "tournament-glance": lambda: Visitor(TOURNAMENT_STATES["tournament-table"]()).click("standings"),
}
