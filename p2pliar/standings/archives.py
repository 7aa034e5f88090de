"""Audits a tournament's archives, and keeps what standings need of them."""

import hashlib
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path

from crypto.signing import fingerprint
from p2pliar.audit.archive import ArchiveReport, audit_archives
from p2pliar.audit.report import Verdict
from p2pliar.client.season import RecordPlace, SkippedFile, TournamentFacts
from p2pliar.log.record import Damaged, LaterVersion
from p2pliar.plain_text import harmless
from p2pliar.standings.cores import on_all_cores
from p2pliar.standings.files import hashed, may_be_an_archive, read_all
from p2pliar.storage.audited import Audited, CitedTable, EntrantOutcome, TournamentOutcome
from p2pliar.tournament.archive import unpack_archive
from p2pliar.tournament.scoring import points_at


def tournament_in(place: RecordPlace) -> str | SkippedFile:
    """Its id, which only sorts the archives. Nothing is verified yet."""
    if not may_be_an_archive(place.path):
        return SkippedFile(place.path, "other")
    try:
        return unpack_archive(read_all(place)).charter.id.hex()
    except Damaged as damage:
        return SkippedFile(place.path, "bad-archive", str(damage))
    except LaterVersion:
        return SkippedFile(place.path, "newer")


def audit_tournament(
    tournament: str, places: Mapping[str, RecordPlace], tick: Callable[[int, int], None]
) -> Audited | SkippedFile:
    """`places` are by content."""
    contents = {Path(place.path): content for content, place in places.items()}
    reports = audit_archives(contents, lambda _path, done, total: tick(done, total), on_all_cores)
    sound = tuple(_outcome(each, contents) for each in reports if each.verdict is not Verdict.DAMAGED)
    damaged = {contents[each.paths[0]]: each.why for each in reports if each.verdict is Verdict.DAMAGED}
    for content, place in places.items():
        if getattr(hashed(place.path), "content", None) != content:
            return SkippedFile(place.path, "changing")
    return Audited(tournament, tuple(sorted(places)), damaged, None, sound)


def _outcome(report: ArchiveReport, contents: Mapping[Path, str]) -> TournamentOutcome:
    assert report.charter is not None
    finalists = sum(row.final_place is not None for row in report.standings)
    cheats = tuple(f"{harmless(each.name)} ({each.fingerprint})" for each in report.cheats)
    return TournamentOutcome(
        TournamentFacts(
            report.charter.id.hex(),
            harmless(report.title),
            report.verdict.value,
            report.why,
            cheats,
            finalists,
        ),
        tuple(
            EntrantOutcome(row.name, fingerprint(row.key), row.place, row.played, row.points, row.by_round)
            for row in report.standings
        ),
        tuple(_tables(report, contents)),
    )


def _tables(report: ArchiveReport, contents: Mapping[Path, str]) -> Iterator[CitedTable]:
    records = {each.match: each.paths[0] for each in report.reports}
    for result in (table.result for round in report.rounds for table in round.tables if table.result):
        record = records[result.match.hex()]
        content = hashlib.sha256(read_all(RecordPlace(str(record.parent), record.name))).hexdigest()
        yield CitedTable(
            result.match.hex(),
            contents[record.parent],
            record.name,
            content,
            result.places,
            points_at(result),
        )
