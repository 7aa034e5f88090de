"""Runs pyglet's own code for Windows or macOS against an imitation of the system, and prints what happened.

It replaces modules, so it needs a process of its own. With `bare`, our workarounds are left out.
"""

import ctypes
import json
import signal
import sys
from collections import defaultdict
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import MagicMock, patch

import pyglet

from ui.window.system import opening, workarounds

pyglet.options.shadow_window = False
SCREEN = SimpleNamespace(width=1440, height=900, scale=2)


def imitate(*names):
    for name in names:
        folder = Path(pyglet.__file__).parents[1].joinpath(*name.split("."))
        sys.modules[name] = MagicMock(__path__=[str(folder)], __spec__=None)
        parent, _, child = name.rpartition(".")
        setattr(sys.modules.get(parent, MagicMock()), child, sys.modules[name])
    return sys.modules[names[0]]


def heard(window, name):
    events = []
    window._enable_event_queue = False
    window.push_handlers(**{name: lambda *details: events.append(details) or True})
    return events


def windows(bare):
    imitate("pyglet.libs.win32", "pyglet.libs.win32.types", "pyglet.display.win32")
    imitate("pyglet.libs.win32.constants", "pyglet.libs.win32.winkey")
    sys.modules["pyglet.libs.win32.types"].WCHAR = ctypes.c_uint16
    with patch("pyglet.compat_platform", "win32"):
        from pyglet.window import win32
    window = object.__new__(win32.Win32Window if bare else workarounds.window_class("win32"))
    window._view_hwnd, window.close = 1, lambda: None
    texts = heard(window, "on_text")
    for unit in memoryview("é🎲\ud83d!\udfb2𠮷".encode("utf-16-le", "surrogatepass")).cast("H"):
        window._event_char(0, unit, 0)
    with patch.object(win32, "memmove") as move:
        window.set_clipboard_text("🎲🎲 Zoë")
    _, text, size = move.call_args.args
    copied = f"{text}\0".encode("utf-16-le")[:size].decode("utf-16-le", "ignore")
    return {"typed": "|".join(text for (text,) in texts if text), "copied": copied}


class Cocoa:
    """A Retina screen, a window on it in points, and an application that asks before it ends."""

    def __init__(self):
        self.classes, self.methods = defaultdict(MagicMock), defaultdict(dict)
        self.size = self.corner = self.may_end = None
        self.ended = False
        darwin = imitate("pyglet.libs.darwin", "pyglet.libs.darwin.cocoapy", "pyglet.display.cocoa")
        for module in (darwin, darwin.cocoapy):
            module.ObjCClass, module.ObjCSubclass = self.classes.__getitem__, self._subclass
        darwin.cocoapy.NSMakeRect = darwin.cocoapy.NSPoint = lambda *numbers: numbers
        application = self.classes["NSApplication"].sharedApplication()
        application.isRunning.return_value = False
        application.setDelegate_, application.terminate_ = self._set_delegate, self.terminate
        self.classes["PygletWindow"].alloc().initWithContentRect_styleMask_backing_defer_ = self._new_window
        screen = MagicMock(x=0, y=0, width=SCREEN.width, height=SCREEN.height, get_scale=lambda: SCREEN.scale)
        context = screen.get_best_config().create_context()
        context.config.screen = screen
        context._nscontext.view().convertRectToBacking_ = self._in_pixels
        pyglet.display.get_display = lambda: MagicMock(get_default_screen=lambda: screen)

    def _subclass(self, _, name):
        def add(method):
            self.methods[name][method.__name__] = method
            return method

        return SimpleNamespace(method=lambda _: add, classmethod=lambda _: add, rawmethod=lambda _: add)

    def _new_window(self, rect, *_):
        self.size = rect[2:]
        return MagicMock(setFrameOrigin_=lambda corner: setattr(self, "corner", corner))

    def _in_pixels(self, _):
        width, height = (side * SCREEN.scale for side in self.size)
        return SimpleNamespace(size=SimpleNamespace(width=width, height=height))

    def _set_delegate(self, delegate):
        self.may_end = delegate and self.methods["_AppDelegate"].get("applicationShouldTerminate_")

    def terminate(self, _=None):
        self.ended |= not self.may_end or self.may_end(None, None) == 1


def macos(bare):
    system = Cocoa()
    with patch("ctypes.c_void_p"):
        from pyglet.app.cocoa import CocoaPlatformEventLoop
        from pyglet.window import cocoa
    pyglet.app.platform_event_loop, pyglet.app.exit = CocoaPlatformEventLoop(), MagicMock()
    cocoa.CocoaWindow._create_projection = lambda _: None
    if bare:
        pyglet.options.dpi_scaling = "real"
        window = cocoa.CocoaWindow(2560, 1600, visible=False, config=pyglet.gl.Config())
    else:
        window = opening._open((), "darwin")
    seen = {"opened": [*system.corner, *system.size]}
    for name, fullscreen in (("full", True), ("restored", False)):
        window.set_fullscreen(fullscreen)
        seen[name] = system.size
    scrolls, closings = heard(window, "on_mouse_scroll"), heard(window, "on_close")
    system.methods["PygletView"]["scrollWheel_"](MagicMock(_window=window), MagicMock(deltaY=lambda: 1))
    system.terminate()
    signal.raise_signal(signal.SIGTERM)
    window.close = lambda: None
    return seen | {
        "wheel up": scrolls[0][3],
        "ended at once": system.ended,
        "asked to close": len(closings),
        "loop left": pyglet.app.exit.called,
    }


if __name__ == "__main__":
    import pyglet.window.key

    print(json.dumps({"windows": windows, "macos": macos}[sys.argv[1]]("bare" in sys.argv)))
