"""Opens a window, or says in one sentence why it cannot."""

import os
import sys
from typing import TYPE_CHECKING

from languages import _
from ui.window import Unavailable

if TYPE_CHECKING:
    from pyglet.window import BaseWindow

SMALLEST = (1024, 640)
_USUAL = (1280, 800)
_PACKAGES = {'"GL"': "libgl1", '"X11"': "libx11-6", '"Xrender"': "libxrender1", '"Xext"': "libxext6"}


def open_window(remembered: tuple[int, ...] = ()) -> "BaseWindow":
    if sys.platform not in ("win32", "darwin") and not os.environ.get("DISPLAY"):
        if os.environ.get("WAYLAND_DISPLAY"):
            raise Unavailable(
                _("No window can open, because this Wayland desktop has no X11. Install Xwayland.")
            )
        raise Unavailable(_("No window can open, because there is no display (DISPLAY is not set)."))
    try:
        return _open(remembered, sys.platform)
    except Unavailable:
        raise
    except Exception as error:  # What goes wrong depends on the system and its driver.
        raise Unavailable(_cause(error)) from None


def _open(remembered: tuple[int, ...], system: str) -> "BaseWindow":
    import pyglet

    from ui.window.system import workarounds

    workarounds.set_options(system)
    window_class = workarounds.window_class(system)
    screen = pyglet.display.get_display().get_default_screen()
    wanted = remembered if len(remembered) == 2 else [round(side * screen.get_scale()) for side in _USUAL]
    # macOS alone measures screens and windows in points.
    unit = screen.get_scale() if system == "darwin" else 1
    width, height = fitted((wanted[0], wanted[1]), (screen.width, screen.height), unit)
    config = pyglet.gl.Config(double_buffer=True, major_version=3, minor_version=3)  # type: ignore[abstract]
    window: BaseWindow = window_class(
        width, height, "p2pliar", resizable=True, visible=False, config=config, vsync=False
    )
    window.set_minimum_size(min(width, SMALLEST[0]), min(height, SMALLEST[1]))
    return window


def _cause(error: Exception) -> str:
    """By the name of the error's class, since the modules that hold those classes may be what failed."""
    kind, said = type(error).__name__, " ".join(str(error).split()).rstrip(".")
    if kind == "NoSuchDisplayException":
        words = _("No window can open, because the display does not answer (DISPLAY is {display}).")
        return words.format(display=repr(os.environ.get("DISPLAY")))
    if isinstance(error, ImportError):
        if package := next((name for library, name in _PACKAGES.items() if library in said), None):
            words = _("No window can open, because a library of the system is missing. Install {package}.")
            return words.format(package=package)
        words = _(
            "No window can open, because a part of p2pliar does not load ({cause}). Install p2pliar again."
        )
        return words.format(cause=said)
    if kind == "NoSuchConfigException" or type(error).__module__.startswith("pyglet.gl"):
        words = _(
            "No window can open, because OpenGL 3.3 is missing ({cause}). "
            "Install or update the graphics driver."
        )
        return words.format(cause=said or kind)
    words = _("No window can open, because of an unforeseen fault ({cause}). Please report it.")
    return words.format(cause=f"{kind}: {said}")


def fitted(wanted: tuple[int, int], screen: tuple[int, int], unit: float = 1) -> tuple[int, int]:
    """Leaves room for a title bar and a task bar where it can. All but `wanted` count in `unit` pixels."""
    width = max(min(SMALLEST[0], screen[0]), min(wanted[0] / unit, screen[0]))
    height = max(min(SMALLEST[1], screen[1]), min(wanted[1] / unit, screen[1] - 90))
    return round(width), round(height)
