"""A tournament as front ends see it, drawn again only when it has changed."""

from collections.abc import Mapping
from dataclasses import replace

from crypto.signing import fingerprint
from p2pliar.client.match_view import MatchPainter
from p2pliar.client.party_state import Sidelines
from p2pliar.client.ports import Store
from p2pliar.client.runner import TableRunner
from p2pliar.client.state import MatchState, State
from p2pliar.client.table_view import TablePainter
from p2pliar.client.tournament_state import Contender, Part, Phase, RoundTable, TournamentState
from p2pliar.plain_text import distinct_names, harmless
from p2pliar.table.lobby.plan import table_terms
from p2pliar.table.match.running import RunningMatch
from p2pliar.table.setup import TournamentFormat
from p2pliar.table.table import Table
from p2pliar.table.tournament.round_watch import BREAK
from p2pliar.table.tournament.running import RunningTournament
from p2pliar.tournament.scoring import points_at, standings
from p2pliar.tournament.sheet import Fixture, Round, ScoreSheet


class TournamentPainter(TablePainter):
    """It paints an ordinary table as its parent does."""

    def __init__(self, runner: TableRunner, store: Store) -> None:
        super().__init__(runner, store)
        self._tournament: tuple[object, TournamentState] | None = None
        self._rows: tuple[object, tuple[Contender, ...]] = (None, ())
        self._painters: dict[RunningMatch, MatchPainter] = {}
        self._closed: tuple[MatchState, ...] = ()

    def _paint(self, home: State) -> State:
        state, table = super()._paint(home), self._runner.table
        if table is None or table.tournament is None or state.table is None:
            return state
        running = table.tournament
        source = running.outline, self._runner.archive, table.lobby.me.watching
        if self._tournament is None or self._tournament[0] != source:
            self._tournament = source, self._whole(running, table.lobby.me.key, table.lobby.me.watching)
        return replace(
            state,
            screen="match" if state.match else "tournament",
            lobby=None,
            tournament=self._tournament[1],
            own_matches=self._own_matches(table, running, state.match)
            if table.preferences.unattended
            else (),
        )

    def _own_matches(
        self, table: Table, running: RunningTournament, shown: MatchState | None
    ) -> tuple[MatchState, ...]:
        """Only the first that is not closed, so that a program sees one match after another."""
        for match in running.attendance.played[len(self._closed) :]:
            if match not in self._painters:
                self._painters = {match: MatchPainter(match, self._runner.record_of(match.charter))}
            painted = shown if match is table.matches.current else None
            painted = painted or self._painters[match].paint({}, table.lobby.devices, Sidelines())
            if not (match.over and (match.closed or match.sealed)):
                return *self._closed, replace(painted, result=None)
            self._closed += (painted,)
        return self._closed

    def _whole(self, running: RunningTournament, me: bytes, watching: bool) -> TournamentState:
        charter, ledger, watch, sheet = running.charter, running.ledger, running.watch, running.ledger.sheet
        blank = TournamentState(
            charter.id.hex(),
            harmless(charter.name),
            charter.game,
            charter.options,
            table_terms(charter.terms, 0, full_quorum=True),
            charter.seats,
            TournamentFormat(charter.entrants, charter.rounds, charter.final, charter.bots),
            part=_part(running, me, watching),
            organising=me == charter.organiser,
        )
        if sheet is None:
            return replace(blank, rows=_applicants(running, me))
        names = dict(zip(ledger.names, distinct_names(ledger.names.values()), strict=True))
        over = running.finish is not None and bool(self._runner.archive)
        live = None if over else _so_far(running, sheet)
        shown = live or (sheet.played[-1] if sheet.played else Round(()))
        rounds = (*sheet.played, live) if live else sheet.played
        source = sheet.id, live and [each.result for each in live.tables], watch.here, set(ledger.findings)
        if source != self._rows[0]:
            self._rows = source, _rows(running, sheet, rounds, names, me)
        phase: Phase = "over" if over else "playing" if sheet.playing and watch.over_at is None else "between"
        resting = me in watch.awaited and running.signer.ready_for <= sheet.round and sheet.round > 0
        return replace(
            blank,
            phase=phase,
            round=len(rounds),
            rows=self._rows[1],
            tables=tuple(
                _table(number, each, names, me, over or each.charter.match_id in watch.resting)
                for number, each in enumerate(shown.tables, 1)
            ),
            byes=tuple(names[sheet.entrants[each].key] for each in shown.byes),
            awaited=tuple(names[key] for key in watch.awaited if key != me),
            break_ends=watch.over_at + BREAK + running.asleep if resting and watch.over_at else None,
            quorum_lost=watch.quorum_lost_at is not None and not over,
            finish=running.finish if over else None,
            archive=self._runner.archive if over else "",
            settled=over and running.settled,
        )


