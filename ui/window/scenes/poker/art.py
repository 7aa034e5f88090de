"""Playing cards and chips."""

from ui.window.kit import theme
from ui.window.kit.elements import Box, Element, Elements, Outlines, Shape, Text
from ui.window.kit.geometry import Rect, arc, curve, mirrored
from ui.window.kit.theme import Colour, Face
from ui.window.kit.widgets import card_paper
from ui.window.scenes.fittings import outline


def _both_sides(*hundredths: float) -> Outlines:
    half = curve(*outline(*hundredths))
    return (half + mirrored(half),)


_STEM = _both_sides(50, 50, 48, 76, 44, 90, 32, 98)
_SUITS: dict[str, Outlines] = {
    "h": _both_sides(50, 26, 42, 0, 3, 0, 3, 32, 3, 56, 34, 72, 50, 97),
    "d": _both_sides(50, 0, 40, 18, 26, 36, 10, 50, 26, 64, 40, 82, 50, 100),
    "s": _both_sides(50, 0, 34, 24, 5, 38, 5, 60, 5, 84, 40, 88, 50, 64) + _STEM,
    "c": (*(arc(at, 0.225) for at in outline(50, 24, 24, 59, 76, 59)), arc((0.5, 0.52), 0.13), *_STEM),
}
_CHIPS = (
    (1000, theme.BRASS_DEEP),
    (100, theme.colour(0x2E3150)),
    (50, theme.colour(0x2F6FC0)),
    (10, theme.colour(0xC23B35)),
    (1, theme.colour(0x9A9488)),
)
_CHIP_SIDE = arc((0.5, 0.38), 0.5, 0.38, 180, 360) + arc((0.5, 0.62), 0.5, 0.38, 0, 180)
_CHIP_TOP = arc((0.5, 0.38), 0.5, 0.38)
_CHIP_MARKS = (
    arc((0.5, 0.38), 0.24, 0.17),
    *(arc((0.5, 0.38), 0.43, 0.31, start, start + 22)[::12] for start in range(19, 360, 60)),
)
_CHIP_STRIPES = tuple(outline(x, y, x, y + 12) for x, y in ((14, 70), (50, 81), (86, 70)))
_TALLEST_STACK = 7


def ink_of(card: str) -> Colour:
    return theme.LIE_DEEP if card[1] in "hd" else theme.INK


def rank_label(card: str) -> str:
    return "10" if card[0] == "T" else card[0]


def suit(rect: Rect, card: str) -> Shape:
    return Shape(rect, ink_of(card), _SUITS[card[1]])


def playing_card(rect: Rect, card: str, border: Colour | None = None) -> Elements:
    unit = rect.width / 80
    index = Rect(rect.x + 3 * unit, rect.y + 4 * unit, 34 * unit, 32 * unit)
    return (
        card_paper(rect, border),
        Text(
            index,
            rank_label(card),
            28 * unit,
            ink_of(card),
            Face.DISPLAY,
            "centre",
            tracking=-unit,
            fixed=True,
        ),
        suit(Rect(rect.x + 12 * unit, rect.y + 37 * unit, 16 * unit, 16 * unit), card),
        suit(Rect(rect.right - 52 * unit, rect.bottom - 53 * unit, 44 * unit, 44 * unit), card),
    )


def chips(rect: Rect, amount: int) -> Elements:
    """A stack for each size of chip, standing on the rectangle's bottom edge."""
    stacks = []
    for value, colour in _CHIPS:
        count, amount = divmod(amount, value)
        if count:
            stacks.append((min(count, _TALLEST_STACK), colour))
    parts: list[Element] = []
    for (count, colour), column in zip(stacks, rect.line_up(len(stacks), 40, 2), strict=True):
        chip = column.cut_bottom(column.width * 0.56)[0]
        parts.append(Box(chip.moved(1, 3), theme.faded(theme.BLACK, 0.25), chip.height))
        for level in range(count):
            place = chip.moved(level % 2 - 0.5, -level * chip.height * 0.24)
            parts.append(Shape(place, theme.mixed(colour, theme.BLACK, 0.35), (_CHIP_SIDE,)))
            parts.append(Shape(place, theme.PAPER_DEEP, strokes=_CHIP_STRIPES, weight=2.5))
            parts.append(Shape(place, theme.mixed(colour, theme.WHITE, 0.08), (_CHIP_TOP,)))
        parts.append(Shape(place, theme.PAPER, strokes=_CHIP_MARKS, weight=1.6))
    return tuple(parts)
