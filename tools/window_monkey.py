"""`python -m tools.window_monkey [SECONDS [SEED]]`: three real clients at one table, worked at random.

It fails on any error, on any fault that a client reports, and on any screen that breaks the layout rules.
"""

import os
import sys
import tempfile
import time
from collections import Counter
from contextlib import ExitStack
from pathlib import Path
from random import Random

from p2pliar.desktop.client import DesktopClient
from p2pliar.desktop.config import Config
from tests.ui.window.layout import faults
from ui.window.app import App
from ui.window.kit.elements import Control

KEYS = ("tab", "back-tab", "enter", "escape", "left", "right", "up", "down", "page-down", "backspace", "f1")
TEXTS = (*"123456789?nhtrgpsdlfc ", "李明", "🎲", "W" * 70, "\u202e<b>")
ENDINGS = ("leave", "resign", "remove", "give-up")
FAULT = 70


def act(app: App, whim: Random, invites: list[str]) -> None:
    stops = list(app.steering.reach.stops)
    # Typed at the home screen, any text would be dialled.
    if app.context.state.screen == "home" and not app.steering.reach.modal:
        stops = [each for each in stops if each.key not in ("where", "join")]
        if invites and whim.random() < 0.6:
            app.context.client.join(whim.choice(invites), "player" if whim.random() < 0.8 else "witness")
            return
    elif whim.random() < 0.15:
        app.press_key(whim.choice(KEYS)) if whim.random() < 0.5 else app.type(whim.choice(TEXTS))
        return
    if stops:
        point = whim.choices(stops, list(map(eagerness, stops)))[0].rect.centre
        app.steering.move_mouse(point)
        app.steering.click(point)


def eagerness(control: Control) -> float:
    if any(word in control.key for word in ENDINGS):
        return 0.02
    return 8 if control.first or control.key == "ready" or hasattr(control.action, "move") else 1


def main(seconds: int = 120, seed: int = 0) -> int:
    whim, screens, flaws = Random(seed), Counter[str](), Counter[str]()
    with ExitStack() as stack:
        root = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        os.environ["HOME"] = os.environ["USERPROFILE"] = str(root)  # Records are exported there.
        configs = (Config(root / name, name, "127.0.0.1", 0, mdns=False, drop_after=3) for name in "ABC")
        apps = [App(stack.enter_context(DesktopClient(config))) for config in configs]
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline:
            for app in apps:
                app.refresh(time.monotonic())
                state = app.context.state
                assert all(each.exit_code != FAULT for each in state.alerts), state.alerts
                shown = state.match.game if app.play and state.match else state.screen
                screens["replay" if app.replay else shown] += 1
                under_tips = len(app.elements) - len(app.steering.marks())
                flaws.update(faults(app.elements[:under_tips]))
                tables = (each.context.state.table for each in apps)
                act(app, whim, [table.invite for table in tables if table and table.invite])
                if state.settings.bot_pause_ms:
                    app.context.client.change_settings(bot_pause_ms=0)
            time.sleep(0.01)
    print(dict(screens), *flaws, sep="\n")
    return int(bool(flaws))


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
