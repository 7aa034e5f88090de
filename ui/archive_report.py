"""The audit of a tournament's archive, worded for people and as JSON."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict

from p2pliar.audit import Report, Verdict
from p2pliar.audit.archive import ArchiveReport
from p2pliar.games import spec_of
from p2pliar.games.values import Json, as_json
from p2pliar.plain_text import distinct_names, harmless
from p2pliar.tournament.scoring import points_at
from p2pliar.tournament.sheet import Round
from ui.audit_report import report_json, report_lines, under_headings
from ui.present.language import _, pgettext, series
from ui.present.reasons import reason_text, verdict_word


def archives_json(archives: Sequence[ArchiveReport]) -> dict[str, Json]:
    """What `audit --json` adds when it is given an archive. `players` are those of the first tournament."""
    each = [_archive_json(archive) for archive in archives]
    return {"players": each[0]["players"], "tournaments": list(each)} if each else {}


def archive_lines(archive: ArchiveReport) -> Iterator[str]:
    """A match is told in full only if it holds proof of cheating."""
    if archive.charter is None:
        yield from report_lines(archive.summary)
        return
    yield from (harmless(str(path)) for path in archive.paths)
    game = _(spec_of(archive.charter.game).title)
    names = distinct_names(row.name for row in archive.standings)
    checked = _("Sheets: {sheets}, with their votes and draws. Records: {records}.")
    sections = {
        _("Verdict"): [f"{verdict_word(archive.verdict)}: {reason_text(archive.why)}"],
        pgettext("a tournament", "Event"): [f"{harmless(archive.title)}, {game}", archive.charter.id.hex()],
        _("Standings"): [
            _("{place:>2}  {points:>3} points  {played:>2} played  key {key}  {name}").format(
                place=row.place, points=row.points, played=row.played, key=row.fingerprint, name=name
            )
            for row, name in zip(archive.standings, names, strict=True)
        ],
        **{
            _("Final") if round.final else _("Round {number}").format(number=number): _tables(archive, round)
            for number, round in enumerate(archive.rounds, 1)
        },
        _("Cheating"): [
            f"{harmless(each.name)} ({each.fingerprint}) {_(each.rule)}" for each in archive.cheats
        ],
        _("Checked"): [checked.format(sheets=archive.sheets, records=len(archive.reports))],
        _("Sealed by"): list(archive.holders),
    }
    yield from under_headings(list(sections.items()))
    for report in archive.reports:
        if report.verdict is Verdict.CHEATING:
            yield from ("", *report_lines(report))


def _tables(archive: ArchiveReport, round: Round) -> list[str]:
    by_match: dict[str | None, Report] = {report.match: report for report in archive.reports}
    lines = []
    for table in round.tables:
        names, result = distinct_names(table.charter.names), table.result
        if result is None:
            lines.append(_("{names}: nobody held a record, so nobody scores").format(names=series(names)))
            continue
        seats = sorted(range(len(names)), key=result.places.__getitem__)
        points = points_at(result)
        line = series([names[seat] if round.final else f"{names[seat]} +{points[seat]}" for seat in seats])
        if not result.finished:
            line = _("{result} (stalled)").format(result=line)
        elif by_match[result.match.hex()].rests_on_minority:
            line = _("{result} (not corroborated)").format(result=line)
        lines.append(line)
    rested = (harmless(row.name) for row in archive.standings if row.entrant in round.byes)
    return lines + [_("{name} had a bye").format(name=name) for name in rested]


def _archive_json(archive: ArchiveReport) -> dict[str, Json]:
    return {
        "verdict": archive.verdict.value,
        "why": archive.why,
        "tournament": archive.charter.id.hex() if archive.charter else None,
        "name": archive.title,
        "game": archive.charter.game if archive.charter else None,
        "files": [str(path) for path in archive.paths],
        "rounds": len(archive.rounds),
        "players": [
            {
                "name": row.name,
                "fingerprint": row.fingerprint,
                "played": row.played,
                "points": row.points,
                "place": row.place,
            }
            for row in archive.standings
        ],
        "findings": [as_json(asdict(each)) for each in archive.cheats],
        "sealed_by": list(archive.holders),
        "reports": [report_json(each) for each in archive.reports],
    }
