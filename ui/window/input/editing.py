"""The caret in a one-line text field."""

from dataclasses import dataclass

from ui.window.kit import theme
from ui.window.kit.actions import Entry
from ui.window.kit.elements import Box, Elements, Text
from ui.window.kit.geometry import Rect
from ui.window.paint.typeset import printable, width_of

EDITING_KEYS = {"left", "right", "home", "end", "backspace", "delete", "select-all"}
FIELD_PADDING = 12


@dataclass
class Caret:
    from_end: int = 0
    all_selected: bool = False

    def _halves(self, entry: Entry) -> tuple[str, str]:
        at = max(0, len(entry.text) - self.from_end)
        return entry.text[:at], entry.text[at:]

    def insert(self, entry: Entry, typed: str) -> None:
        before, after = ("", "") if self.all_selected else self._halves(entry)
        self.from_end, self.all_selected = len(after), False
        room = max(0, entry.limit - len(before) - len(after))
        entry.change(before + printable(typed[: 4 * entry.limit])[:room] + after)

    def press(self, entry: Entry, key: str) -> None:
        before, after = self._halves(entry)
        if key in ("backspace", "delete") and self.all_selected:
            self.insert(entry, "")
        elif key == "backspace":
            entry.change(before[:-1] + after)
        elif key == "delete":
            self.from_end = len(after[1:])
            entry.change(before + after[1:])
        else:
            place = {"left": len(after) + 1, "right": len(after) - 1, "home": len(entry.text)}.get(key, 0)
            self.from_end = max(0, min(len(entry.text), place))
        self.all_selected = key == "select-all"

    def drawn(self, rect: Rect, entry: Entry) -> Elements:
        """Covers the field with as much of its text as fits round the caret."""
        room = rect.inset(FIELD_PADDING, 4)
        before, after = self._halves(entry)
        before, after = before[-200:], after[:200]
        while before and width_of(before, theme.BODY) > room.width - 24:
            before = before[1:]
        while after and width_of(before + after, theme.BODY) > room.width - 2:
            after = after[:-1]
        line = room.centred(room.width, 22)
        mark = (
            Box(line.cut_left(width_of(before + after, theme.BODY))[0], theme.faded(theme.FOCUS, 0.35), 2)
            if self.all_selected
            else Box(Rect(line.x + width_of(before, theme.BODY), line.y, 1.5, 22), theme.FOCUS, 0)
        )
        cover = (Box(rect.inset(3), theme.NIGHT, 7),) if entry.text else ()
        rim = Box(rect, None, border=theme.FOCUS, border_width=2)
        return (*cover, rim, mark, Text(room, before + after, elide=True))
