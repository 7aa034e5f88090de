"""Runs records through the same `Match` that live peers use, and merges the copies of each match."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeAlias

from crypto.signing import fingerprint
from p2pliar.audit.report import DropOut, Report, Signer, Verdict
from p2pliar.errors import UserError
from p2pliar.games.values import End, Event, Moment, is_abandoned
from p2pliar.log.corroboration import voters_against
from p2pliar.log.match import Match
from p2pliar.log.record import Damaged, Record, read_record
from p2pliar.plain_text import harmless
from p2pliar.protocol.charter import Charter

Progress: TypeAlias = Callable[[Path, int, int], None]
"""Told the file, how many of its entries are checked, and how many it has."""


@dataclass(frozen=True)
class Replay:
    charter: Charter
    moments: tuple[Moment, ...]
    report: Report


@dataclass
class _Copies:
    """The sound copies of one match, merged into the first."""

    match: Match
    paths: list[Path] = field(default_factory=list)
    recorders: list[bytes] = field(default_factory=list)
    results: set[End] = field(default_factory=set)

    def add(self, path: Path, record: Record, own: Match) -> None:
        self.paths.append(path)
        if record.sealed:
            self.recorders.append(record.recorder)
        if own.end is not None:
            self.results.add(own.end)
        if own is not self.match:
            for entry in record.entries:
                self.match.receive(entry)


def audit_files(
    paths: Iterable[Path | str], progress: Progress | None = None, with_events: bool = False
) -> list[Report]:
    """One report for each match and one for each damaged file. A missing file raises `UserError`."""
    files = list(dict.fromkeys(map(Path, paths)))
    reports: list[Report] = []
    for group in _grouped(files, reports):
        copies: _Copies | None = None
        for path, held in group:
            try:
                record, match = _checked(path, progress, held)
            except Damaged as damage:
                reports.append(Report((path,), Verdict.DAMAGED, str(damage)))
                continue
            copies = copies or _Copies(match)
            copies.add(path, record, match)
        if copies is not None:
            reports.append(_report(copies, _events(copies.match) if with_events else ()))
    return sorted(reports, key=lambda report: files.index(report.paths[0]))


def replay_of(path: Path | str, progress: Progress | None = None) -> Replay:
    try:
        record, match = _checked(Path(path), progress)
    except Damaged as damage:
        raise UserError(
            f"{harmless(str(path))} cannot be replayed: {damage}. Ask for another copy."
        ) from None
    copies = _Copies(match)
    copies.add(Path(path), record, match)
    return Replay(record.charter, tuple(match.opened()), _report(copies, ()))


def _read(path: Path) -> Record:
    try:
        with path.open("rb") as stream:
            return read_record(stream)
    except OSError as error:
        cause = error.strerror or "it cannot be opened"
        raise UserError(
            f"Cannot read {harmless(str(path))}: {cause}. Check the path of the record."
        ) from None


def _grouped(files: Sequence[Path], reports: list[Report]) -> Iterable[Sequence[tuple[Path, Record | None]]]:
    """Sorts the files by match first, so that only one match at a time is held in memory."""
    if len(files) == 1:
        return [[(files[0], None)]]
    groups: dict[bytes, list[tuple[Path, Record | None]]] = {}
    for path in files:
        try:
            record = _read(path)
        except Damaged as damage:
            reports.append(Report((path,), Verdict.DAMAGED, str(damage)))
        else:
            # A pipe cannot be read a second time.
            groups.setdefault(record.charter.match_id, []).append((path, None if path.is_file() else record))
    return groups.values()


def _checked(path: Path, progress: Progress | None, held: Record | None = None) -> tuple[Record, Match]:
    """A record holds just what its recorder kept, in order, so every entry must be kept again at once."""
    record = held or _read(path)
    match = Match(record.charter)
    for count, entry in enumerate(record.entries, start=1):
        match.receive(entry)
        if len(match.entries) != count:
            raise Damaged(f"its entry number {count} is unsigned, repeated, or out of place")
        if progress is not None:
            progress(path, count, len(record.entries))
    return record, match


def _events(match: Match) -> tuple[Event, ...]:
    events = tuple(moment.event for moment in match.opened(with_views=False) if moment.event.streamed)
    return events if match.end is not None else (*events, End((), Verdict.INCOMPLETE.value))


def _verdict(copies: _Copies) -> tuple[Verdict, str]:
    end = copies.match.end
    if copies.match.grounds.findings:
        return Verdict.CHEATING, "it holds signed proof of cheating"
    if len(copies.results) > 1:
        return Verdict.INCOMPLETE, "the copies end in different results"
    if end is None:
        return Verdict.INCOMPLETE, "it stops before a result: the match was cut short or abandoned"
    if is_abandoned(end.why):
        return Verdict.INCOMPLETE, end.why
    if not copies.recorders:
        return Verdict.INCOMPLETE, "it has a result, but was cut short before its seal"
    return Verdict.VALID, end.why


def _report(copies: _Copies, events: tuple[Event, ...]) -> Report:
    match, (verdict, why) = copies.match, _verdict(copies)
    charter, status = match.charter, match.status
    cheaters = tuple(sorted(seat for finding in status.findings for seat in charter.seats_of(finding.peer)))
    agreed = status.end if len(copies.results) <= 1 else None
    first = match.chain.position(charter.match_id)
    return Report(
        paths=tuple(copies.paths),
        verdict=verdict,
        why=why,
        match=charter.match_id.hex(),
        winners=agreed.winners if agreed else (),
        cheaters=cheaters,
        charter=charter,
        signers=tuple(
            Signer(
                member.name, member.key, charter.seats_of(peer), first is not None and peer in first.signers
            )
            for peer, member in enumerate(charter.members)
        ),
        recorders=tuple(map(fingerprint, copies.recorders)),
        findings=status.findings,
        drop_outs=tuple(
            DropOut(leaver.peer, leaver.why, voters_against(match, leaver))
            for leaver in status.departed
            if leaver.why != "out"
        ),
        signatures=status.checked,
        checked=tuple((task.value, count) for task, count in match.chain.tally().items()),
        events=events,
    )
