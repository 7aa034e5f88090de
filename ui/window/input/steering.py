"""Hover, focus and presses, the same on every screen."""

from collections.abc import Callable

from ui.window.desk import Desk
from ui.window.input.editing import EDITING_KEYS, Caret
from ui.window.input.reach import DIRECTIONS, Reach, neighbour
from ui.window.kit import theme
from ui.window.kit.actions import Entry, SceneAction
from ui.window.kit.elements import Box, Control, Element, Elements, Text
from ui.window.kit.geometry import STAGE, Point, Rect
from ui.window.paint.typeset import height_of, width_of

_TIP_DELAY = 0.5
_TIP_WIDTH = 340


class Steering:
    def __init__(self, desk: Desk, act: Callable[[SceneAction], None]) -> None:
        self.reach = Reach()
        self.focus: str | None = None
        self.by_keyboard = False
        self._desk = desk
        self._act = act
        self._mouse: Point | None = None
        self._caret = Caret()
        self._focus_beneath: str | None = None
        self._tip_at: float | None = None

    @property
    def hovered(self) -> Control | None:
        return self.reach.at(self._mouse) if self._mouse and not self.by_keyboard else None

    @property
    def pointed(self) -> str | None:
        control = self.reach.named(self.focus) if self.by_keyboard else self.hovered
        return control.key if control else None

    @property
    def entry(self) -> Entry | None:
        """The text field being typed in."""
        control = self.reach.named(self.focus)
        return control.action if control and isinstance(control.action, Entry) else None

    def see(self, elements: Elements) -> None:
        """Takes the new screen, and keeps the focus on something that is there."""
        before, self.reach = self.reach, Reach.of(elements)
        request, self._desk.focus_request = self._desk.focus_request, None
        wanted = self.focus if request is None else request
        if self.reach.modal and not before.modal:
            self._focus_beneath = self.focus
        elif before.modal and not self.reach.modal and request is None:
            wanted = self._focus_beneath
        # It stays on a control that was just disabled, or one press too many would land on another.
        if self.reach.named(wanted) is None:
            wanted = next((stop.key for stop in reversed(self.reach.stops) if stop.first), None)
        self._focus_on(wanted)

    def move_mouse(self, point: Point | None) -> bool:
        """Whether anything now looks different."""
        before = (self.pointed, self.by_keyboard)
        self._mouse, self.by_keyboard = point, self.by_keyboard and point is None
        changed = before != (self.pointed, self.by_keyboard)
        if changed:
            self._tip_at = self._desk.now + _TIP_DELAY
        return changed

    def click(self, point: Point) -> None:
        self.move_mouse(point)
        control = self.reach.at(point)
        self._focus_on(control.key if control else None)
        self._press(control)

    def type(self, text: str) -> None:
        if entry := self.entry:
            self._caret.insert(entry, text)
        elif text == " ":
            self._confirm()
        else:
            self._hotkey(text.lower())

    def press_key(self, key: str) -> None:
        """For keys that type nothing."""
        entry = self.entry
        if entry and key in EDITING_KEYS:
            self._caret.press(entry, key)
        elif entry and key == "paste":
            self._caret.insert(entry, self._desk.pasted())
        elif entry and key == "copy":
            self._desk.copy(entry.text)
        elif entry and key == "enter" and entry.submit:
            entry.submit()
        elif entry and key == "escape" and not self.reach.modal:
            self._focus_on(None)
        elif key == "enter":
            self._confirm()
        elif not self._hotkey(key) and (key in DIRECTIONS or key in ("tab", "back-tab")):
            self._step(key)

    def marks(self) -> Elements:
        """What shows the hover, the focus and a tip."""
        parts: list[Element] = []
        hovered, focused = self.hovered, self.reach.named(self.focus)
        if hovered and hovered.action is not None and not isinstance(hovered.action, Entry):
            wash = theme.faded(theme.WHITE, 0.1)
            parts.append(Box(hovered.rect, wash, hovered.radius, theme.faded(theme.WHITE, 0.35)))
        if focused and (entry := self.entry):
            parts += self._caret.drawn(focused.rect, entry)
        elif focused and self.by_keyboard:
            parts.append(Box(focused.outline.inset(-4), None, focused.radius + 4, theme.FOCUS, 3))
        pointed = self.reach.named(self.pointed)
        if pointed and pointed.tip and self._tip_at is not None:
            if self._desk.now >= self._tip_at:
                parts += _tip(pointed)
            else:
                self._desk.wake(self._tip_at)
        return tuple(parts)

    def _focus_on(self, key: str | None) -> None:
        if key != self.focus:
            self.focus, self._caret = key, Caret()
            self._tip_at = None if self.by_keyboard else self._tip_at

    def _hotkey(self, key: str) -> bool:
        control = self.reach.with_hotkey(key)
        if control and isinstance(control.action, Entry):
            self._focus_on(control.key)
        self._press(control)
        return control is not None

    def _confirm(self) -> None:
        # Outside a dialog, a stray key must not press what the player cannot see is in focus.
        if self.by_keyboard or self.reach.modal:
            self._press(self.reach.named(self.focus))
        self.by_keyboard = True

    def _step(self, key: str) -> None:
        # The arrows also visit what has only a tip to show.
        stops = [
            control
            for control in self.reach.controls
            if control.action is not None or control.key == self.focus or (control.tip and key in DIRECTIONS)
        ]
        at = next((index for index, stop in enumerate(stops) if stop.key == self.focus), None)
        seen, self.by_keyboard = self.by_keyboard or self.entry is not None, True
        if at is None:
            self._focus_on(stops[0].key if stops else None)
        elif seen and key in DIRECTIONS:
            self._focus_on(neighbour(stops[at], stops, key).key)
        elif seen:
            self._focus_on(stops[(at + (1 if key == "tab" else -1)) % len(stops)].key)
        self._tip_at = self._desk.now + _TIP_DELAY

    def _press(self, control: Control | None) -> None:
        action = control.action if control else None
        if action is None or isinstance(action, Entry) or self._desk.now < self._desk.guarded_until:
            return
        self._tip_at = None
        if callable(action):
            action()
        else:
            self._act(action)


def _tip(control: Control) -> Elements:
    width = min(_TIP_WIDTH, width_of(control.tip, theme.SMALL) + 2)
    height = min(300, height_of(control.tip, width, theme.SMALL)) + 16
    x = max(8, min(STAGE.right - width - 32, control.rect.centre[0] - width / 2 - 12))
    above = control.rect.y - height - 8
    rect = Rect(
        x, above if above >= 8 else min(control.rect.bottom + 8, STAGE.bottom - height), width + 24, height
    )
    words = Text(rect.inset(12, 8), control.tip, theme.SMALL, theme.INK, elide=True)
    return Box(rect, theme.PAPER, 8, shadow=8), words
