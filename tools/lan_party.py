"""Installs the checkout afresh, and has three copies find each other by mDNS alone and finish Lair.

Each is in a network namespace of its own. Two are bots, and the third is a real window under Xvfb,
worked by clicks from its home screen on. It needs Linux, root, iproute2, Xvfb, xdotool and pip's index.
"""

import os
import sys
import tempfile
from argparse import ArgumentParser
from pathlib import Path

from tests.hosts.network import Network, namespaces_work
from tests.hosts.party import Party, install_checkout
from tests.released.copies import audit
from tests.ui.window.desktop import AVAILABLE, ROOT, Desktop, play_out

PEEPHOLE = ROOT / "tests" / "ui" / "window" / "peephole.py"
BOT = ("--play", "bot")


def play(folder: Path, screenshot: Path) -> None:
    print("Installing the checkout into a fresh environment.", flush=True)
    installed = install_checkout(folder / "venv")
    with Network(folder) as network, Desktop(folder, (1280, 800)) as desktop:
        opener, guest, at_the_window = network.switch().computers(3)
        party = Party(network, installed / "p2pliar")
        party.host(opener, "lair", 3, "--table", "Den", *BOT)
        party.join(guest, *BOT)
        # -I keeps the checkout off the import path, so the peephole looks at the installed copy.
        peephole = at_the_window.command(installed / "python", "-I", PEEPHOLE)
        window = desktop.window("Ada", flags=(), peephole=peephole)
        window.press("nearby/0/join")
        print("The window has found the table, and sits down.", flush=True)
        # A later arrival would clear the ready mark.
        window.until(lambda sight: len(sight["people"]) == 3)
        window.press("ready")
        (sight,) = play_out(window)
        desktop.grab().save(screenshot)
        party.finish_with_nobody_dropped()

        records = [sight["result"]["record"], *(bot.expect("end")["record"] for bot in party.players)]
        report = audit([installed / "p2pliar"], *records)
        assert (report["verdict"], len(report["sealed_by"])) == ("valid", 3), report
        assert report["winners"] == sight["result"]["winners"], (report, sight)
        assert window.moves_made, "the window was never asked for a move"
    winners = ", ".join(report["names"][seat] for seat in report["winners"])
    print(f"{winners} won, and the window made {window.moves_made} moves by clicks.")
    print(f"The three records audit as valid. The window's last picture is in {screenshot}.")


def main() -> None:
    parser = ArgumentParser(prog="python -m tools.lan_party", description=__doc__)
    parser.add_argument("screenshot", type=Path, metavar="FILE.png", help="where to save the result screen")
    screenshot = parser.parse_args().screenshot
    if screenshot.suffix != ".png" or not screenshot.parent.is_dir():
        parser.error("Name a .png file in a folder that exists.")
    if not (namespaces_work() and AVAILABLE):
        sys.exit("Run this on Linux, as root, with iproute2, Xvfb and xdotool installed.")
    # With it, the installed commands could import the checkout instead.
    os.environ.pop("PYTHONPATH", None)
    with tempfile.TemporaryDirectory() as folder:
        play(Path(folder), screenshot)


if __name__ == "__main__":
    main()
