"""Unpacks the Linux download in a Debian root with no Python, where its window plays Dice with a phone.

Make the root with `debootstrap --variant=minbase --include=libgl1,libgl1-mesa-dri,libxrender1 bookworm ROOT`.
It needs Linux, root, Xvfb, xdotool and Chromium. All traffic stays on 127.0.0.1.
"""

import json
import socket
import subprocess
import sys
import tempfile
from argparse import ArgumentParser
from pathlib import Path

from tests.browser.phones import CHROMIUM, Phone, offline_chromium, play
from tests.hosts.network import namespaces_work, wait_for
from tests.released.copies import audit
from tests.ui.window.desktop import AVAILABLE, Desktop

ALONE = ("--bind", "127.0.0.1", "--no-mdns")


def command_inside(root: Path, home: Path, display: str) -> list[str]:
    inside = Path("/", home.relative_to(root))
    enter = ["unshare", "--mount", "sh", "-ec", 'mount -t proc proc "$0/proc"; exec chroot "$0" "$@"']
    bare = ["env", "-i", f"HOME={inside}", f"DISPLAY={display}", "PATH=/usr/bin", "LP_NUM_THREADS=0"]
    return [*enter, str(root), *bare, str(inside / "p2pliar" / "p2pliar")]


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as server:
        return int(server.getsockname()[1])


def is_open(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def try_commands(program: list[str], home: Path) -> None:
    """Those that start the program again, where an installed copy starts Python."""
    said = subprocess.run([*program, "doctor", "--json", *ALONE], stdout=subprocess.PIPE).stdout
    assert {each["check"]: each["status"] for each in json.loads(said)["checks"]}["display"] == "ok", said
    subprocess.run([*program, "launcher"], check=True, stdout=subprocess.DEVNULL)
    assert program[-1] in (home / ".local/share/applications/p2pliar.desktop").read_text("utf-8")


def play_with_a_phone(program: list[str], home: Path, desktop: Desktop, picture: Path) -> None:
    port = free_port()
    table = ["host", "dice", "--seats", "2", "--option", "dice=2", "--name", "Zoë", "--port", str(port)]
    desktop.start([*program, *table, *ALONE, "--play", "window"])
    wait_for(lambda: is_open(port))
    with offline_chromium() as browser:
        phone = Phone(browser, "Bea").join(f"http://127.0.0.1:{port}/")
        phone.sees("phone, via Zoë")
        desktop.xdotool("mousemove", 2, 2, "key", "r")
        # Nothing can look inside a frozen window, so it calls if it may, and else bids.
        play(phone, each=lambda: desktop.xdotool("key", "c", "y", "b", "sleep", 0.5))
        phones = phone.save_record(home)
    desktop.grab().save(picture)
    (windows,) = home.rglob("records/*.p2pliar")
    root = Path(program[program.index("env") - 1])
    report = audit(program, *(Path("/", each.relative_to(root)) for each in (windows, phones)))
    assert (report["verdict"], len(report["sealed_by"]), len(report["winners"])) == ("valid", 2, 1), report
    print(f"The phone made {phone.moves} moves, and both records audit as one valid match.")


def main() -> None:
    parser = ArgumentParser(prog="python -m tools.try_download", description=__doc__)
    parser.add_argument("download", type=Path, help="the packed download")
    parser.add_argument("root", type=Path, help="the Debian root")
    parser.add_argument("picture", type=Path, help="where to save a picture of the window at the end")
    arguments = parser.parse_args()
    root = arguments.root.resolve()
    if not (namespaces_work() and AVAILABLE and CHROMIUM):
        parser.error("run this on Linux, as root, with Xvfb, xdotool and Chromium installed")
    if not (root / "etc" / "debian_version").exists() or any(root.glob("usr/bin/python*")):
        parser.error(f"{root} is not a Debian root without Python. --help says how to make one")
    if not arguments.download.is_file():
        sys.exit(f"{arguments.download} does not exist. Build it with `python3 run.py download`.")
    with tempfile.TemporaryDirectory(dir=root / "tmp") as folder, Desktop(root, (1280, 800)) as desktop:
        home = Path(folder)
        subprocess.run(["tar", "-C", home, "-xf", arguments.download], check=True)
        program = command_inside(root, home, desktop.name)
        try_commands(program, home)
        play_with_a_phone(program, home, desktop, arguments.picture)


if __name__ == "__main__":
    main()
