"""`p2pliar doctor`: why a table cannot be found or reached, or the window cannot open."""

import argparse
import json
import shutil
import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import get_args

from languages import ENGLISH, NC_, _, current, series
from languages.lines import in_columns, width_of
from languages.loading import speaking
from p2pliar.doctor import Diagnosis, aside, examine, write_report
from p2pliar.doctor.findings import Status, Topic
from ui.cli.doctor_window import check_letters, probe_display

_LABELS = {
    "ok": NC_("doctor", "ok"),
    "note": NC_("doctor", "note"),
    "trouble": NC_("doctor", "trouble"),
    "version": NC_("doctor", "version"),
    "address": NC_("doctor", "address"),
    "multicast": NC_("doctor", "multicast"),
    "firewall": NC_("doctor", "firewall"),
    "table": NC_("doctor", "table"),
    "display": NC_("doctor", "display"),
    "letters": NC_("doctor", "letters"),
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "where", nargs="*", metavar="WHERE", help=_("a table's name, invite or address to try")
    )
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--json", action="store_true", help=_("print one JSON object"))
    form.add_argument(
        "--report", action="store_true", help=_("print a report to paste, with no secrets in it")
    )
    parser.add_argument("--bind", metavar="ADDRESS", help=_("use this address of this computer only"))
    parser.add_argument("--no-mdns", action="store_true", help=_("do not look for nearby tables"))


def run(arguments: argparse.Namespace) -> int:
    where = " ".join(arguments.where).strip() or None
    if not arguments.json:
        print(_("Checking, which takes a few seconds..."), file=sys.stderr, flush=True)
    # Programs and whoever reads a report get the same words from every computer.
    with speaking(ENGLISH if arguments.json or arguments.report else current()):
        return _examine(arguments, where)


def _examine(arguments: argparse.Namespace, where: str | None) -> int:
    with ThreadPoolExecutor(1) as pool:
        display = pool.submit(probe_display)
        findings = examine(where, bind=arguments.bind, mdns=not arguments.no_mdns)
        findings.append(display.result() if where is None else aside(display.result()))
    if where is None and display.result().status == "ok":
        findings += check_letters()
    troubles = list(dict.fromkeys(finding.check for finding in findings if finding.status == "trouble"))
    if arguments.json:
        checks = [{"check": each.check, "status": each.status, "message": each.message} for each in findings]
        print(json.dumps({"ok": not troubles, "troubles": troubles, "checks": checks}))
    elif arguments.report:
        print(write_report(findings))
    else:
        print(*map(_paragraph, findings), sep="\n")
        topics = series([_(_LABELS[each]) for each in troubles])
        print()
        print(_("Trouble with: {topics}.").format(topics=topics) if troubles else _("No trouble found."))
        print(_("To ask for help, add --report and paste that. It holds no invite, name or address."))
    return 1 if troubles else 0


def _paragraph(finding: Diagnosis) -> str:
    heading = _column(finding.status, get_args(Status)) + _column(finding.check, get_args(Topic))
    width = max(60, shutil.get_terminal_size().columns) if sys.stdout.isatty() else sys.maxsize
    indent = width_of(heading)
    return heading + f"\n{' ' * indent}".join(in_columns(finding.message, width - indent))


def _column(key: str, keys: Sequence[str]) -> str:
    label = _(_LABELS[key])
    return label + " " * (1 + max(width_of(_(_LABELS[each])) for each in keys) - width_of(label))
