"""Audits a tournament's archive: it repeats every vote and every draw, and then every match."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import dataclass, replace
from itertools import permutations
from pathlib import Path
from typing import TypeAlias

from crypto.signing import fingerprint
from languages import N_
from p2pliar.audit.copies import Copies
from p2pliar.audit.files import opened_file, upgrade_sentence
from p2pliar.audit.judge import report_of, rule_on
from p2pliar.audit.report import Report, Signer, Verdict
from p2pliar.errors import UserError
from p2pliar.log.record import Damaged, LaterVersion
from p2pliar.protocol.charter import LATEST_VERSION
from p2pliar.tournament.archive import MAX_ARCHIVE, ZIP_MAGIC, Unpacked, counted_tables, unpack_archive
from p2pliar.tournament.charter import TournamentCharter
from p2pliar.tournament.ledger import SlipLedger
from p2pliar.tournament.results import TableResult, result_of, sealed_record
from p2pliar.tournament.scoring import Placing, standings
from p2pliar.tournament.sheet import Round


@dataclass(frozen=True)
class RecordJob:
    name: Path
    data: bytes
    with_events: bool


@dataclass(frozen=True)
class CheckedRecord:
    report: Report
    result: TableResult | None = None
    """None if it is damaged."""


Check: TypeAlias = Callable[[RecordJob], CheckedRecord]
Spread: TypeAlias = Callable[[Check, Sequence[RecordJob]], AbstractContextManager[Iterator[CheckedRecord]]]
"""`on_one_core`, or something like it that uses several."""
ArchiveProgress: TypeAlias = Callable[[Path, int, int], None]
"""Told the archive, how many of its records are checked, and how many it has."""


@dataclass(frozen=True)
class NamedCheat:
    """Someone whose own slips break a rule. Cheating within a match is in that match's report."""

    name: str
    fingerprint: str
    rule: str


@dataclass(frozen=True)
class ArchiveReport:
    """One tournament, from one or more archives, or one damaged archive, which has nothing but `why`."""

    paths: tuple[Path, ...]
    verdict: Verdict
    why: str
    charter: TournamentCharter | None = None
    reports: tuple[Report, ...] = ()
    """One for each record. Its path is the archive's, followed by its name there."""
    standings: tuple[Placing, ...] = ()
    rounds: tuple[Round, ...] = ()
    """Those that the standings rest on."""
    sheets: int = 0
    cheats: tuple[NamedCheat, ...] = ()
    holders: tuple[str, ...] = ()
    """The fingerprint that sealed each archive."""
    voters: frozenset[bytes] = frozenset()
    """Who has signed a vote. An organiser can put anyone who once applied on a list of its own."""

    @property
    def title(self) -> str:
        return self.charter.name if self.charter else ""

    @property
    def summary(self) -> Report:
        """For weighing it against records. A stalled table does not make a tournament incomplete."""
        sure = self.charter is not None and not any(each.rests_on_minority for each in self.reports)
        signers = tuple(
            Signer(row.name, row.key, (), signed=row.key in self.voters) for row in self.standings
        )
        protocol = LATEST_VERSION if self.charter else None
        return Report(
            self.paths, self.verdict, self.why, signers=signers, corroborated=sure, protocol=protocol
        )


def is_archive(path: Path) -> bool:
    """By its name or its first bytes. A pipe is not looked into, since it can be read only once."""
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as stream:
                return path.suffix.lower() == ".zip" or stream.read(len(ZIP_MAGIC)) == ZIP_MAGIC
    return False


def on_one_core(check: Check, jobs: Sequence[RecordJob]) -> AbstractContextManager[Iterator[CheckedRecord]]:
    return nullcontext(map(check, jobs))


def audit_archive(
    path: Path | str,
    progress: ArchiveProgress | None = None,
    spread: Spread = on_one_core,
    with_events: bool = False,
) -> ArchiveReport:
    """Raises `UserError` for a file that cannot be read, or that is of a later version."""
    return audit_archives([Path(path)], progress, spread, with_events)[0]


def audit_archives(
    paths: Iterable[Path],
    progress: ArchiveProgress | None = None,
    spread: Spread = on_one_core,
    with_events: bool = False,
) -> list[ArchiveReport]:
    """Archives of one tournament are merged, which is how two rival sheets come to light."""
    damaged: list[ArchiveReport] = []
    tournaments: dict[bytes, _Merged] = {}
    known: dict[bytes, CheckedRecord] = {}
    for path in dict.fromkeys(paths):
        try:
            unpacked = _read(path)
            jobs = [
                RecordJob(path / name, data, with_events)
                for name, data in unpacked.records.items()
                if data not in known
            ]
            with spread(check_record, jobs) as checks:
                ledger = _replayed(unpacked)  # The other cores have begun on the records meanwhile.
                cited, records = _cited(unpacked, ledger), {}
                for done, (name, data) in enumerate(unpacked.records.items(), 1):
                    records[data] = known.get(data) or next(checks)
                    _require_result(name, records[data], cited[name])
                    if progress:
                        progress(path, done, len(unpacked.records))
            if unpacked.holder is None:
                raise Damaged(N_("its seal is broken: it was altered, or packed again"))
        except Damaged as damage:
            damaged.append(ArchiveReport((path,), Verdict.DAMAGED, str(damage)))
        else:
            known |= records
            merged = tournaments.setdefault(ledger.councils[0].sheet.id, _Merged(ledger))
            merged.ledger.restore(unpacked.slips)
            merged.holders[path] = fingerprint(unpacked.holder)
            merged.checked |= {cited[name]: known[data].report for name, data in unpacked.records.items()}
    for one, other in permutations(tournaments.values(), 2):
        one.ledger.restore([other.ledger.roll])  # A second roll of the same tournament names its organiser.
    return [each.report() for each in tournaments.values()] + damaged


