"""Small pictures drawn from lines and polygons, so that no font needs to have them."""

import math

from ui.window.kit.elements import Outlines, Shape
from ui.window.kit.geometry import Point, Rect, arc, curve, mirrored
from ui.window.kit.theme import Colour


def _path(*numbers: float) -> tuple[Point, ...]:
    """Pairs of hundredths."""
    return tuple((x / 100, y / 100) for x, y in zip(numbers[::2], numbers[1::2], strict=True))


def _star(points: int, inner: float) -> tuple[Point, ...]:
    corners = ((math.pi * step / points, inner if step % 2 else 0.5) for step in range(2 * points))
    return tuple((0.5 + reach * math.sin(angle), 0.52 - reach * math.cos(angle)) for angle, reach in corners)


def _whole(half: tuple[Point, ...]) -> tuple[Point, ...]:
    return half + mirrored(half)


_RING = arc((0.5, 0.5), 0.42)
_SPEAKER = _path(8, 38, 26, 38, 48, 18, 48, 82, 26, 62, 8, 62)
_SHIELD = _whole(curve(*_path(50, 6, 40, 14, 26, 18, 14, 18, 12, 60, 22, 80, 50, 95)))
_EYE = _whole(curve(*_path(50, 22, 28, 22, 14, 36, 5, 50, 14, 64, 28, 78, 50, 78)))
_MASK = _whole(
    curve(*_path(50, 37, 40, 26, 18, 33, 0, 20, 0, 50, 8, 76, 28, 76, 40, 76, 43, 63, 50, 63)),
)
_MASK_EYE = curve(*_path(15, 45, 24, 41, 36, 45, 41, 56, 30, 62, 18, 57, 15, 45))

_STROKES: dict[str, Outlines] = {
    "tick": (_path(16, 54, 40, 77, 85, 26),),
    "cross": (_path(22, 22, 78, 78), _path(78, 22, 22, 78)),
    "plus": (_path(50, 18, 50, 82), _path(18, 50, 82, 50)),
    "minus": (_path(18, 50, 82, 50),),
    "left": (_path(64, 18, 32, 50, 64, 82),),
    "right": (_path(36, 18, 68, 50, 36, 82),),
    "up": (_path(18, 64, 50, 32, 82, 64),),
    "down": (_path(18, 36, 50, 68, 82, 36),),
    "arrow": (_path(10, 50, 88, 50), _path(60, 22, 88, 50, 60, 78)),
    "start": (_path(78, 18, 46, 50, 78, 82), _path(24, 18, 24, 82)),
    "end": (_path(22, 18, 54, 50, 22, 82), _path(76, 18, 76, 82)),
    "pause": (_path(34, 20, 34, 80), _path(66, 20, 66, 80)),
    "menu": (_path(14, 24, 86, 24), _path(14, 50, 86, 50), _path(14, 76, 86, 76)),
    "sliders": (
        *(_path(10, 28, 90, 28), _path(10, 72, 90, 72)),
        *(_path(34, 12, 34, 44), _path(66, 56, 66, 88)),
    ),
    "shield": (_SHIELD, _path(34, 48, 46, 61, 67, 37)),
    "warning": (_path(50, 10, 94, 86, 6, 86, 50, 10), _path(50, 40, 50, 58), _path(50, 72, 50, 73)),
    "clock": (_RING, _path(50, 26, 50, 52, 67, 62)),
    "question": (arc((0.5, 0.33), 0.21, None, 180, 420) + _path(50, 60, 50, 65), _path(50, 87, 50, 88)),
    "chat": (_path(10, 16, 90, 16, 90, 70, 48, 70, 26, 90, 26, 70, 10, 70, 10, 16),),
    "book": (_whole(_path(50, 26, 34, 17, 7, 17, 7, 77, 34, 77, 50, 86)), _path(50, 26, 50, 86)),
    "pencil": (_path(12, 88, 18, 64, 70, 12, 88, 30, 36, 82, 12, 88), _path(58, 25, 75, 42)),
    "copy": (_path(34, 34, 88, 34, 88, 90, 34, 90, 34, 34), _path(12, 66, 12, 10, 64, 10)),
    "export": (_path(50, 10, 50, 62), _path(28, 42, 50, 64, 72, 42), _path(12, 68, 12, 88, 88, 88, 88, 68)),
    "lock": (
        _path(20, 46, 80, 46, 80, 90, 20, 90, 20, 46),
        _path(32, 46) + arc((0.5, 0.3), 0.18, None, 180) + _path(68, 46),
    ),
    "phone": (_path(28, 6, 72, 6, 72, 94, 28, 94, 28, 6), _path(45, 80, 55, 80)),
    "eye": (_EYE, arc((0.5, 0.5), 0.09)),
    "person": (arc((0.5, 0.3), 0.18), arc((0.5, 0.92), 0.34, 0.28, 180)),
    "bot": (
        *(_path(14, 32, 86, 32, 86, 86, 14, 86, 14, 32), _path(50, 32, 50, 12)),
        *(_path(36, 54, 36, 62), _path(64, 54, 64, 62)),
    ),
    "signal": (*(arc((0.5, 0.82), reach, None, 228, 312) for reach in (0.34, 0.62)), arc((0.5, 0.8), 0.03)),
    "sound": (arc((0.46, 0.5), 0.22, None, -40, 40), arc((0.46, 0.5), 0.44, None, -45, 45)),
    "muted": (_path(66, 37, 92, 63), _path(92, 37, 66, 63)),
}
_FILLS: dict[str, Outlines] = {
    "play": (_path(24, 12, 88, 50, 24, 88),),
    "star": (_star(5, 0.22),),
    "spark": (_star(4, 0.13),),
    "crown": (_path(4, 24, 30, 50, 50, 12, 70, 50, 96, 24, 85, 84, 15, 84),),
    "mask": (_MASK,),
    "sound": (_SPEAKER,),
    "muted": (_SPEAKER,),
}
_HOLES: dict[str, Outlines] = {"mask": (_MASK_EYE, mirrored(_MASK_EYE))}
NAMES = tuple(sorted(_STROKES.keys() | _FILLS.keys()))


def icon(name: str, rect: Rect, colour: Colour) -> Shape:
    """The largest that fits in the middle of the rectangle."""
    if name not in NAMES:
        raise KeyError(name)
    side = min(rect.width, rect.height)
    fills, strokes, holes = (table.get(name, ()) for table in (_FILLS, _STROKES, _HOLES))
    return Shape(rect.centred(side, side), colour, fills, strokes, max(1.6, side / 10), holes)
