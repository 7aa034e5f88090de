"""`p2pliar audit`: check match records offline."""

import glob
import json
import os
import sys
import time
from argparse import ArgumentParser, Namespace
from pathlib import Path

from p2pliar.audit import Report, Verdict, audit_files
from p2pliar.errors import UserError
from p2pliar.games.values import as_json
from p2pliar.plain_text import harmless
from ui.audit_report import gravest, report_json, report_lines

EXIT_CODES = {Verdict.VALID: 0, Verdict.CHEATING: 1, Verdict.DAMAGED: 2, Verdict.INCOMPLETE: 3}
PROGRESS_SECONDS = 2.0


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("records", nargs="+", metavar="RECORD", help="copies of one match are merged")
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


def run(arguments: Namespace) -> int:
    expected = [_expectation(text) for text in arguments.expect]
    paths = [path for word in arguments.records for path in _expanded(word)]
    reports = audit_files(paths, _ProgressLines(), with_events=arguments.events)
    if arguments.json:
        print(
            json.dumps(report_json(gravest(reports)) | {"reports": [report_json(each) for each in reports]})
        )
    elif arguments.events:
        _print_events(reports)
    else:
        print("\n\n".join("\n".join(report_lines(report)) for report in reports))
    for report in reports:
        for name, fingerprint in expected:
            if report.charter is not None and not report.signed_by(name, fingerprint):
                raise UserError(_unmet(report, name, fingerprint))
    return EXIT_CODES[gravest(reports).verdict]


def _expanded(word: str) -> list[str]:
    """The shells of Windows leave `*` and `~` to the program."""
    if os.path.lexists(word):
        return [word]
    path = os.path.expanduser(word)
    return sorted(glob.glob(path.replace("[", "[[]"))) or [path]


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
        if report.verdict is not Verdict.VALID:
            where = harmless(str(report.paths[0]))
            print(
                f"{where}: {report.verdict}: {report.why}. Audit it without --events for more.",
                file=sys.stderr,
            )


class _ProgressLines:
    def __init__(self) -> None:
        self._due = time.monotonic() + PROGRESS_SECONDS

    def __call__(self, path: Path, done: int, total: int) -> None:
        if time.monotonic() >= self._due:
            self._due = time.monotonic() + PROGRESS_SECONDS
            print(f"Checking {harmless(path.name)}: {done} of {total} entries", file=sys.stderr, flush=True)
