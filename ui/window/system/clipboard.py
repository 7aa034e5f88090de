"""The system's clipboard, with a bound on the wait for it."""

import time
from typing import Any

from pyglet.window import BaseWindow

_PATIENCE = 2.0


class SystemClipboard:
    def __init__(self, window: BaseWindow) -> None:
        self._window: Any = window

    def set_clipboard_text(self, text: str) -> None:
        self._window.set_clipboard_text(text)

    def get_clipboard_text(self) -> str:
        deadline = time.monotonic() + _PATIENCE

        def wait(_: object) -> None:
            if time.monotonic() > deadline:
                raise TimeoutError
            time.sleep(0.001)

        # On X11, pyglet calls this with an empty event until the clipboard's owner answers, if it ever does.
        self._window.dispatch_platform_event = wait
        try:
            return str(self._window.get_clipboard_text())
        except (TimeoutError, UnicodeError):
            return ""
        finally:
            del self._window.dispatch_platform_event
