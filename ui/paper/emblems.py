"""A pair's emblem: one of ten shapes in one of six colours."""

from collections.abc import Callable, Sequence
from math import cos, sin, tau

from reportlab.lib.colors import Color
from reportlab.pdfgen.canvas import Canvas

from ui.paper.style import EMBLEM_COLOURS, PAPER

Outline = Sequence[tuple[float, float]]


def _around(corners: int, reach: Callable[[int], float]) -> Outline:
    turns = [tau * corner / corners for corner in range(corners)]
    return [(reach(corner) * sin(turn), reach(corner) * cos(turn)) for corner, turn in enumerate(turns)]


def _mirrored(*right_half: tuple[float, float]) -> Outline:
    return [*right_half, *((-x, y) for x, y in reversed(right_half))]


def _arc(x: float, radius: float, start: float, end: float) -> Outline:
    turns = [tau * (start + (end - start) * step / 40) for step in range(41)]
    return [(x + radius * cos(turn), radius * sin(turn)) for turn in turns]


_SHAPES: tuple[Outline, ...] = (
    _around(10, lambda corner: 0.45 if corner % 2 else 1.05),  # star
    _around(120, lambda corner: 0.5 + 0.48 * abs(cos(tau * corner / 48))),  # flower
    _around(24, lambda corner: 0.64 if corner % 2 else 1.05),  # sun
    _around(4, lambda corner: 0.7 if corner % 2 else 1.05),  # diamond
    _mirrored((0, 0.85), (0.38, 0.0), (0.85, 0.55), (0.68, -0.62)),  # crown
    _mirrored((0, 1.0), (0.5, 0.25), (0.24, 0.25), (0.74, -0.52), (0.15, -0.52), (0.15, -0.92)),  # fir
    _mirrored((0.62, 0.8), (0.62, 0.62), (0.1, 0), (0.62, -0.62), (0.62, -0.8)),  # hourglass
    _mirrored((0, 0.92), (0.72, 0.62), (0.7, -0.1), (0.48, -0.62), (0, -1.0)),  # shield
    [(0.3, 1.05), (-0.62, -0.14), (-0.06, -0.14), (-0.3, -1.05), (0.62, 0.18), (0.06, 0.18)],  # bolt
    [*_arc(0.05, 0.92, 0.17, 0.83), *_arc(0.55, 0.81, 0.73, 0.27)],  # moon
)


def colour_of(emblem: int) -> Color:
    return EMBLEM_COLOURS[emblem // len(_SHAPES)]


def draw_emblem(canvas: Canvas, emblem: int, x: float, y: float, radius: float) -> None:
    canvas.setFillColor(colour_of(emblem))
    canvas.circle(x, y, radius, stroke=0, fill=1)
    size = radius * 0.68
    first, *others = [(x + size * across, y + size * up) for across, up in _SHAPES[emblem % len(_SHAPES)]]
    path = canvas.beginPath()
    path.moveTo(*first)
    for point in others:
        path.lineTo(*point)
    path.close()
    canvas.setFillColor(PAPER)
    canvas.drawPath(path, stroke=0, fill=1)
