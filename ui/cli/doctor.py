"""`p2pliar doctor`: why a table cannot be found or reached, or the window cannot open."""

import argparse
import json
import re
import shutil
import subprocess
import sys
import textwrap
from concurrent.futures import ThreadPoolExecutor

from p2pliar.doctor import Diagnosis, aside, examine, write_report

_PROBE_SECONDS = 30
_FALLBACK = "You can still play with --play terminal."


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


def probe_display() -> Diagnosis:
    """In a process of its own, because a bad graphics driver can crash or hang whoever loads it."""
    try:
        command = [sys.executable, "-P", "-m", "ui.window.probe"]
        probe = subprocess.run(command, capture_output=True, timeout=_PROBE_SECONDS, stdin=subprocess.DEVNULL)
    except subprocess.TimeoutExpired:
        message = f"The display does not answer. Restart the desktop. {_FALLBACK}"
        return Diagnosis("display", "trouble", message, "no answer")
    said = ["", *probe.stdout.decode(errors="replace").splitlines()][-1]
    if probe.returncode == 0:
        return Diagnosis("display", "ok", f"A window can open, with {said}.", said)
    said = said or "Opening a window crashed. Update the graphics driver, or install p2pliar again."
    # A display's name and a library's own words, which may hold a path, come in quotes or brackets.
    return Diagnosis("display", "trouble", f"{said} {_FALLBACK}", re.split("['\"(]", said)[0].strip())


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
