"""`p2pliar doctor`: why a table cannot be found or reached, or the window cannot open."""

import argparse
import json
import shutil
import sys
import textwrap
from concurrent.futures import ThreadPoolExecutor

from p2pliar.doctor import Diagnosis, aside, examine, write_report
from ui.cli.doctor_window import check_letters, probe_display


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("where", nargs="*", metavar="WHERE", help="a table's name, invite or address to try")
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--json", action="store_true", help="print one JSON object")
    form.add_argument("--report", action="store_true", help="print a report to paste, with no secrets in it")
    parser.add_argument("--bind", metavar="ADDRESS", help="use this address of this computer only")
    parser.add_argument("--no-mdns", action="store_true", help="do not look for nearby tables")


def run(arguments: argparse.Namespace) -> int:
    where = " ".join(arguments.where).strip() or None
    if not arguments.json:
        print("Checking, which takes a few seconds...", file=sys.stderr, flush=True)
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
        print(f"\nTrouble with: {', '.join(troubles)}." if troubles else "\nNo trouble found.")
        print("To ask for help, add --report and paste that. It holds no invite, name or address.")
    return 1 if troubles else 0


def _paragraph(finding: Diagnosis) -> str:
    heading = f"{finding.status:<8}{finding.check:<10}"
    return textwrap.fill(
        finding.message,
        max(60, shutil.get_terminal_size().columns) if sys.stdout.isatty() else sys.maxsize,
        initial_indent=heading,
        subsequent_indent=" " * len(heading),
        break_long_words=False,
        break_on_hyphens=False,
    )
