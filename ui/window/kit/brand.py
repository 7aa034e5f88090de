"""The wordmark and the icon."""

from ui.window.kit import theme
from ui.window.kit.elements import Box, Elements, Text
from ui.window.kit.geometry import Rect
from ui.window.kit.icons import icon
from ui.window.kit.theme import Face
from ui.window.paint.typeset import width_of


def badge(rect: Rect) -> Elements:
    side = rect.width
    below = theme.mixed(theme.WINE, theme.INK, 0.5)
    return (
        Box(rect, theme.mixed(theme.WINE, theme.LIE_DEEP, 0.3), side * 0.24, fill_below=below),
        Box(rect.inset(side * 0.07), None, side * 0.18, theme.faded(theme.BRASS, 0.6), side / 56),
        icon("mask", rect.inset(side * 0.16).moved(0, side * 0.02), theme.BRASS),
    )


def wordmark(rect: Rect) -> Elements:
    size = rect.height
    first, second = rect.cut_left(width_of("p2p", size, Face.DISPLAY) + 0.5)
    return (
        Text(first, "p2p", size, theme.BRASS, Face.DISPLAY),
        Text(second, "liar", size, theme.TEXT, Face.DISPLAY),
    )
