"""Pieces that the three scenes share."""

from ui.window.kit import theme
from ui.window.kit.elements import Align, Box, Elements, Glow, Group, Text
from ui.window.kit.geometry import Point, Rect
from ui.window.kit.icons import icon
from ui.window.kit.theme import Colour, Face
from ui.window.kit.widgets import tag, tag_width
from ui.window.paint.typeset import width_of

SHADE = theme.faded(theme.NIGHT, 0.42)
CHALK = theme.faded(theme.ON_FELT, 0.28)


def outline(*hundredths: float) -> tuple[Point, ...]:
    return tuple((x / 100, y / 100) for x, y in zip(hundredths[::2], hundredths[1::2], strict=True))


def words(
    rect: Rect,
    text: str,
    size: float = theme.BODY,
    colour: Colour = theme.TEXT,
    face: Face = Face.REGULAR,
    align: Align = "centre",
) -> Text:
    """Shrinks as far as it may before anything is lost."""
    return Text(rect, text, size, colour, face, align, smallest=theme.TINY, leading=1.15)


def pill(centre: Point, label: str, colour: Colour, symbol: str = "") -> Elements:
    return tag(Rect.around(centre, tag_width(label, symbol), 22), label, colour, symbol, solid=True)


def spotlight(rect: Rect, colour: Colour) -> Box:
    """The dark, glowing ground of a big moment."""
    return Box(rect, theme.PANEL, 24, colour, 2, theme.NIGHT, 18, theme.faded(colour, 0.5))


def headline(key: str, rect: Rect, text: str, colour: Colour, size: float = theme.TITLE) -> Group:
    """Pops up, in a pool of its own light."""
    light = Glow(rect.centred(min(rect.width, 560), rect.height * 2.2), theme.faded(colour, 0.2))
    return Group(f"{key}:{text}", rect, (light, words(rect, text, size, colour, Face.DISPLAY)), enter="pop")


def stamp(key: str, centre: Point, label: str, good: bool, delay: float = 0.3, size: float = 24) -> Group:
    """A verdict that slams down from above."""
    rect = Rect.around(centre, width_of(label, size, Face.DISPLAY) + size * 2.3, size * 1.7)
    mark, room = rect.inset(size * 0.5, 0).cut_left(size * 0.9, 2)
    parts = (
        Box(rect, theme.TRUTH_DEEP if good else theme.LIE_DEEP, 8, theme.PAPER, 2, shadow=8),
        icon("tick" if good else "cross", mark, theme.PAPER),
        Text(room, label, size, theme.PAPER, Face.DISPLAY, "centre"),
    )
    above = rect.centred(rect.width * 2.2, rect.height * 2.2)
    return Group(key, rect, parts, above, "fade", delay, tilt=-5)
