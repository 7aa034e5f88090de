"""What the benchmark does in each window. A trial is a generator that the event loop steps."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Generator
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

import psutil

from p2pliar.client.state import Setup
from p2pliar.desktop.client import DesktopClient
from p2pliar.desktop.config import Config
from ui.window import Unavailable
from ui.window.system.opening import open_window

if TYPE_CHECKING:
    from ui.window.app import App

Trial: TypeAlias = Generator[float, None, list[float]]
"""Yields seconds to sleep, and returns its figures."""

_PULSE = 0.005
_IDLE_SECONDS = 5
_REMATCHES = 20


def _until(done: Callable[[], object], pause: float = 0.05) -> Generator[float, None, None]:
    while not done():
        yield pause


def _home(app: "App", folder: Path, launched: float) -> Trial:
    # A frame is composed and shown in one turn of the loop, so by the next it is on screen.
    yield from _until(lambda: app.elements, _PULSE)
    launch = time.time() - launched
    yield 2
    wall, used = time.monotonic(), time.process_time()
    yield _IDLE_SECONDS
    return [launch, 100 * (time.process_time() - used) / (time.monotonic() - wall)]


def _deal(app: "App", folder: Path, launched: float) -> Trial:
    """The longest that the event loop was kept from running, from the lobby to the first question."""
    client = app.context.client
    client.host(Setup("lair", 8))
    yield from _until(lambda: client.state.table and client.state.table.invite)
    with ExitStack() as guests:
        for number in range(7):
            guest = guests.enter_context(_guest(client, folder / f"guest{number}"))
            guests.callback(guest.kill)
        yield from _until(lambda: client.state.lobby and all(client.state.lobby.seats))
        yield 1
        if lobby := client.state.lobby:
            client.set_ready(True, lobby.revision)
        longest = 0.0
        while not (app.play and app.play.asked):
            before = time.monotonic()
            yield _PULSE
            longest = max(longest, time.monotonic() - before - _PULSE)
    return [1000 * longest]


def _guest(client: DesktopClient, folder: Path) -> "subprocess.Popen[bytes]":
    invite = client.state.table.invite if client.state.table else ""
    command = [sys.executable, "-P", "-m", "ui.cli", "join", invite, "--play", "bot", "--name", folder.name]
    command += ["--data-dir", str(folder), "--bind", "127.0.0.1", "--port", "0", "--no-mdns"]
    guest = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    if sys.platform != "win32":
        # Guests stand for other computers, so they get only the time that this one leaves.
        os.setpriority(os.PRIO_PROCESS, guest.pid, 19)
    return guest


def _rematches(app: "App", folder: Path, launched: float) -> Trial:
    client = app.context.client
    client.change_settings(bot_pause_ms=0)
    client.play_bots(Setup("lair", 4))
    played: set[str] = set()

    def revealed() -> bool:
        match = app.play.match if app.play and app.play.over else None
        return bool(match and match.id not in played and match.result and match.result.opened)

    while True:
        yield from _until(revealed)
        yield 0.4
        played.add(app.play.match.id if app.play else "")
        if len(played) > _REMATCHES:
            return [_peak_memory() / 1e6]
        client.rematch()


def _peak_memory() -> int:
    if sys.platform == "win32":
        return psutil.Process().memory_info().peak_wset
    if sys.platform == "linux":
        return 1024 * int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0])
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss


def _run(name: str, folder: Path, launched: float) -> None:
    autoplay = "casual" if name == "rematches" else None
    # Not translated: a player's name.
    config = Config(folder / "own", "Bench", "127.0.0.1", 0, mdns=False, autoplay=autoplay)
    with DesktopClient(config) as client:
        client.change_settings(tutorials_seen=("lair",))
        window = open_window()

        import pyglet

        from ui.window.app import App
        from ui.window.system.shell import Shell

        app = App(client)
        trial = {"home": _home, "deal": _deal, "rematches": _rematches}[name](app, folder, launched)

        def step(_: float) -> None:
            try:
                pyglet.clock.schedule_once(step, next(trial))
            except StopIteration as stop:
                print(*stop.value)
                pyglet.app.exit()

        pyglet.clock.schedule_once(step, 0)
        try:
            Shell(window, app).attend(client)
        finally:
            trial.close()


if __name__ == "__main__":
    try:
        _run(sys.argv[1], Path(sys.argv[2]), float(sys.argv[3]))
    except Unavailable as reason:
        sys.exit(str(reason))
