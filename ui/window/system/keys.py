"""Gives pyglet's keys the names that controls use."""

import regex
from pyglet.window import key

# These come as motions, so that holding the key repeats it.
MOTIONS = {
    key.MOTION_LEFT: "left",
    key.MOTION_RIGHT: "right",
    key.MOTION_UP: "up",
    key.MOTION_DOWN: "down",
    key.MOTION_BACKSPACE: "backspace",
    key.MOTION_DELETE: "delete",
    key.MOTION_BEGINNING_OF_LINE: "home",
    key.MOTION_BEGINNING_OF_FILE: "home",
    key.MOTION_END_OF_LINE: "end",
    key.MOTION_END_OF_FILE: "end",
    key.MOTION_PREVIOUS_PAGE: "page-up",
    key.MOTION_NEXT_PAGE: "page-down",
}
_PLAIN = {key.ENTER: "enter", key.NUM_ENTER: "enter", key.ESCAPE: "escape", key.TAB: "tab"}
_PLAIN |= {key.F1 + index: f"f{index + 1}" for index in range(12)}
_SHORTCUTS = {key.V: "paste", key.C: "copy", key.A: "select-all"}
_OTHER_SCRIPT = regex.compile(r"[^\p{Latin}\p{Common}]")


def name_of(symbol: int, modifiers: int) -> str | None:
    shifted = modifiers & key.MOD_SHIFT
    if symbol == key.TAB and shifted:
        return "back-tab"
    if symbol == key.INSERT and shifted:
        return "paste"
    if modifiers & key.MOD_ALT:
        return None
    return _SHORTCUTS.get(symbol) if modifiers & key.MOD_ACCEL else _PLAIN.get(symbol)


class Stroke:
    """Pairs a key with what it typed, to find the shortcut in its place. macOS tells of the typing first."""

    def __init__(self) -> None:
        self.forget()

    def forget(self) -> None:
        self._place = self._text = ""

    def pressed(self, symbol: int | None, modifiers: int) -> str | None:
        name = chr(symbol) if symbol and symbol < 128 else ""
        held = key.MOD_CTRL | key.MOD_COMMAND | key.MOD_ALT | (key.MOD_SHIFT if name.isdigit() else 0)
        self._place = name if name.isalnum() and not modifiers & held else ""
        return self._shortcut()

    def typed(self, text: str) -> str | None:
        self._text = text
        return self._shortcut()

    def _shortcut(self) -> str | None:
        """None where the typing can stand for itself, as any Latin letter does wherever its key is."""
        place, text = self._place, self._text
        if not (place and text):
            return None
        self.forget()
        # The digits of a French, Czech or Thai keyboard type something else.
        foreign = not (text.isascii() and text.isdigit()) if place.isdigit() else _OTHER_SCRIPT.search(text)
        return place if foreign else None
