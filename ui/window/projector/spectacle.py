"""What a game gives the projector."""

from collections.abc import Callable
from dataclasses import dataclass

from ui.window.kit import theme
from ui.window.kit.elements import Elements, Group, Text
from ui.window.kit.geometry import Rect
from ui.window.kit.theme import Colour, Face

SMALLEST, PLAIN, LOUD = 22, 28, 54
"""Sizes of text. On a wall of 1920 by 1080 pixels, the smallest is 30 of them."""


@dataclass(frozen=True)
class Spectacle:
    title: str
    seats: tuple[str, ...]
    """A few words on each."""
    draw: Callable[[Rect], Elements]


def shout(rect: Rect, words: str, colour: Colour = theme.BRASS) -> Group:
    """A big moment."""
    text = Text(rect, words, LOUD, colour, Face.DISPLAY, "centre", smallest=PLAIN, elide=True)
    return Group(f"shout/{words}", rect, (text,), enter="pop")


def said(rect: Rect, words: str, size: float = PLAIN, colour: Colour = theme.TEXT) -> Text:
    return Text(rect, words, size, colour, Face.STRONG, "centre", smallest=SMALLEST, elide=True, leading=1.1)
