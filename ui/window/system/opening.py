"""Opens a window, or says in one sentence why it cannot."""

import os
import sys
from typing import TYPE_CHECKING

from ui.window import Unavailable

if TYPE_CHECKING:
    from pyglet.window import BaseWindow

SMALLEST = (1024, 640)
_USUAL = (1280, 800)


def open_window(remembered: tuple[int, ...] = ()) -> "BaseWindow":
    if sys.platform not in ("win32", "darwin") and not os.environ.get("DISPLAY"):
        raise Unavailable("No window can open, because there is no display (DISPLAY is not set).")
    import pyglet

    pyglet.options.shadow_window = False
    pyglet.options.debug_gl = False
    # Sizes and mouse positions are then in real pixels on every system.
    pyglet.options.dpi_scaling = "real"
    # What goes wrong in loading a driver depends on the system, and has no common class.
    try:
        screen = pyglet.display.get_display().get_default_screen()
    except Exception:
        name = os.environ.get("DISPLAY", "")
        raise Unavailable(f"No window can open, because the display {name!r} does not answer.") from None
    try:
        from pyglet.window import Window

        wanted = remembered if len(remembered) == 2 else [round(side * screen.get_scale()) for side in _USUAL]
        # macOS alone gives the screen's size, and takes the smallest size, in points.
        unit = screen.get_scale() if sys.platform == "darwin" else 1
        width, height = fitted((wanted[0], wanted[1]), (screen.width, screen.height), unit)
        config = pyglet.gl.Config(double_buffer=True, major_version=3, minor_version=3)  # type: ignore[abstract]
        window: BaseWindow = Window(
            width, height, "p2pliar", resizable=True, visible=False, config=config, vsync=False
        )
    except Exception as error:
        raise Unavailable(
            f"No window can open, because OpenGL 3.3 is missing ({str(error) or type(error).__name__}); "
            "installing or updating the graphics driver should mend that."
        ) from None
    window.set_minimum_size(min(int(width / unit), SMALLEST[0]), min(int(height / unit), SMALLEST[1]))
    return window


def fitted(wanted: tuple[int, int], screen: tuple[int, int], unit: float = 1) -> tuple[int, int]:
    """Leaves room for a title bar and a task bar where it can. `screen` counts in `unit` pixels."""
    width = max(min(SMALLEST[0], screen[0]), min(wanted[0] / unit, screen[0]))
    height = max(min(SMALLEST[1], screen[1]), min(wanted[1] / unit, screen[1] - 90))
    return round(width * unit), round(height * unit)
