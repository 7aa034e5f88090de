"""The window's speed figures, each taken from a real window in a process of its own."""

import subprocess
import sys
import tempfile
import time
from typing import NamedTuple

from languages import N_, _
from p2pliar.errors import UserError

_PATIENCE = 600


class WindowFigure(NamedTuple):
    name: str
    value: float
    unit: str
    target: float
    """The most that the value should be."""


def measure() -> list[WindowFigure]:
    """Needs a display, and raises `UserError` without one. All traffic stays on 127.0.0.1."""
    launch, idle = _trial("home")
    (blocked,) = _trial("deal")
    (memory,) = _trial("rematches")
    return [
        WindowFigure(N_("home screen after launch"), launch, "s", 1.5),
        WindowFigure(N_("idle window"), idle, N_("% of a core"), 3),
        WindowFigure(N_("longest frame in an eight-peer deal"), blocked, "ms", 100),
        WindowFigure(N_("peak memory over twenty rematches"), memory, "MB", 250),
    ]


def _trial(name: str) -> list[float]:
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-P", "-m", "ui.window.trials", name, folder, str(time.time())]
        try:
            done = subprocess.run(command, capture_output=True, text=True, timeout=_PATIENCE, check=False)
        except subprocess.TimeoutExpired:
            raise UserError(
                _("The window's {name} trial did not end. Try it on an idle computer.").format(name=name), 1
            ) from None
    if done.returncode or not done.stdout:
        cause = (done.stderr.strip().splitlines() or [_("Its window was closed. Leave it open.")])[-1]
        raise UserError(_("The window's {name} trial failed. {cause}").format(name=name, cause=cause), 1)
    return [float(word) for word in done.stdout.split()]
