"""`p2pliar audit`: check match records and tournament archives offline."""

import json
import os
import sys
import time
from argparse import ArgumentParser, Namespace
from collections.abc import Mapping
from pathlib import Path
from zipfile import is_zipfile

from languages import _, sentences
from p2pliar.audit import LaterRecords, Report, Verdict, audit_files
from p2pliar.audit.archive import ArchiveReport, audit_archives, is_archive
from p2pliar.errors import UserError
from p2pliar.games.values import as_json
from p2pliar.plain_text import harmless
from p2pliar.standings.cores import on_all_cores
from p2pliar.standings.files import may_be_an_archive
from ui.archive_report import archive_lines, archives_json
from ui.audit_report import audit_json, gravest, report_lines
from ui.cli.wildcards import expanded
from ui.present.corroboration import Minority
from ui.present.reasons import reason_text, verdict_word
from ui.present.standings import other_files_note

EXIT_CODES = {Verdict.VALID: 0, Verdict.CHEATING: 1, Verdict.DAMAGED: 2, Verdict.INCOMPLETE: 3}
PROGRESS_SECONDS = 2.0


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "records",
        nargs="+",
        metavar="RECORD",
        help=_("a record, a folder of them or a tournament's archive; copies are merged"),
    )
    output = parser.add_mutually_exclusive_group()
    output.add_argument("--json", action="store_true", help=_("print one JSON object"))
    output.add_argument("--events", action="store_true", help=_("print the open-hand event stream"))
    parser.add_argument(
        "--expect",
        action="append",
        default=[],
        metavar="NAME=FINGERPRINT",
        help=_("exit 2 unless that player signed with that key (repeatable)"),
    )
    parser.add_argument(
        "--corroborated",
        action="store_true",
        help=_("exit 3 for a valid result that a minority of the table could have made alone"),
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
    found = sorted(path.glob("[!.]*"))
    records = list(filter(_holds_matches, found))
    if not records:
        raise UserError(
            _("The folder {path} holds no .p2pliar file. Name the records themselves.").format(
                path=harmless(str(path))
            )
        )
    if others := sorted({*found} - {*records}):
        print(other_files_note([str(each) for each in others]), file=sys.stderr)
    return records


def _holds_matches(path: Path) -> bool:
    if path.match("*.p2pliar") or path.match("*-tournament-*.zip"):
        return True
    return path.suffix.lower() == ".zip" and path.is_file() and is_zipfile(path) and may_be_an_archive(path)


def _expectation(text: str) -> tuple[str, str]:
    """A name is cleaned as it was when its player gave it."""
    name, _sign, fingerprint = (part.strip() for part in harmless(text).rpartition("="))
    if not name or not fingerprint:
        raise UserError(
            _("--expect takes NAME=FINGERPRINT, not {text}. An audit lists the fingerprints.").format(
                text=harmless(text)
            )
        )
    return name, fingerprint


def _unmet(report: Report, name: str, fingerprint: str) -> str:
    """Lists who did sign, so that a slip of the hand is not taken for an impostor."""
    signers = ", ".join(f"{each.name}={each.fingerprint}" for each in report.signers if each.signed)
    said = (
        _("Nobody called {name} signed {path} with the key {key}; it was signed by {signers}.")
        if signers
        else _("Nobody called {name} signed {path} with the key {key}; it was signed by nobody.")
    )
    said = said.format(name=name, path=report.paths[0], key=fingerprint, signers=signers)
    advice = _("Compare whole fingerprints with the players before you trust this record.")
    return harmless(sentences(said, advice))


def _print_events(reports: list[Report]) -> None:
    for report in reports:
        for event in report.events:
            print(json.dumps(as_json(event)))
        valid = report.verdict is Verdict.VALID
        if not valid or report.rests_on_minority:
            why = Minority.LABEL.text.lower() if valid else reason_text(report.why)
            said = _("{path}: {verdict}: {why}. Audit it without --events for more.")
            where = harmless(str(report.paths[0]))
            print(said.format(path=where, verdict=verdict_word(report.verdict), why=why), file=sys.stderr)


class _ProgressLines:
    def __init__(self) -> None:
        self._due = time.monotonic() + PROGRESS_SECONDS

    def __call__(self, path: Path, done: int, total: int) -> None:
        if time.monotonic() >= self._due:
            self._due = time.monotonic() + PROGRESS_SECONDS
            reached = f"{done / total:.0%}" if total else f"{done / 1e6:.1f} MB"  # Not translated: a unit.
            print(
                _("Checking {file}: {progress}").format(file=harmless(path.name), progress=reached),
                file=sys.stderr,
                flush=True,
            )
