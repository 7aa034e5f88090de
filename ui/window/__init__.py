"""The window. Importing this package touches neither pyglet nor the display."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from p2pliar.client.settings import Settings
    from p2pliar.client.state import ReplayState
    from p2pliar.desktop.client import DesktopClient


class Unavailable(Exception):
    """A sentence on why no window can open here. Whatever is not in our own words stands in brackets."""


def run(client: "DesktopClient") -> int:
    """Shows the client until the window is closed."""
    from ui.window.system.opening import open_window

    window = open_window(client.state.settings.window_size)

    from ui.window.app import App
    from ui.window.legible import keep_legible
    from ui.window.system.shell import Shell

    app = App(client)
    keep_legible(app.desk)
    Shell(window, app).attend(client)
    return 0


def run_replay(replay: "ReplayState", settings: "Settings") -> int:
    from ui.window.system.opening import open_window

    window = open_window(settings.window_size)

    from ui.window.app import ReplayApp
    from ui.window.legible import keep_legible
    from ui.window.system.shell import Shell

    app = ReplayApp(replay, settings)
    keep_legible(app.desk)
    Shell(window, app).run()
    return 0
