"""Keeps the catalogues in languages/catalogues, and tries the screens in a language."""

import argparse
import os
import subprocess
import sys

from languages import ENGLISH, LANGUAGES
from tools.languages import ROOT, bypasses, catalogues
from ui.cli.language import VARIABLE

_TRANSLATED = [code for code in LANGUAGES if code != ENGLISH]
_LAYOUT_TESTS = {
    "window": ("tests/ui/window/test_layout.py::test_text_stays_in_its_box_and_controls_stay_apart",),
    "scenes": ("tests/ui/window/scenes/test_layout.py",),
    "paper": ("tests/ui/paper/test_scripts.py::test_the_leaflet_fits",),
    "phone": ("tests/browser/long_screens.py",),
}


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m tools.languages", description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    for name, meaning in (
        ("update", "extract and merge the messages"),
        ("check", "list faulty translations"),
    ):
        commands.add_parser(name, help=meaning).add_argument("codes", nargs="*", metavar="CODE")
    commands.add_parser("bypasses", help="list unmarked words").add_argument("paths", nargs="*", default=[""])
    layout = commands.add_parser("layout", help="run the layout tests; further flags go to pytest")
    layout.add_argument("code", choices=LANGUAGES)
    layout.add_argument("--only", choices=_LAYOUT_TESTS)
    given, for_pytest = parser.parse_known_args()
    if given.command == "layout":
        tests = [test for name, each in _LAYOUT_TESTS.items() if given.only in (None, name) for test in each]
        command = [sys.executable, "-m", "pytest", *tests, *for_pytest]
        return subprocess.call(command, cwd=ROOT, env=os.environ | {VARIABLE: given.code})
    parser.parse_args()
    if given.command == "bypasses":
        found = bypasses.everywhere().items()
        return _report(
            [
                f"{name}:{each}"
                for name, faults in found
                if name.startswith(tuple(given.paths))
                for each in faults
            ]
        )
    if unknown := set(given.codes) - set(_TRANSLATED):
        parser.error(f"{min(unknown)} has no catalogue. Add it to LANGUAGES in languages/__init__.py.")
    return _keep(given.codes or _TRANSLATED, update=given.command == "update")


def _keep(codes: list[str], update: bool) -> int:
    messages, faults = catalogues.template(), []
    for code in codes:
        if update:
            catalogues.update(code, messages)
        catalogue = catalogues.read(code)
        gaps = list(catalogues.gaps(catalogue, messages))
        faults += [f"{code}: {each}" for each in (*catalogues.mistakes(catalogue), *(() if update else gaps))]
        print(f"{code}: {len(messages) - len(gaps)} of {len(messages)} messages are translated.")
    return _report(faults)


def _report(faults: list[str]) -> int:
    print(*faults, sep="\n", end="\n" * bool(faults))
    return int(bool(faults))


if __name__ == "__main__":
    sys.exit(main())
