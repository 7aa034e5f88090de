"""`python3 run.py download`: builds the stand-alone p2pliar for this system, and packs it in dist/."""

import platform
import shutil
import subprocess
import sys
from importlib import metadata
from pathlib import Path

from tools.download.contents import ROOT
from ui.web.site import phone_page

DIST, WORK = ROOT / "dist", ROOT / "build" / "download"
SYSTEM = {"win32": "windows", "darwin": "macos"}.get(sys.platform, sys.platform)
PATIENCE = 300


def build() -> Path:
    if not phone_page():
        sys.exit("The page for phones was not fetched. Go online, delete .venv, and run this again.")
    shutil.rmtree(WORK, ignore_errors=True)
    command = [sys.executable, "-m", "PyInstaller", "--log-level=WARN", "--workpath", str(WORK)]
    command += ["--distpath", str(WORK / "frozen"), str(Path(__file__).with_name("p2pliar.spec"))]
    if subprocess.call(command, cwd=ROOT):
        sys.exit("The build failed, as PyInstaller says above.")
    folder = DIST / "p2pliar"
    shutil.rmtree(folder, ignore_errors=True)
    if SYSTEM == "macos":
        folder.mkdir(parents=True)
        shutil.move(WORK / "frozen" / "p2pliar.app", folder)
    else:
        DIST.mkdir(exist_ok=True)
        shutil.move(WORK / "frozen" / "p2pliar", folder)
    shutil.move(WORK / "p2pliar" / "licences", folder)
    return folder


def check(folder: Path) -> None:
    """PyInstaller says nothing of a module that it has missed."""
    inside = {"windows": "p2pliar-console.exe", "macos": "p2pliar.app/Contents/MacOS/p2pliar"}
    match = ["host", "dice", "--seats", "2", "--bots", "1", "--play", "bot", "--name", "Check"]
    alone = ["--bind", "127.0.0.1", "--no-mdns", "--port", "0", "--data-dir", str(WORK / "data")]
    cards = ["cards", str(WORK / "deck.pdf"), "--language", "de", "--deck", "de"]
    standings = ["standings", str(WORK / "data" / "records"), "--data-dir", str(WORK / "data")]
    for words in ([*match, *alone], cards, standings):
        command = [str(folder / inside.get(SYSTEM, "p2pliar")), *words]
        if subprocess.call(command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, timeout=PATIENCE):
            sys.exit(f"The download was built, but its `{words[0]}` fails, as it says above.")


def pack(folder: Path) -> Path:
    name = DIST / f"p2pliar-{metadata.version('p2pliar')}-{SYSTEM}-{platform.machine().lower()}"
    if SYSTEM == "macos":
        # Python's zip would lose the app's links, and with them its signature.
        subprocess.run(["ditto", "-c", "-k", "--keepParent", folder, f"{name}.zip"], check=True)
        return Path(f"{name}.zip")
    kind = "zip" if SYSTEM == "windows" else "gztar"
    return Path(shutil.make_archive(str(name), kind, DIST, folder.name))


if __name__ == "__main__":
    if sys.argv[1:]:
        sys.exit(__doc__)
    built = build()
    check(built)
    packed = pack(built)
    print(f"Built {built}, and packed it as {packed.name}: {packed.stat().st_size / 1e6:.1f} MB.")
