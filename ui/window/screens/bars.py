"""The strips along the top and bottom of the stage, and the messages that pass over it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from ui.present import cast
from ui.window.desk import Desk
from ui.window.kit import brand, theme
from ui.window.kit.elements import Box, Control, Element, Elements, Group, Layer, Text
from ui.window.kit.forms import Press
from ui.window.kit.geometry import STAGE, Rect
from ui.window.kit.icons import icon
from ui.window.kit.theme import Colour, Face
from ui.window.kit.widgets import key_name
from ui.window.paint.typeset import height_of, shortened, width_of
from ui.window.scene import SCENE

TOP = Rect(16, 7, STAGE.width - 32, 34)
BOTTOM = Rect(16, SCENE.bottom + 2, STAGE.width - 32, 52)


@dataclass(frozen=True)
class Tool:
    key: str
    label: str
    symbol: str
    press: Press
    hotkey: str
    tip: str
    colour: Colour = theme.TEXT


def tools(rect: Rect, offered: Sequence[Tool]) -> tuple[Elements, Rect]:
    """A row of them at the right, and the room that is left."""
    controls: list[Element] = []
    for tool in reversed(offered):
        label_width = width_of(tool.label, theme.SMALL, Face.STRONG) + 9 if tool.label else 0
        place, rect = rect.cut_right(38 + label_width, 2)
        mark, room = place.inset(10, 0).cut_left(18, 7)
        look: Elements = (icon(tool.symbol, mark, tool.colour),)
        if tool.label:
            look += (Text(room, tool.label, theme.SMALL, tool.colour, Face.STRONG),)
        tip = f"{tool.tip} ({key_name(tool.hotkey)})"
        controls.insert(0, Control(tool.key, place, look, tool.press, tool.hotkey, tip))
    return tuple(controls), rect


def top_bar(title: str, offered: Sequence[Tool]) -> tuple[Elements, Rect]:
    """The bar, and the room left in its middle."""
    controls, rest = tools(TOP, offered)
    mark, rest = rest.cut_left(30, 10)
    words, rest = rest.cut_left(min(520, rest.width, width_of(title, theme.LARGE, Face.SERIF) + 2), 20)
    heading = Text(words, title, theme.LARGE, face=Face.SERIF, elide=True)
    return (*brand.badge(mark.centred(30, 30)), heading, *controls), rest


def bottom_bar(*, lit: bool = False) -> Box:
    if lit:
        return Box(BOTTOM, theme.PANEL, 12, theme.BRASS, 1.5)
    return Box(BOTTOM, theme.PANEL, 12, theme.faded(theme.EDGE, 0.8))


def toasts(desk: Desk) -> Elements:
    desk.toasts = [toast for toast in desk.toasts if toast.until > desk.now]
    layers: list[Element] = []
    y = SCENE.y + 6
    for toast in desk.toasts:
        desk.wake(toast.until)
        width = min(640, width_of(toast.text, theme.BODY) + 2)
        height = min(170, height_of(toast.text, width, theme.BODY)) + 24
        rect = Rect((STAGE.width - width - 92) / 2, y, width + 92, height)
        mark, rest = rect.inset(16, 12).cut_left(20, 12)
        cross, room = rest.cut_right(14, 14)
        colour = theme.LIE if toast.error else theme.BRASS
        look = (
            Box(rect, theme.RAISED, 12, colour, 1.5, shadow=16),
            icon("warning" if toast.error else "spark", mark, colour),
            Text(room, toast.text, elide=True),
            icon("cross", cross, theme.MUTED),
        )
        key = f"toast/{toast.text}"
        control = Control(key, rect, look, partial(desk.toasts.remove, toast), radius=12)
        layers.append(Layer(rect, (Group(key, rect, (control,), rect.moved(0, -16), "fade"),)))
        y += height + theme.GAP
    return tuple(layers)


def short_names(names: Sequence[str]) -> tuple[str, ...]:
    """Short enough to leave room for the rest of a sentence."""
    return cast.short_names(names, lambda start: shortened(start, 170, theme.BODY))
