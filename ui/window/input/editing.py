"""The caret in a one-line text field."""

from dataclasses import dataclass
from unicodedata import category

from ui.window.kit import theme
from ui.window.kit.actions import Entry
from ui.window.kit.elements import Box, Elements, Text
from ui.window.kit.geometry import Rect
from ui.window.paint.direction import runs_leftwards
from ui.window.paint.typeset import caret_offset, clusters, printable, width_of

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
        # A mark or a joiner means something only beside what it follows.
        start = printable(before + typed[: 4 * entry.limit])
        entry.change(start[: max(len(before), entry.limit - len(after))] + after)

    def press(self, entry: Entry, key: str) -> None:
        before, after = self._halves(entry)
        last, following = "".join(clusters(before)[-1:]), "".join(clusters(after)[:1])
        if key in ("backspace", "delete") and self.all_selected:
            self.insert(entry, "")
        elif key == "backspace":
            # A letter loses its marks one by one, as they were typed, but an emoji goes whole.
            entry.change(
                before.removesuffix(last[-1] if last and category(last[0])[0] == "L" else last) + after
            )
        elif key == "delete":
            self.from_end = len(after) - len(following)
            entry.change(before + after[len(following) :])
        else:
            back, on = ("right", "left") if runs_leftwards(entry.text, True) else ("left", "right")
            places = {back: len(after) + len(last), on: len(after) - len(following), "home": len(entry.text)}
            self.from_end = places.get(key, 0)
        self.all_selected = key == "select-all"

    def drawn(self, rect: Rect, entry: Entry) -> Elements:
        """Covers the field with as much of its text as fits round the caret."""
        room = rect.inset(FIELD_PADDING, 4)
        before, after = self._halves(entry)
        before, after = before[-200:], after[:200]
        while before and width_of(before, theme.BODY) > room.width - 24:
            before = before.removeprefix(clusters(before)[0])
        while after and width_of(before + after, theme.BODY) > room.width - 2:
            after = after.removesuffix(clusters(after)[-1])
        shown = before + after
        offset = caret_offset(shown, len(before), theme.BODY, runs_leftwards(shown, True))
        line = room.centred(room.width, 22)
        mark = (
            Box(line.cut_left(width_of(shown, theme.BODY))[0], theme.faded(theme.FOCUS, 0.35), 2)
            if self.all_selected
            else Box(Rect(line.x + offset, line.y, 1.5, 22), theme.FOCUS, 0)
        )
        cover = (Box(rect.inset(3), theme.NIGHT, 7),) if entry.text else ()
        rim = Box(rect, None, border=theme.FOCUS, border_width=2)
        return (*cover, rim, mark, Text(room, shown, elide=True, quoted=True))
