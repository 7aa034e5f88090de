"""Adds matches up, by key. A pure function of what was gathered."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from openskill.models import PlackettLuce, PlackettLuceRating

from p2pliar.client.season import (
    FoundMatch,
    LeftOut,
    Season,
    SeasonFilter,
    SeasonRow,
    SeatOutcome,
)
from p2pliar.plain_text import distinct_names
from p2pliar.standings.gathering import Gathered
from p2pliar.storage.audited import CitedTable, TournamentOutcome

NIGHT_BETWEEN = 6 * 60 * 60
"""So many seconds without a match part one evening from the next."""
FIRST_RATING = 1000
_RATING_SCALE = 20
_NOT_PLAYED = SeasonRow(0, "", "", 0, 0, 0, (), None, 0, 0, 0, 0)


def season_of(gathered: Gathered, chosen: SeasonFilter) -> Season:
    cited = {table.match: table for each in gathered.tournaments for table in each.tables}
    closed = {each.facts.id for each in gathered.tournaments if each.facts.verdict != "incomplete"}
    matches = _chosen(gathered.matches, chosen)
    allowed: set[LeftOut] = {"", "minority"} if chosen.uncorroborated else {""}
    # One key can make any number of matches against its own bots, so they never mix with real ones.
    if not cited and all(match.outcome.obstacle in ("practice", "unfinished") for match in matches):
        allowed.add("practice")
    counted: dict[str, FoundMatch] = {}
    left_out: list[tuple[FoundMatch, LeftOut]] = []
    for match in matches:
        outcome = match.outcome
        if outcome.id in cited:
            counted[outcome.id] = _as_cited(match, cited[outcome.id])
        elif outcome.tournament in closed:
            left_out.append((match, "uncited"))
        elif outcome.obstacle in allowed:
            counted[outcome.id] = match
        else:
            left_out.append((match, outcome.obstacle))
    season = Season((), tuple(counted.values()), tuple(left_out), tuple(gathered.skipped))
    for each in gathered.tournaments:
        own = [table.match for table in each.tables]
        if counted.keys() == set(own) and (own or not gathered.matches):
            return _as_tournament(replace(season, counted=tuple(counted[match] for match in own)), each)
    among = (
        each.facts for each in gathered.tournaments if any(table.match in counted for table in each.tables)
    )
    return replace(season, players=ranked(rows_of(season.counted)), tournaments=tuple(among))


def _as_cited(match: FoundMatch, table: CitedTable) -> FoundMatch:
    """The sheet gives places even to a table that stalled, so that pulling the plug never pays."""
    alone = table.places.count(1) == 1
    seats = (
        replace(seat, place=place, points=points, won=alone and place == 1)
        for seat, place, points in zip(match.outcome.seats, table.places, table.points, strict=True)
    )
    return replace(match, outcome=replace(match.outcome, seats=tuple(seats)))


def _as_tournament(season: Season, tournament: TournamentOutcome) -> Season:
    """The order and the points are the tournament's own. Its matches add the other columns."""
    rows = {row.fingerprint: row for row in rows_of(season.counted)}
    names = distinct_names(each.signed_name for each in tournament.entrants)
    players = tuple(
        replace(
            rows.get(each.fingerprint, _NOT_PLAYED),
            place=each.place,
            name=name,
            signed_name=each.signed_name,
            fingerprint=each.fingerprint,
            played=each.played,
            points=each.points,
            by_round=tuple(each.by_round),
        )
        for name, each in zip(names, tournament.entrants, strict=True)
    )
    return replace(season, players=players, tournaments=(tournament.facts,), tournament=tournament.facts)


def rows_of(matches: Sequence[FoundMatch]) -> list[SeasonRow]:
    """Not yet ranked. A key goes by its latest name, and of two that look alike the older keeps it."""
    seats: dict[str, list[SeatOutcome]] = {}
    for match in matches:
        for seat in match.outcome.seats:
            if seat.fingerprint:
                seats.setdefault(seat.fingerprint, []).append(seat)
    names = distinct_names(own[-1].name for own in seats.values())
    ratings = _ratings(matches)
    return [
        SeasonRow(
            place=0,
            name=name,
            fingerprint=key,
            played=len(own),
            points=sum(seat.points for seat in own),
            wins=sum(seat.won for seat in own),
            places=_tally(Counter(seat.place for seat in own)),
            rating=ratings.get(key),
            bluffs=sum(seat.bluffs for seat in own),
            catches=sum(seat.catches for seat in own),
            caught=sum(seat.caught for seat in own),
            cheated=sum(seat.cheated for seat in own),
            signed_name=own[-1].signed_name,
        )
        for name, (key, own) in zip(names, seats.items(), strict=True)
    ]


def ranked(rows: Sequence[SeasonRow]) -> tuple[SeasonRow, ...]:
    """The rating depends on the order of the matches, which is not signed, so it breaks no tie."""
    ordered = sorted(rows, key=lambda row: (-row.points, -row.wins, row.fingerprint))
    ranks: dict[tuple[int, int], int] = {}
    return tuple(
        replace(row, place=ranks.setdefault((row.points, row.wins), at)) for at, row in enumerate(ordered, 1)
    )


def _chosen(matches: Sequence[FoundMatch], chosen: SeasonFilter) -> list[FoundMatch]:
    start = len(matches) - 1 if chosen.last_evening else 0
    while start > 0 and matches[start].played_at - matches[start - 1].played_at < NIGHT_BETWEEN:
        start -= 1
    return [
        match
        for match in matches[max(0, start) :]
        if chosen.game in ("", match.outcome.game) and match.played_at >= chosen.since
    ]


def _tally(places: Mapping[int, int]) -> tuple[int, ...]:
    return tuple(places.get(place, 0) for place in range(1, max(places) + 1))


def _ratings(matches: Sequence[FoundMatch]) -> dict[str, int]:
    """Only people are rated, and only against each other."""
    model = PlackettLuce()
    skills: dict[str, PlackettLuceRating] = {}
    for match in matches:
        people = [seat for seat in match.outcome.seats if seat.fingerprint]
        if len(people) > 1:
            before = [[skills.get(seat.fingerprint) or model.rating()] for seat in people]
            after = model.rate(before, ranks=[seat.place for seat in people])
            skills.update((seat.fingerprint, skill) for seat, (skill,) in zip(people, after, strict=True))
    return {key: round(FIRST_RATING + _RATING_SCALE * skill.ordinal()) for key, skill in skills.items()}
