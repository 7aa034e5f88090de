"""A pair's emblem. The first twenty pairs each have an outline of their own, and the first ten a colour.

Later pairs have the same signs again, on a disc and then on a tile, and in other colours.
"""

import math
from collections.abc import Callable

from ui.window.kit import theme
from ui.window.kit.elements import Elements, Outlines, Shape
from ui.window.kit.geometry import Point, Rect, arc, curve, mirrored
from ui.window.kit.theme import Colour
from ui.window.scenes.fittings import outline


def _round(corners: int, reach: Callable[[int], float]) -> tuple[Point, ...]:
    turns = ((math.tau * corner / corners, reach(corner)) for corner in range(corners))
    return tuple((0.5 + far * math.sin(turn), 0.5 - far * math.cos(turn)) for turn, far in turns)


def _whole(half: tuple[Point, ...]) -> tuple[Point, ...]:
    return half + mirrored(half)


_DISC, _TILE = arc((0.5, 0.5), 0.5), outline(2, 2, 98, 2, 98, 98, 2, 98)
_SIGNS: tuple[Outlines, ...] = (
    (arc((0.5, 0.5), 0.47),),  # disc
    (outline(8, 8, 92, 8, 92, 92, 8, 92),),  # square
    (outline(50, 4, 100, 92, 0, 92),),  # triangle
    (_round(10, lambda corner: 0.23 if corner % 2 else 0.5),),  # star
    (arc((0.52, 0.5), 0.47, None, 50, 310) + arc((0.74, 0.5), 0.37, None, 283, 77),),  # moon
    (_whole(outline(33, 2, 33, 33, 2, 33, 2, 67, 33, 67, 33, 98)),),  # cross
    (_whole(curve(*outline(50, 26, 42, 0, 1, 0, 1, 34, 1, 58, 34, 74, 50, 97))),),  # heart
    (outline(68, 0, 10, 60, 42, 60, 32, 100, 90, 36, 56, 36),),  # bolt
    (outline(0, 14, 28, 46, 50, 6, 72, 46, 100, 14, 88, 90, 12, 90),),  # crown
    (_whole(outline(10, 2, 10, 18, 42, 50, 10, 82, 10, 98)),),  # hourglass
    (outline(0, 34, 50, 34, 50, 6, 100, 50, 50, 94, 50, 66, 0, 66),),  # arrow
    (_whole(curve(*outline(50, 0, 38, 24, 15, 42, 15, 66, 15, 86, 32, 99, 50, 99))),),  # drop
    (
        curve(*outline(0, 50, 18, 10, 54, 10, 74, 44))
        + outline(100, 18, 100, 82)
        + curve(*outline(74, 56, 54, 90, 18, 90, 0, 50)),
    ),  # fish
    tuple(outline(2, top, 98, top, 98, top + 20, 2, top + 20) for top in (4, 40, 76)),  # stripes
    (outline(50, 0, 90, 50, 50, 100, 10, 50),),  # diamond
    (arc((0.5, 0.5), 0.48) + arc((0.5, 0.5), 0.27, None, 360, 0),),  # ring
    (
        arc((0.5, 0.25), 0.25),
        outline(40, 40, 60, 40, 60, 60, 84, 60, 84, 74, 60, 74, 60, 85, 84, 85, 84, 100, 40, 100),
    ),  # key
    (outline(8, 0, 98, 0, 72, 30, 98, 60, 24, 60, 24, 100, 8, 100),),  # flag
    (outline(2, 98, 2, 66, 34, 66, 34, 34, 66, 34, 66, 2, 98, 2, 98, 98),),  # stairs
    (_whole(outline(50, 0, 18, 40, 34, 40, 4, 78, 41, 78, 41, 100)),),  # fir
)
_COLOURS = (
    0xD02A24,
    0x1F5FD0,
    0x1B8A3A,
    0xEE7A00,
    0x7B2FB0,
    0x22252B,
    0xE645A5,
    0x009FB0,
    0xC4A000,
    0x7A4A1E,
)
_GROUNDS = (None, _DISC, _TILE)
EMBLEM_COUNT = len(_SIGNS) * len(_GROUNDS)


def colour_of(pair: int) -> Colour:
    return theme.colour(_COLOURS[(pair + 3 * (pair // len(_SIGNS))) % len(_COLOURS)])


def draw_emblem(rect: Rect, pair: int) -> Elements:
    ground, sign = _GROUNDS[pair // len(_SIGNS)], _SIGNS[pair % len(_SIGNS)]
    if ground is None:
        return (Shape(rect, colour_of(pair), sign),)
    return Shape(rect, colour_of(pair), (ground,)), Shape(rect.inset(rect.width * 0.2), theme.PAPER, sign)