def check_record(job: RecordJob) -> CheckedRecord:
    try:
        record = sealed_record(job.data)
    except Damaged as damage:
        return CheckedRecord(Report((job.name,), Verdict.DAMAGED, str(damage)))
    copies = Copies(record.charter)
    copies.add(job.name, record)
    if copies.damaged:
        return CheckedRecord(Report((job.name,), Verdict.DAMAGED, copies.damaged[job.name]))
    ruling = rule_on(copies.merge())
    return CheckedRecord(report_of(copies, ruling, job.with_events), result_of(ruling.match))


class _Merged:
    def __init__(self, ledger: SlipLedger) -> None:
        self.ledger = ledger
        self.holders: dict[Path, str] = {}
        self.checked: dict[TableResult, Report] = {}

    def report(self) -> ArchiveReport:
        """The standings go only as far as there is a record behind every result."""
        ledger, sheet = self.ledger, self.ledger.sheet
        assert sheet is not None
        backed = [
            all(each.result in (None, *self.checked) for each in round.tables) for round in sheet.played
        ]
        rounds = sheet.played[: backed.index(False)] if False in backed else sheet.played
        reports = tuple(self.checked[result] for result in sheet.results if result in self.checked)
        cheats = (
            NamedCheat(ledger.names[key], fingerprint(key), rule)
            for key, rule in sorted(ledger.findings.items())
        )
        report = ArchiveReport(
            tuple(self.holders),
            Verdict.VALID,
            N_("complete, and every check holds"),
            ledger.charter,
            reports,
            standings(sheet.entrants, rounds),
            rounds,
            len(ledger.councils),
            tuple(cheats),
            tuple(sorted(set(self.holders.values()))),
            frozenset(ledger.have_voted),
        )
        if ledger.forked:
            why = N_("two rival sheets were voted for, so it stops at the last sheet before them")
            return replace(report, verdict=Verdict.CHEATING, why=why)
        if report.cheats or any(each.verdict is Verdict.CHEATING for each in reports):
            return replace(report, verdict=Verdict.CHEATING, why=N_("it holds signed proof of cheating"))
        if False in backed:
            # Not translated: it enters JSON.
            return replace(
                report, verdict=Verdict.INCOMPLETE, why=f"a record of round {len(rounds) + 1} is missing"
            )
        if not sheet.closed:
            return replace(report, verdict=Verdict.INCOMPLETE, why=N_("it stops before the closing sheet"))
        return report


def _read(path: Path) -> Unpacked:
    with opened_file(path) as stream:
        if path.stat().st_size > MAX_ARCHIVE:
            # Not translated: a technical reason, which enters JSON.
            raise Damaged(f"it is larger than {MAX_ARCHIVE // 2**20} MiB")
        data = stream.read()
    try:
        return unpack_archive(data)
    except LaterVersion as later:
        raise UserError(upgrade_sentence(path, str(later))) from None


def _replayed(unpacked: Unpacked) -> SlipLedger:
    ledger = SlipLedger(unpacked.charter)
    for count, slip in enumerate(unpacked.slips, 1):
        ledger.restore([slip])
        if len(ledger.slips) != count:
            # Not translated: a technical reason, which enters JSON.
            raise Damaged(f"its slip number {count} is unsigned, repeated, or out of place")
    if ledger.sheet is None:
        raise Damaged(N_("it has no list of entrants"))
    return ledger


def _cited(unpacked: Unpacked, ledger: SlipLedger) -> dict[str, TableResult]:
    results = {name: table.result for name, table in counted_tables(ledger.sheet).items() if table.result}
    if not results.keys() >= unpacked.records.keys():
        raise Damaged(N_("it holds a file that no sheet cites"))
    return results


def _require_result(name: str, record: CheckedRecord, cited: TableResult) -> None:
    """The record must be sound, and come to the very result that the sheet gives its table."""
    if record.result is None:
        why = record.report.why
    elif record.result.match != cited.match:
        why = N_("it is of another match")
    elif record.result != cited:
        why = N_("it does not come to the result that the sheet gives")
    else:
        return
    # Not translated: a technical reason, which enters JSON.
    raise Damaged(f"its record {name} is wrong: {why}")
