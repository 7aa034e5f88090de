"""Places on the stage, in units that do not depend on the window. The origin is at the top left."""

import math
from dataclasses import dataclass
from typing import TypeAlias

Point: TypeAlias = tuple[float, float]


@dataclass(frozen=True, slots=True)
class Rect:
    x: float
    y: float
    width: float
    height: float

    @staticmethod
    def around(centre: Point, width: float, height: float) -> "Rect":
        return Rect(centre[0] - width / 2, centre[1] - height / 2, width, height)

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def centre(self) -> Point:
        return (self.x + self.width / 2, self.y + self.height / 2)

    def inset(self, across: float, down: float | None = None) -> "Rect":
        down = across if down is None else down
        return Rect(self.x + across, self.y + down, self.width - 2 * across, self.height - 2 * down)

    def moved(self, across: float, down: float) -> "Rect":
        return Rect(self.x + across, self.y + down, self.width, self.height)

    def centred(self, width: float, height: float) -> "Rect":
        return Rect.around(self.centre, width, height)

    def cut_top(self, height: float, gap: float = 0) -> tuple["Rect", "Rect"]:
        """The strip and the rest, like the other three cuts."""
        rest = Rect(self.x, self.y + height + gap, self.width, self.height - height - gap)
        return Rect(self.x, self.y, self.width, height), rest

    def cut_bottom(self, height: float, gap: float = 0) -> tuple["Rect", "Rect"]:
        rest, strip = self.cut_top(self.height - height - gap, gap)
        return strip, rest

    def cut_left(self, width: float, gap: float = 0) -> tuple["Rect", "Rect"]:
        rest = Rect(self.x + width + gap, self.y, self.width - width - gap, self.height)
        return Rect(self.x, self.y, width, self.height), rest

    def cut_right(self, width: float, gap: float = 0) -> tuple["Rect", "Rect"]:
        rest, strip = self.cut_left(self.width - width - gap, gap)
        return strip, rest

    def columns(self, count: int, gap: float = 0) -> list["Rect"]:
        width = (self.width - gap * (count - 1)) / max(count, 1)
        return [Rect(self.x + index * (width + gap), self.y, width, self.height) for index in range(count)]

    def rows(self, count: int, gap: float = 0) -> list["Rect"]:
        height = (self.height - gap * (count - 1)) / max(count, 1)
        return [Rect(self.x, self.y + index * (height + gap), self.width, height) for index in range(count)]

    def line_up(self, count: int, width: float, gap: float) -> list["Rect"]:
        """A centred row of places, narrower than `width` only if they must be."""
        return self.centred(min(self.width, count * (width + gap) - gap), self.height).columns(count, gap)

    def stack(self, height: float, gap: float = 0) -> list["Rect"]:
        """As many rows of this height as fit, from the top."""
        count = int((self.height + gap + 0.01) // (height + gap))
        return [Rect(self.x, self.y + index * (height + gap), self.width, height) for index in range(count)]

    def holds(self, point: Point) -> bool:
        return self.x <= point[0] < self.right and self.y <= point[1] < self.bottom

    def towards(self, other: "Rect", share: float) -> "Rect":
        return Rect(
            self.x + (other.x - self.x) * share,
            self.y + (other.y - self.y) * share,
            self.width + (other.width - self.width) * share,
            self.height + (other.height - self.height) * share,
        )


STAGE = Rect(0, 0, 1280, 800)


def arc(
    centre: Point, across: float, down: float | None = None, start: float = 0, end: float = 360
) -> tuple[Point, ...]:
    """Points on an ellipse. Degrees run clockwise from three o'clock."""
    down = across if down is None else down
    angles = (math.radians(start + (end - start) * step / 48) for step in range(49))
    return tuple((centre[0] + across * math.cos(a), centre[1] + down * math.sin(a)) for a in angles)


def curve(*points: Point) -> tuple[Point, ...]:
    """A chain of cubic Bézier curves: a start, then two handles and an end for each."""
    path = [points[0]]
    for index in range(0, len(points) - 3, 3):
        a, b, c, d = (complex(*point) for point in points[index : index + 4])
        for step in range(1, 21):
            t = step / 20
            at = (1 - t) ** 3 * a + 3 * (1 - t) ** 2 * t * b + 3 * (1 - t) * t**2 * c + t**3 * d
            path.append((at.real, at.imag))
    return tuple(path)


def mirrored(outline: tuple[Point, ...]) -> tuple[Point, ...]:
    """The reflection in the unit square's upright middle, backwards, so that it can follow the original."""
    return tuple((1 - x, y) for x, y in reversed(outline))
