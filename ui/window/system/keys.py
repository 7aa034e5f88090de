"""Gives pyglet's keys the names that controls use."""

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
# X11 gives Shift+Tab a symbol that pyglet does not know, so it comes as the number of the Tab key.
TABS = {key.TAB, key.user_key(23)}


def name_of(symbol: int, modifiers: int) -> str | None:
    shifted = modifiers & key.MOD_SHIFT
    if symbol in TABS and shifted:
        return "back-tab"
    if symbol == key.INSERT and shifted:
        return "paste"
    if modifiers & key.MOD_ALT:
        return None
    return _SHORTCUTS.get(symbol) if modifiers & key.MOD_ACCEL else _PLAIN.get(symbol)
