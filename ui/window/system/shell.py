"""The event loop: input goes to the show, and the window is drawn only when something changed."""

import gc
import sys
import threading
import time
import unicodedata
from collections.abc import Callable
from functools import partial

import pyglet
from pyglet.event import EVENT_HANDLED
from pyglet.window import BaseWindow, mouse

from p2pliar.desktop.client import DesktopClient
from ui.window.app import WindowContent
from ui.window.kit.geometry import Point
from ui.window.paint.app_icon import app_icon
from ui.window.paint.cramped import advice_if_cramped
from ui.window.paint.painter import Painter, Viewport
from ui.window.system import keys, workarounds
from ui.window.system.speaker import Speaker
from ui.window.system.surface import Surface

_FRAME_SECONDS = 1 / 60
_WHEEL_SECONDS = 0.15


class Shell(pyglet.event.EventDispatcher):
    def __init__(self, window: BaseWindow, show: WindowContent) -> None:
        self.window = window
        self.show = show
        self._chosen_size: tuple[int, int] | None = None
        self._opening_size = window.get_framebuffer_size()
        self._painter: Painter | None = None
        self._surface = Surface()
        self._speaker = Speaker()
        self._woken = threading.Event()
        self._stale = True
        self._exposed = True
        self._last_frame = 0.0
        self._last_wheel = 0.0
        self._stroke = keys.Stroke()
        show.desk.clipboard = window

    def attend(self, client: DesktopClient) -> None:
        """Runs, and redraws whenever the client's state changes."""
        unsubscribe = client.subscribe(self.wake)
        try:
            client.browse()
            self.run()
        finally:
            unsubscribe()
        if self._chosen_size:
            client.change_settings(window_size=self._chosen_size)

    def run(self) -> None:
        window = self.window
        self._introduce()
        # A frame lets go of the interpreter hundreds of times, and must get it back quickly from a busy bot.
        sys.setswitchinterval(0.0005)
        # What has been loaded stays, so the collector need not pause to look through it.
        gc.freeze()
        window.push_handlers(self)
        window.set_visible(True)
        self._soon()
        pyglet.clock.schedule_once(self._warm_up, 0.3)
        try:
            pyglet.app.run(workarounds.shortest_sleep())
        finally:
            pyglet.clock.unschedule(self._tick)
            window.close()

    def wake(self) -> None:
        """From any thread. Wakings that pile up while the window is blocked count as one."""
        if not self._woken.is_set():
            self._woken.set()
            pyglet.app.platform_event_loop.post_event(self, "on_wake")

    def frame(self) -> None:
        now, show, window = time.monotonic(), self.show, self.window
        self._last_frame = now
        if self._stale or now >= (show.desk.wake_at or float("inf")):
            self._stale = False
            show.refresh(now)
        if show.finished:
            pyglet.app.exit()
        if window.caption != show.title:
            window.set_caption(show.title)
        window.switch_to()
        size = window.get_framebuffer_size()
        if 0 in size:  # Minimised, on Windows.
            return
        if self._painter is None or self._painter.viewport.size != size:
            self._painter = Painter(size)
            self._surface.resize(size)
            if size != self._opening_size and not window.fullscreen:
                self._chosen_size = size
        elements = (*show.elements, *advice_if_cramped(self._painter.viewport))
        patches = self._painter.paint(elements, None if show.settings.reduced_motion else now)
        for area, image in patches:
            self._surface.patch(area, image)
        if patches or self._exposed:
            self._exposed = False
            self._surface.present()
            window.flip()

    def _introduce(self) -> None:
        """Tells the desktop whose window this is."""
        images = [app_icon(side) for side in (32, 128)]
        self.window.set_icon(
            *(pyglet.image.ImageData(*each.size, "RGBA", each.tobytes(), -4 * each.width) for each in images)
        )
        if hasattr(self.window, "set_wm_class"):
            self.window.set_wm_class("p2pliar")

    def _tick(self, _: float) -> None:
        self.frame()
        desk = self.show.desk
        for sound in () if self.show.settings.muted else dict.fromkeys(desk.sounds[-2:]):
            self._speaker.play(sound)
        desk.sounds.clear()
        if self._painter and self._painter.motion.moving:
            self._schedule(0)
            return
        if self._painter:
            self._painter.prepare(self.show.upcoming)
        if desk.wake_at is not None:
            self._schedule(desk.wake_at)

    def _warm_up(self, _: float) -> None:
        if not self.show.settings.muted:
            self._speaker.warm_up()

    def _schedule(self, at: float) -> None:
        pyglet.clock.unschedule(self._tick)
        delay = max(at, self._last_frame + _FRAME_SECONDS) - time.monotonic()
        pyglet.clock.schedule_once(self._tick, max(0.001, delay))

    def _soon(self) -> None:
        self._stale = True
        self._schedule(0)

    def _input(self, deliver: Callable[[], None]) -> bool:
        """Each input meets the screen that the one before it left, however fast they come."""
        self.show.desk.now = time.monotonic()
        deliver()
        self.show.refresh(time.monotonic())
        self._schedule(0)
        return EVENT_HANDLED

    def _point(self, x: float, y: float) -> Point:
        width, height = self.window.get_framebuffer_size()
        return Viewport((max(1, width), max(1, height))).point((x, height - y))

    def on_wake(self) -> None:
        self._woken.clear()
        self._soon()

    def on_expose(self) -> None:
        self._exposed = True
        self._soon()

    def on_resize(self, *_: int) -> None:
        self.on_expose()

    def on_draw(self) -> None:
        """pyglet draws by itself on M1 Macs, and while the system blocks the loop, as in dragging."""
        if self._painter:
            self._surface.present()

    def on_close(self) -> bool:
        self.show.close()
        if self.show.finished:
            pyglet.app.exit()
        self._soon()
        return EVENT_HANDLED

    def on_mouse_motion(self, x: float, y: float, *_: float) -> None:
        self.show.desk.now = time.monotonic()
        if self.show.steering.move_mouse(self._point(x, y)):
            self._soon()

    def on_mouse_leave(self, *_: float) -> None:
        if self.show.steering.move_mouse(None):
            self._soon()

    def on_mouse_press(self, x: float, y: float, button: int, _: int) -> None:
        if button == mouse.LEFT:
            self._input(partial(self.show.steering.click, self._point(x, y)))

    def on_mouse_scroll(self, x: float, y: float, across: float, up: float) -> None:
        if up and time.monotonic() - self._last_wheel > _WHEEL_SECONDS:
            self._last_wheel = time.monotonic()
            self._input(partial(self.show.press_key, "page-up" if up > 0 else "page-down"))

    def on_key_press(self, symbol: int, modifiers: int) -> bool:
        shortcut = self._stroke.pressed(symbol, modifiers)
        if name := keys.name_of(symbol, modifiers):
            self._input(partial(self.show.press_key, name))
        elif shortcut and not self.show.steering.entry:
            self._input(partial(self.show.type, shortcut))
        return EVENT_HANDLED

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        self._stroke.forget()
        # Not on the press: full screen is a new window, in which a held key would count as pressed again.
        if keys.name_of(symbol, modifiers) == "f11":
            self.window.set_fullscreen(not self.window.fullscreen)
            self._introduce()
            self._painter = None
            self._soon()

    def on_text_motion(self, motion: int) -> None:
        if name := keys.MOTIONS.get(motion):
            self._input(partial(self.show.press_key, name))

    def on_text(self, text: str) -> None:
        if text and unicodedata.category(text[0]) != "Cc":  # Not translated: a category.
            shortcut = self._stroke.typed(text)
            self._input(partial(self.show.type, text if self.show.steering.entry else shortcut or text))


Shell.register_event_type("on_wake")
