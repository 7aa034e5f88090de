"""A private X server, and real windows on it that are worked through xdotool."""

import json
import os
import select
import shutil
import subprocess
import sys
import time
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from PIL import ImageGrab

from p2pliar.storage.documents import save
from tests.ui.window.staging import SETTINGS

ROOT = Path(__file__).parents[3]
LOOPBACK = ("--bind", "127.0.0.1", "--no-mdns", "--port", "0")
PEEPHOLE = (sys.executable, "-m", "tests.ui.window.peephole")
AVAILABLE = bool(shutil.which("Xvfb") and shutil.which("xdotool"))
PATIENCE = 60
UTF8_LOCALE = Path("/usr/lib/locale/C.utf8")
HAS_LOCALES = UTF8_LOCALE.exists() and Path("/usr/share/i18n/locales/de_DE").exists()


def _end(process):
    process.terminate()
    try:
        process.wait(10)
    except subprocess.TimeoutExpired:
        process.kill()
        process.wait()


class Desktop(ExitStack):
    def __init__(self, folder, size=(1024, 640), extra=()):
        super().__init__()
        self.folder = folder
        command = [
            "Xvfb",
            "-displayfd",
            "1",
            "-nolisten",
            "tcp",
            "-noreset",
            "-screen",
            "0",
            f"{size[0]}x{size[1]}x24",
        ]
        server = self.start([*command, *extra], stderr=subprocess.DEVNULL)
        self.name = f":{server.stdout.readline().strip()}"
        self.environment = os.environ | {"DISPLAY": self.name, "LP_NUM_THREADS": "0"}

    def start(self, command, **how):
        process = self.enter_context(
            subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=ROOT, **how)
        )
        self.callback(_end, process)
        return process

    def xdotool(self, *words):
        command = ["xdotool", *map(str, words)]
        return subprocess.run(
            command, env=self.environment, check=True, capture_output=True, text=True, timeout=30
        ).stdout

    def speak(self, name):
        """What is started from now on runs under this locale. X does not know en_NG, and misreads en_IN."""
        folder = self.folder / "locales"
        folder.mkdir(exist_ok=True)
        language, _, encoding = name.partition(".")
        if encoding.startswith("ISO"):
            subprocess.run(["localedef", "-i", language, "-f", encoding, folder / name], check=True)
        elif language.startswith("en_"):
            # Only its name and encoding reach X and Python, and the real one takes seconds to compile.
            (folder / name).symlink_to(UTF8_LOCALE)
        self.environment |= {"LOCPATH": str(folder), "LC_ALL": name}

    def keyboard(self, layout, *options):
        command = ["setxkbmap", "-layout", layout, "-option", "", *options]
        subprocess.run(command, env=self.environment, check=True, timeout=30)

    def offer_to_paste(self, text):
        command = ["xclip", "-quiet", "-selection", "clipboard"]
        owner = self.start(command, stdin=subprocess.PIPE, stderr=subprocess.PIPE, env=self.environment)
        owner.stdin.buffer.write(text.encode())
        owner.stdin.close()
        owner.stderr.readline()
        return owner

    def clipboard(self):
        command = ["xclip", "-o", "-selection", "clipboard"]
        return subprocess.check_output(command, env=self.environment, encoding="utf-8", timeout=30)

    def window(self, name, *words, flags=LOOPBACK, peephole=PEEPHOLE, **settings):
        data = self.folder / name
        data.mkdir(parents=True, exist_ok=True)
        save(
            data / "settings.json",
            replace(SETTINGS, **{"name": name, "bot_pause_ms": 0, "reduced_motion": True} | settings),
        )
        command = [*peephole, *words, *flags, "--data-dir", str(data)]
        return Window(self, self.start(command, stdin=subprocess.PIPE, env=self.environment))

    def bot(self, name, *words):
        flags = (*LOOPBACK, "--play", "bot", "--name", name, "--data-dir", str(self.folder / name))
        return self.start([sys.executable, "-m", "ui.cli", *words, *flags])

    def grab(self):
        return ImageGrab.grab(xdisplay=self.name)


class Window:
    """Pressed by the mouse, or with `by_keyboard` by Tab and Enter."""

    def __init__(self, desktop, process):
        self.desktop = desktop
        self.process = process
        self.by_keyboard = False
        self.moves_made = 0

    def look(self):
        self.process.stdin.write("\n")
        self.process.stdin.flush()
        assert select.select([self.process.stdout], [], [], PATIENCE)[0], "the window does not answer"
        line = self.process.stdout.readline()
        assert line, f"the window closed with {self.process.wait()}"
        return json.loads(line)

    def until(self, wanted):
        deadline = time.monotonic() + PATIENCE
        while not wanted(sight := self.look()):
            assert time.monotonic() < deadline, sight
            time.sleep(0.03)
        return sight

    def press(self, *keys):
        for key in keys:
            self._press(
                key, self.until(lambda sight, key=key: key in sight["controls"] and not sight["guard"])
            )

    def _press(self, key, sight):
        if not self.by_keyboard:
            self.desktop.xdotool("mousemove", *sight["controls"][key]["pixel"], "click", "--delay", 0, 1)
            return
        for _ in range(20):
            if sight["ring"] and sight["focus"] == key:
                self.desktop.xdotool("key", "--delay", 0, "Return")
                return
            self.desktop.xdotool("key", "--delay", 0, *_tabs_towards(key, sight))
            sight = self.look()
        raise AssertionError(f"Tab does not reach {key} from {sight['focus']}")

    def take_turn(self, sight):
        """Presses one control towards a move, preferring those that bring the end nearer."""
        controls = sight["controls"]
        if sight["guard"] or not (sight["asked"] is not None or "lesson/next" in controls):
            return
        moves = [key for key, control in controls.items() if control["move"] and control["pixel"]]
        moves.sort(key=lambda key: {"claim": 0, "call": 0, "fold": 2}.get(controls[key]["move"], 1))
        firsts = [key for key, control in controls.items() if control["first"]]
        if moves and controls[moves[0]]["move"] == "fold":
            moves = []
        key = "confirm/yes" if "confirm/yes" in controls else (moves or firsts[::-1])[0]
        self._press(key, sight)
        self.moves_made += self.look()["asked"] != sight["asked"]


def _tabs_towards(key, sight):
    keys = list(sight["controls"])
    if not sight["ring"] or sight["focus"] not in keys:
        return ["Tab"]
    ahead = (keys.index(key) - keys.index(sight["focus"])) % len(keys)
    return ["Tab"] * ahead if 2 * ahead <= len(keys) else ["shift+Tab"] * (len(keys) - ahead)


def play_out(*windows):
    """Plays until every window shows the result, and returns what each then shows."""
    deadline = time.monotonic() + 3 * PATIENCE
    while True:
        sights = [window.look() for window in windows]
        if all(sight["result"] and sight["result"]["settled"] for sight in sights):
            return sights
        assert time.monotonic() < deadline, sights
        for window, sight in zip(windows, sights, strict=True):
            window.take_turn(sight)
        time.sleep(0.03)
