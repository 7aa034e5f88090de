"""`p2pliar doctor`: why a table cannot be found or reached, or the window cannot open."""

import argparse
import json
import shutil
import subprocess
import sys
import textwrap
from concurrent.futures import ThreadPoolExecutor

from p2pliar.doctor import Diagnosis, aside, examine, write_report

# In a process of its own, because a bad graphics driver can crash or hang whoever loads it.
_DISPLAY_PROBE = """
import pyglet
pyglet.options["shadow_window"] = False
print("display", flush=True)
pyglet.display.get_display().get_default_screen()
print("opengl", flush=True)
import pyglet.gl, pyglet.window
config = pyglet.gl.Config(major_version=3, minor_version=3, double_buffer=True)
info = pyglet.window.Window(64, 64, visible=False, config=config).context.get_info()
assert info.have_version(3, 3)
print("OpenGL %d.%d" % info.get_version(), "on", ascii(info.get_renderer())[1:-1])
"""
_PROBE_SECONDS = 30
_FALLBACK = "or play with --play terminal."
_DISPLAY_TROUBLES = {
    "display": f"There is no display to open a window on. Run p2pliar from a desktop, {_FALLBACK}",
    "opengl": f"The display has no working OpenGL 3.3. Install a graphics driver or libgl1, {_FALLBACK}",
    "": f"The pyglet package does not load. Install p2pliar again, {_FALLBACK}",
}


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
    try:
        command = [sys.executable, "-P", "-c", _DISPLAY_PROBE]
        probe = subprocess.run(command, capture_output=True, timeout=_PROBE_SECONDS, stdin=subprocess.DEVNULL)
    except subprocess.TimeoutExpired:
        return Diagnosis(
            "display", "trouble", f"The display does not answer. Restart the desktop, {_FALLBACK}"
        )
    lines = probe.stdout.decode(errors="replace").splitlines()
    if probe.returncode == 0:
        return Diagnosis("display", "ok", f"A window can open, with {lines[-1]}.")
    reached = ["", *(line for line in lines if line in _DISPLAY_TROUBLES)][-1]
    return Diagnosis("display", "trouble", _DISPLAY_TROUBLES[reached])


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
