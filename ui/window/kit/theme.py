"""One look for everything: a midnight room, teal felt, brass fittings and cream paper."""

from enum import Enum
from typing import TypeAlias

Colour: TypeAlias = tuple[int, int, int, int]


def colour(code: int) -> Colour:
    return (code >> 16, code >> 8 & 255, code & 255, 255)


def faded(base: Colour, opacity: float) -> Colour:
    return (base[0], base[1], base[2], round(base[3] * opacity))


def mixed(base: Colour, other: Colour, share: float) -> Colour:
    red, green, blue, alpha = (round(a + (b - a) * share) for a, b in zip(base, other, strict=True))
    return (red, green, blue, alpha)


BLACK = colour(0x000000)
WHITE = colour(0xFFFFFF)

NIGHT = colour(0x0C0E19)
DUSK = colour(0x23233D)
PANEL = colour(0x181B2D)
RAISED = colour(0x272B45)
EDGE = colour(0x3B4061)

FELT = colour(0x17705F)
FELT_DEEP = colour(0x0A3D38)
WOOD = colour(0x4A2A20)

BRASS = colour(0xEDBE5E)
BRASS_DEEP = colour(0xC28E32)
PAPER = colour(0xFBF4E2)
PAPER_DEEP = colour(0xE9DCBE)
WINE = colour(0x7A2238)

TEXT = colour(0xF5EFE0)
MUTED = colour(0xA9AEC8)
ON_FELT = colour(0xBFE3D6)
INK = colour(0x211D2B)
INK_MUTED = colour(0x675E5A)

# The bright pair is for dark ground, the deep pair for paper.
TRUTH = colour(0x6FDDB0)
LIE = colour(0xFF8573)
TRUTH_DEEP = colour(0x0F6B4E)
LIE_DEEP = colour(0xB52F2B)
FOCUS = colour(0x8FD3FF)

SEAT_COLOURS = tuple(
    colour(code)
    for code in (
        *(0xF0B95B, 0x7FB8F5, 0xF28FA8, 0x8FD694, 0xBFA0F2),
        *(0xF59A6B, 0x6ED6D6, 0xD9D97A, 0xE59AE0, 0xC4BBA8),
    )
)

# The type scale. Nothing is set below TINY, which is 12 pixels in the smallest window.
TINY, SMALL, BODY, LARGE, HEADING, TITLE, DISPLAY = 15, 16, 17, 20, 26, 36, 64

GAP = 8
PADDING = 24
RADIUS = 10
CONTROL_HEIGHT = 44


class Face(Enum):
    REGULAR = "SourceSansPro-Regular"
    STRONG = "SourceSansPro-Semibold"
    HEAVY = "SourceSansPro-Bold"
    SERIF = "SourceSerifPro-Semibold"
    ITALIC = "SourceSerifPro-It"
    DISPLAY = "SourceSerifPro-Black"
