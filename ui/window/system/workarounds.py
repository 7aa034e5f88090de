"""All that works round faults in pyglet, and the only source that touches its private names.

Versions 2.1.2 to 2.1.19 need all of it. Before allowing a later one, run `tests/ui/window/system`, which
also runs pyglet's own code for Windows and macOS, against imitations of those systems.
"""

import ctypes
import locale
import signal
import sys
import time
from contextlib import suppress
from typing import Any

import pyglet

from languages import _
from ui.window import Unavailable

_CLIPBOARD_PATIENCE = 2.0
_X_ROWS = {10: "1234567890", 24: "qwertyuiop", 38: "asdfghjkl", 52: "zxcvbnm"}
_X_PLACES = {code: ord(name) for start, row in _X_ROWS.items() for code, name in enumerate(row, start)}
_X_BACK_TAB, _X_TAB = 0xFE20, 0xFF09


def set_options(system: str = sys.platform) -> None:
    options: Any = pyglet.options
    options.shadow_window = options.debug_gl = False
    # On macOS "real" mixes pixels with the screen's points. The mouse and the picture are in pixels anyway.
    options.dpi_scaling = "platform" if system == "darwin" else "real"


def window_class(system: str = sys.platform) -> Any:
    return {"win32": _for_windows, "darwin": _for_macos}.get(system, _for_x11)()


def shortest_sleep() -> float | None:
    """The loop that pyglet picks on M1 Macs never sleeps unless it is given a frame rate."""
    return 1 / 60 if type(pyglet.app.event_loop).__name__ == "CocoaAlternateEventLoop" else None


def _measured(text: str, length: int) -> str:
    """pyglet takes the number of characters for the size of the encoded text, and so copies too little."""

    class Measured(str):
        def __len__(self) -> int:
            return length

    return Measured(text)


def _open_input_method(display: Any) -> None:
    """pyglet reads keys as ASCII unless the locale's name says UTF-8, and crashes if X does not know it."""
    from pyglet.libs.x11 import xlib

    language = locale.setlocale(locale.LC_CTYPE).split(".")[0].split("@")[0]
    for name in (f"{language}.UTF-8", "C.UTF-8", "en_US.UTF-8", "C"):
        with suppress(locale.Error):
            locale.setlocale(locale.LC_CTYPE, name)
            if xlib.XSupportsLocale() and xlib.XSetLocaleModifiers(b"@im=none"):
                display._x_im = display._x_im or xlib.XOpenIM(display._display, None, None, None)
            if display._x_im:
                return
    raise Unavailable(
        _("No window can open, because X11's tables of letters are missing. Install libx11-data.")
    )


