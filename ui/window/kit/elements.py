"""Frozen descriptions of what is on screen. Later ones cover earlier ones; all places are the stage's."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal, TypeAlias

from ui.window.kit import theme
from ui.window.kit.actions import Action
from ui.window.kit.geometry import Point, Rect
from ui.window.kit.theme import Colour, Face

Outlines: TypeAlias = tuple[tuple[Point, ...], ...]
Align: TypeAlias = Literal["left", "centre", "right"]


@dataclass(frozen=True, slots=True)
class Box:
    """A rounded rectangle; with a large radius, a pill or a disc."""

    rect: Rect
    fill: Colour | None = None
    radius: float = theme.RADIUS
    border: Colour | None = None
    border_width: float = 1
    fill_below: Colour | None = None
    """The colour that the fill shades into at the bottom."""
    shadow: float = 0
    halo: Colour | None = None
    """Makes the shadow a glow of this colour."""


@dataclass(frozen=True, slots=True)
class Shape:
    """Polygons and round-ended lines, whose points run from 0 to 1 across and down the rectangle."""

    rect: Rect
    colour: Colour
    fills: Outlines = ()
    strokes: Outlines = ()
    weight: float = 2
    holes: Outlines = ()


@dataclass(frozen=True, slots=True)
class Glow:
    """A soft pool of light."""

    rect: Rect
    colour: Colour


@dataclass(frozen=True, slots=True)
class Felt:
    """The table top with its rail. It is costly to draw, so keep its size steady."""

    rect: Rect
    radius: float = 200


@dataclass(frozen=True, slots=True)
class Text:
    """Words that never leave their box: they wrap, then shrink as far as `smallest`, then end in a '…'.

    For a reader of larger text they start from a larger size.
    """

    rect: Rect
    text: str
    size: float = theme.BODY
    colour: Colour = theme.TEXT
    face: Face = Face.REGULAR
    align: Align = "left"
    anchor: Literal["top", "middle", "bottom"] = "middle"
    smallest: float | None = None
    elide: bool = False
    """Whether losing the end is acceptable, as for a name. The layout check refuses it otherwise."""
    tracking: float = 0
    leading: float = 1.22
    quoted: bool = False
    """Whether a player typed all of it, so that it may be a sentence that runs from right to left."""
    fixed: bool = False
    """Whether it is part of a picture, and so keeps its size whatever the reader's."""


@dataclass(frozen=True, slots=True)
class Group:
    """A thing that moves as one. It glides when its place, opacity or tilt changes under the same key."""

    key: str
    rect: Rect
    children: tuple["Element", ...]
    origin: Rect | None = None
    """Where it glides from when it first appears."""
    enter: Literal["none", "fade", "pop"] = "none"
    delay: float = 0
    opacity: float = 1
    tilt: float = 0
    """Degrees clockwise."""


@dataclass(frozen=True, slots=True)
class Control:
    """Something to press. Hover, focus and the keyboard are handled for it."""

    key: str
    rect: Rect
    children: tuple["Element", ...]
    action: Action | None
    """None disables it, though it still shows its tip."""
    hotkey: str = ""
    """A lower-case letter, a digit, or a name such as 'escape', 'space', 'left' or 'f1'."""
    tip: str = ""
    radius: float = theme.RADIUS
    first: bool = False
    """Whether the keyboard's focus starts here."""

    @property
    def outline(self) -> Rect:
        """Its place with whatever hangs over the edge, such as a card's key, which a ring must not cross."""
        rects = [self.rect, *(each.rect for each in self.children if isinstance(each, Box))]
        left, top = min(each.x for each in rects), min(each.y for each in rects)
        right, bottom = max(each.right for each in rects), max(each.bottom for each in rects)
        return Rect(left, top, right - left, bottom - top)


@dataclass(frozen=True, slots=True)
class Layer:
    """Floats over what came before. Controls beneath `rect` are out of the mouse's reach."""

    rect: Rect
    children: tuple["Element", ...]
    modal: bool = False
    """Dims all else, and takes the whole keyboard and mouse."""
    spotlight: Rect | None = None
    """What a modal layer leaves undimmed."""


Leaf: TypeAlias = Box | Shape | Glow | Felt | Text
Element: TypeAlias = Leaf | Group | Control | Layer
Elements: TypeAlias = tuple[Element, ...]


def walk(elements: Iterable[Element]) -> Iterator[Element]:
    for element in elements:
        yield element
        if isinstance(element, Group | Control | Layer):
            yield from walk(element.children)


def line(points: Iterable[Point], colour: Colour, weight: float = 2) -> Shape:
    """A line through places on the stage."""
    across, down = zip(*points, strict=True)
    rect = Rect(min(across), min(down), max(across) - min(across), max(down) - min(down)).inset(-1)
    path = tuple(
        ((x - rect.x) / rect.width, (y - rect.y) / rect.height) for x, y in zip(across, down, strict=True)
    )
    return Shape(rect, colour, strokes=(path,), weight=weight)