def _so_far(running: RunningTournament, sheet: ScoreSheet) -> Round | None:
    """The present round, with the results that this peer has audited."""
    if sheet.playing is None:
        return None
    best = (running.stockroom.best(table.charter.match_id) for table in sheet.tables)
    counted = (
        each if each and (each.finished or each.match in running.watch.resting) else None for each in best
    )
    tables = (replace(table, result=result) for table, result in zip(sheet.tables, counted, strict=True))
    return replace(sheet.playing, tables=tuple(tables))


def _part(running: RunningTournament, me: bytes, watching: bool) -> Part:
    ledger, sheet = running.ledger, running.ledger.sheet
    if me not in ledger.names:
        closed = sheet is not None and sheet.round >= running.charter.rounds
        return "watching" if watching or closed else "applying"
    if sheet is None or me not in sheet.numbers:
        return "admitted"
    number = sheet.numbers[me]
    if me in ledger.leavers:
        return "left"
    if sheet.playing and number in sheet.playing.byes:
        return "bye"
    return "sitting-out" if sheet.playing and sheet.entrants[number].missed else "entrant"


def _applicants(running: RunningTournament, me: bytes) -> tuple[Contender, ...]:
    here = running.watch.here
    applicants, heir = running.door.applicants(here), running.door.heir(here)
    organiser = running.charter.organiser
    names = distinct_names(application.name for _, application in applicants.values())
    return tuple(
        Contender(
            key.hex(),
            name,
            fingerprint(key),
            application.name,
            key == me,
            office="organiser"
            if key == organiser
            else "successor"
            if key == heir and me == organiser
            else "",
            phone=application.phone,
        )
        for name, (key, (_, application)) in zip(names, applicants.items(), strict=True)
    )


def _rows(
    running: RunningTournament,
    sheet: ScoreSheet,
    rounds: tuple[Round, ...],
    names: Mapping[bytes, str],
    me: bytes,
) -> tuple[Contender, ...]:
    cheats = {
        table.charter.members[table.charter.seats[seat].peer].key
        for round in rounds
        for table in round.tables
        for seat in (table.result.cheaters if table.result else ())
    }
    organiser, successor = sheet.doorkeepers
    return tuple(
        Contender(
            row.key.hex(),
            names[row.key],
            fingerprint(row.key),
            row.name,
            row.key == me,
            row.place,
            row.played,
            row.points,
            row.by_round,
            row.final_place,
            "left"
            if sheet.entrants[row.entrant].left
            else "here"
            if row.key in running.watch.here
            else "away",
            "organiser" if row.key == organiser else "successor" if row.key == successor else "",
            sheet.entrants[row.entrant].phone,
            row.key in cheats or row.key in running.ledger.findings,
        )
        for row in standings(sheet.entrants, rounds)
    )


def _table(number: int, table: Fixture, names: Mapping[bytes, str], me: bytes, resting: bool) -> RoundTable:
    charter, result = table.charter, table.result
    keys = [member.key for member in charter.members]
    return RoundTable(
        number,
        charter.match_id.hex(),
        tuple(seat.name if seat.bot else names[keys[seat.peer]] for seat in charter.seats),
        "finished" if result and result.finished else "stalled" if resting else "playing",
        result.places if result else (),
        points_at(result) if result else (),
        next((names[keys[peer]] for peer in charter.witnesses), ""),
        me in keys[: len(table.players)],
    )