def _for_x11() -> Any:
    from pyglet.display.xlib import XlibScreen
    from pyglet.libs.x11 import xlib

    _open_input_method(pyglet.display.get_display())
    from pyglet.window import xlib as backend

    def get_dpi(screen: Any) -> float:
        """pyglet fails on an Xft.dpi that is no whole number."""
        for line in (xlib.XResourceManagerString(screen.display._display) or b"").splitlines():
            with suppress(ValueError):
                if line.startswith(b"Xft.dpi:") and 0 < float(line[8:]) < 1000:
                    return float(line[8:])
        return 96

    XlibScreen.get_dpi = get_dpi  # type: ignore[assignment, method-assign]
    base: Any = backend.XlibWindow

    class Window(base):  # type: ignore[misc]
        def _create(self) -> None:
            backend._have_utf8 = True
            super()._create()

        def _recreate(self, changes: list[str]) -> None:
            """Full screen is a new X window, to which pyglet moves neither the keyboard nor the clipboard."""
            copied = self._own_copy()
            xlib.XDestroyIC(self._x_ic)
            self._x_ic: Any = None
            super()._recreate(changes)
            self.on_deactivate()
            if copied is not None:
                self.set_clipboard_text(copied)

        def close(self) -> None:
            """A window that failed half way has no input context, and to free it would be a crash."""
            backend._have_utf8 = bool(self._x_ic)
            super().close()

        def on_deactivate(self) -> None:
            """A key that is let go elsewhere would count as held, and its next press would be dropped."""
            getattr(self, "pressed_keys", set()).clear()

        def _event_text_symbol(self, event: Any) -> tuple[str | None, int | None]:
            """A key with no Latin letter is named by its place, as on Windows and macOS."""
            # Under the pointer, keys come to the inner window, but the input context belongs to the outer.
            event.xkey.window = self._window
            place, found, typed = event.xkey.keycode, xlib.KeySym(), ctypes.create_string_buffer(256)
            xlib.XLookupString(event.xkey, typed, 0, ctypes.byref(found), None)
            if found.value < 128 and chr(found.value).isalpha():
                symbol = ord(chr(found.value).lower())
            else:
                symbol = _X_PLACES.get(place, _X_TAB if found.value == _X_BACK_TAB else found.value)
            if xlib.XFilterEvent(event, self._window) or event.type != xlib.KeyPress:
                return None, symbol
            # One key can type several characters, on which pyglet fails.
            status = ctypes.byref(ctypes.c_int())
            size = xlib.Xutf8LookupString(self._x_ic, event.xkey, typed, len(typed), None, status)
            return typed.value[:size].decode(errors="ignore"), symbol if place else None

        def _own_copy(self) -> str | None:
            if xlib.XGetSelectionOwner(self._x_display, self._clipboard_atom) != self._window:
                self._clipboard_str: str | None = None
            return self._clipboard_str

        def set_clipboard_text(self, text: str) -> None:
            super().set_clipboard_text(_measured(text, len(text.encode())))

        def get_clipboard_text(self) -> str:
            if (copied := self._own_copy()) is not None:
                return copied[:]
            deadline = time.monotonic() + _CLIPBOARD_PATIENCE

            def wait(_: object) -> None:
                if time.monotonic() > deadline:
                    raise TimeoutError
                time.sleep(0.001)

            # pyglet calls this with an empty event until the clipboard's owner answers, if it ever does.
            self.dispatch_platform_event = wait
            try:
                return str(super().get_clipboard_text())
            except (TimeoutError, UnicodeError):
                return ""
            finally:
                del self.dispatch_platform_event

    return Window


def _for_windows() -> Any:
    from pyglet.window import win32

    base: Any = win32.Win32Window

    class Window(base):  # type: ignore[misc]
        _first_half = ""

        def dispatch_event(self, name: str, *details: Any) -> None:
            """An emoji comes as the two halves of its UTF-16, which pyglet passes on one by one."""
            if name == "on_text":
                halves, self._first_half = self._first_half + details[0], ""
                if "\ud800" <= halves[-1] < "\udc00":
                    self._first_half = halves[-1]
                    return
                details = (halves.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "ignore"),)
            super().dispatch_event(name, *details)

        def set_clipboard_text(self, text: str) -> None:
            super().set_clipboard_text(_measured(text, len(text.encode("utf-16-le")) // 2))

    return Window


def _for_macos() -> Any:
    from pyglet.app.cocoa import _AppDelegate_Implementation
    from pyglet.window import cocoa

    base: Any = cocoa.CocoaWindow
    loop: Any = pyglet.app.platform_event_loop

    def applicationShouldTerminate_(*_: object) -> int:
        """Cmd-Q and the Dock's Quit would end the process on the spot. They close the window instead."""
        for window in list(pyglet.app.windows):
            window.dispatch_event("on_close")
        return 0  # NSTerminateCancel

    _AppDelegate_Implementation._AppDelegate.method("Q@")(applicationShouldTerminate_)
    loop.NSApp.setDelegate_(None)  # Cocoa notes what a delegate can do only when it is set.
    loop.NSApp.setDelegate_(loop.appdelegate)
    for number in (signal.SIGINT, signal.SIGTERM):  # pyglet's handlers end the process in the same way.
        signal.signal(number, lambda *_: pyglet.app.exit())

    class Window(base):  # type: ignore[misc]
        def set_fullscreen(self, fullscreen: bool) -> None:
            """pyglet remembers the size in pixels, and restores it as points."""
            if fullscreen:
                self._points = {"width": self._width, "height": self._height}
            super().set_fullscreen(fullscreen, **({} if fullscreen else self._points))

        def dispatch_event(self, name: str, *details: Any) -> None:
            """pyglet turns the wheel's sign round, as if it were a movement of the mouse."""
            if name == "on_mouse_scroll":
                details = (*details[:3], -details[3])
            super().dispatch_event(name, *details)

    return Window
