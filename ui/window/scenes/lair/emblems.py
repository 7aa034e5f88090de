"""A pair's emblem: one of ten signs on one of six grounds. Each ground has its own outline and colour."""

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


_SIGNS: tuple[Outlines, ...] = (
    (_round(10, lambda corner: 0.23 if corner % 2 else 0.55),),  # star
    (arc((0.52, 0.5), 0.47, None, 50, 310) + arc((0.74, 0.5), 0.37, None, 283, 77),),  # moon
    (outline(64, -2, 16, 58, 45, 58, 34, 102, 84, 38, 54, 38),),  # bolt
    (outline(2, 18, 28, 48, 50, 10, 72, 48, 98, 18, 86, 84, 14, 84),),  # crown
    (_whole(curve(*outline(50, 0, 38, 24, 17, 42, 17, 66, 17, 86, 32, 98, 50, 98))),),  # drop
    (_whole(outline(50, 0, 22, 40, 36, 40, 10, 78, 42, 78, 42, 100)),),  # fir
    (_whole(outline(16, 4, 16, 18, 43, 50, 16, 82, 16, 96)),),  # hourglass
    (
        curve(*outline(0, 50, 18, 14, 54, 14, 74, 44))
        + outline(100, 22, 100, 78)
        + curve(*outline(74, 56, 54, 86, 18, 86, 0, 50)),
    ),  # fish
    (
        arc((0.5, 0.24), 0.25),
        outline(41, 40, 59, 40, 59, 62, 80, 62, 80, 75, 59, 75, 59, 85, 80, 85, 80, 100, 41, 100),
    ),  # key
    (arc((0.5, 0.5), 0.45) + arc((0.5, 0.5), 0.24, None, 360, 0),),  # ring
)
_GROUNDS = (
    (arc((0.5, 0.5), 0.5), 0xB8382F),
    (outline(4, 4, 96, 4, 96, 96, 4, 96), 0x2463AE),
    (_whole(outline(50, 0, 6, 6) + curve(*outline(6, 50, 6, 78, 26, 94, 50, 104))), 0x23784A),
    (_round(4, lambda _: 0.6), 0x7B3FA0),
    (_round(24, lambda corner: 0.43 if corner % 2 else 0.56), 0xB95F0C),
    (outline(24, 3, 76, 3, 103, 50, 76, 97, 24, 97, -3, 50), 0x35414F),
)
EMBLEM_COUNT = len(_SIGNS) * len(_GROUNDS)


def colour_of(emblem: int) -> Colour:
    return theme.colour(_GROUNDS[emblem // len(_SIGNS)][1])


def draw_emblem(rect: Rect, emblem: int) -> Elements:
    ground, sign = divmod(emblem, len(_SIGNS))
    return (
        Shape(rect.inset(-rect.width / 10), colour_of(emblem), (_SHRUNK[ground],)),
        Shape(rect.inset(rect.width * 0.22), theme.PAPER, _SIGNS[sign]),
    )


# Some grounds reach past the unit square, so that all six look equally large.
_SHRUNK = tuple(tuple(((x + 0.1) / 1.2, (y + 0.1) / 1.2) for x, y in ground) for ground, _ in _GROUNDS)
