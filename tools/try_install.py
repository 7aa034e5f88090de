"""Installs the checkout from wheels alone, so with no compiler, and uses each library through the product.

The installed window is opened, takes a name in three scripts, and finishes Poker against an installed bot
that found it by mDNS. It needs Linux, root, iproute2, Xvfb, xdotool and pip's index.
"""

import os
import subprocess
import sys
import tempfile
import tomllib
from argparse import ArgumentParser
from pathlib import Path

from packaging.requirements import Requirement

from tests.hosts.network import Network, namespaces_work
from tests.hosts.party import Party, diagnosis
from tests.released.copies import audit
from tests.ui.window.desktop import AVAILABLE, ROOT, Desktop, play_out

PEEPHOLE = ROOT / "tests" / "ui" / "window" / "peephole.py"


def lowest_versions() -> list[str]:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    needs = [Requirement(line) for line in project["dependencies"]]
    return [
        f"{need.name}=={bound.version}"
        for need in needs
        for bound in need.specifier
        if bound.operator in (">=", "==") and (not need.marker or need.marker.evaluate())
    ]


def install(python: str, folder: Path, pins: list[str]) -> Path:
    subprocess.run([python, "-m", "venv", folder], check=True)
    pip = [str(folder / "bin" / "python"), "-m", "pip", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*pip, "install", "--only-binary", ":all:", str(ROOT), *pins]):
        sys.exit("The install failed, as pip says above.")
    return folder / "bin"


def use(installed: Path, folder: Path) -> None:
    program = installed / "p2pliar"
    subprocess.run([program, "cards", folder / "deck.pdf"], check=True, stdout=subprocess.DEVNULL)
    subprocess.run([installed / "python", "-I", "-c", "import ui.terminal.session"], check=True)
    with Network(folder) as network, Desktop(folder, (1280, 800)) as desktop:
        opener, guest = network.switch().computers(2)
        assert not diagnosis(opener, program=program)
        # -I keeps the checkout off the import path, so the peephole looks at the installed copy.
        peephole = opener.command(installed / "python", "-I", PEEPHOLE)
        window = desktop.window("李 שרה प्रिया", "host", "poker", flags=(), peephole=peephole)
        window.until(lambda sight: sight["invite"])
        bot = Party(network, program).join(guest, "--play", "bot")
        window.until(lambda sight: len(sight["people"]) == 2)
        window.press("ready")
        (sight,) = play_out(window)
        report = audit([program], sight["result"]["record"], bot.expect("end")["record"])
        assert (report["verdict"], len(report["sealed_by"])) == ("valid", 2), report


def main() -> None:
    parser = ArgumentParser(prog="python -m tools.try_install", description=__doc__)
    parser.add_argument("--python", default=sys.executable, help="the Python to install for")
    parser.add_argument("--lowest", action="store_true", help="take the lowest versions that we allow")
    arguments = parser.parse_args()
    if not (namespaces_work() and AVAILABLE):
        sys.exit("Run this on Linux, as root, with iproute2, Xvfb and xdotool installed.")
    # With it, the installed commands could import the checkout instead.
    os.environ.pop("PYTHONPATH", None)
    pins = lowest_versions() if arguments.lowest else []
    with tempfile.TemporaryDirectory() as folder:
        installed = install(arguments.python, Path(folder, "venv"), pins)
        use(installed, Path(folder))
        version = subprocess.check_output([installed / "python", "--version"], text=True).strip()
    print(f"It installs and plays on {version}, with {', '.join(pins) or 'the newest libraries'}.")


if __name__ == "__main__":
    main()
