"""`p2pliar audit`: check match records and tournament archives offline."""

import json
import os
import sys
import time
from argparse import ArgumentParser, Namespace
from collections.abc import Mapping
from pathlib import Path

from p2pliar.audit import LaterRecords, Report, Verdict, audit_files
from p2pliar.audit.archive import ArchiveReport, audit_archives, is_archive
from p2pliar.errors import UserError
from p2pliar.games.values import as_json
from p2pliar.plain_text import harmless
from p2pliar.standings.cores import on_all_cores
from ui.archive_report import archive_lines, archives_json
from ui.audit_report import audit_json, gravest, report_lines
from ui.cli.wildcards import expanded
from ui.present.corroboration import Minority

EXIT_CODES = {Verdict.VALID: 0, Verdict.CHEATING: 1, Verdict.DAMAGED: 2, Verdict.INCOMPLETE: 3}
PROGRESS_SECONDS = 2.0


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "records",
        nargs="+",
        metavar="RECORD",
        help="a record, a folder of them or a tournament's archive; copies are merged",
    )
    output = parser.add_mutually_exclusive_group()
    output.add_argument("--json", action="store_true", help="print one JSON object")
    output.add_argument("--events", action="store_true", help="print the open-hand event stream")
    parser.add_argument(
        "--expect",
        action="append",
        default=[],
        metavar="NAME=FINGERPRINT",
        help="exit 2 unless that player signed with that key (repeatable)",
    )
    parser.add_argument(
        "--corroborated",
        action="store_true",
        help="exit 3 for a valid result that a minority of the table could have made alone",
    )


def run(arguments: Namespace) -> int:
    expected = [_expectation(text) for text in arguments.expect]
    paths = [
        path for word in arguments.records for name in expanded(word) for path in _records_at(Path(name))
    ]
    later, progress, zipped = None, _ProgressLines(), list(filter(is_archive, paths))
    archives = audit_archives(zipped, progress, on_all_cores, with_events=arguments.events)
    try:
        reports = audit_files([each for each in paths if each not in zipped], progress, arguments.events)
    except LaterRecords as error:
        if not (error.reports or archives):
            raise
        reports, later = error.reports, error
    _print(arguments, reports, archives, later.refused if later else {})
    reports += [each.summary for each in archives]
    for report in reports:
        for name, fingerprint in expected:
            if report.signers and not report.signed_by(name, fingerprint):
                raise UserError(_unmet(report, name, fingerprint))
    worst = gravest(reports)
    if later:
        # Proof of cheating outranks a file that was not checked, as it does a damaged one.
        raise UserError(str(later), 1 if worst.verdict is Verdict.CHEATING else later.exit_code)
    doubted = arguments.corroborated and worst.verdict is Verdict.VALID and not worst.corroborated
    return EXIT_CODES[Verdict.INCOMPLETE if doubted else worst.verdict]


def _print(
    arguments: Namespace, reports: list[Report], archives: list[ArchiveReport], refused: Mapping[Path, str]
) -> None:
    if arguments.json:
        print(
            json.dumps(
                audit_json([*reports, *(each.summary for each in archives)], refused)
                | archives_json(archives)
            )
        )
    elif arguments.events:
        inside = (report for each in archives for report in each.reports)
        _print_events([*reports, *inside, *(each.summary for each in archives)])
    else:
        print("\n\n".join(map("\n".join, (*map(archive_lines, archives), *map(report_lines, reports)))))


def _records_at(path: Path) -> list[Path]:
    if not os.path.isdir(path):
        return [path]
    # macOS leaves a hidden "._" file beside each one that it copies to a memory stick.
    if records := sorted([*path.glob("[!.]*.p2pliar"), *path.glob("[!.]*-tournament-*.zip")]):
        return records
    raise UserError(f"The folder {harmless(str(path))} holds no .p2pliar file. Name the records themselves.")


def _expectation(text: str) -> tuple[str, str]:
    """A name is cleaned as it was when its player gave it."""
    name, _, fingerprint = (part.strip() for part in harmless(text).rpartition("="))
    if not name or not fingerprint:
        raise UserError(
            f"--expect takes NAME=FINGERPRINT, not {harmless(text)}. An audit lists the fingerprints."
        )
    return name, fingerprint


def _unmet(report: Report, name: str, fingerprint: str) -> str:
    """Lists who did sign, so that a slip of the hand is not taken for an impostor."""
    signers = ", ".join(f"{each.name}={each.fingerprint}" for each in report.signers if each.signed)
    return harmless(
        f"Nobody called {name} signed {report.paths[0]} with the key {fingerprint}; it was signed by "
        f"{signers or 'nobody'}. Compare whole fingerprints with the players before you trust this record."
    )


def _print_events(reports: list[Report]) -> None:
    for report in reports:
        for event in report.events:
            print(json.dumps(as_json(event)))
        valid = report.verdict is Verdict.VALID
        if not valid or report.rests_on_minority:
            where, why = harmless(str(report.paths[0])), Minority.LABEL.text.lower() if valid else report.why
            print(f"{where}: {report.verdict}: {why}. Audit it without --events for more.", file=sys.stderr)


class _ProgressLines:
    def __init__(self) -> None:
        self._due = time.monotonic() + PROGRESS_SECONDS

    def __call__(self, path: Path, done: int, total: int) -> None:
        if time.monotonic() >= self._due:
            self._due = time.monotonic() + PROGRESS_SECONDS
            reached = f"{done / total:.0%}" if total else f"{done / 1e6:.1f} MB"
            print(f"Checking {harmless(path.name)}: {reached}", file=sys.stderr, flush=True)
