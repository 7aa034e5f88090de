"""High contrast: light things get lighter and dark things darker, and each keeps its hue."""

from dataclasses import replace
from functools import cache

from ui.window.kit import theme
from ui.window.kit.elements import Box, Glow, Leaf, Shape, Text
from ui.window.kit.theme import Colour

# In luminance. Any light colour on any dark one has WCAG's enhanced ratio of 7 to 1.
_MIDDLE, _DARKEST_LIGHT, _LIGHTEST_DARK = 0.18, 0.62, 0.045
_TINT = 64
"""Under this opacity a fill only colours its ground."""
_SIGNS = {theme.TEXT, theme.MUTED, theme.ON_FELT, theme.INK_MUTED}


def luminance(colour: tuple[int, ...]) -> float:
    red, green, blue = (
        level / 3294.6 if level <= 10 else ((level / 255 + 0.055) / 1.055) ** 2.4 for level in colour[:3]
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


@cache
def stark(colour: Colour) -> Colour:
    light = luminance(colour) > _MIDDLE
    end = (*(theme.WHITE if light else theme.BLACK)[:3], colour[3])
    steps = (theme.mixed(colour, end, step / 20) for step in range(3 if light else 7, 21))
    return next(each for each in steps if not _LIGHTEST_DARK < luminance(each) < _DARKEST_LIGHT)


def sharpened(leaf: Leaf) -> Leaf:
    match leaf:
        case Text():
            return replace(leaf, colour=_firmer(stark(leaf.colour)))
        case Shape() if (*leaf.colour[:3], 255) in _SIGNS:  # Other shapes are pictures.
            return replace(leaf, colour=_firmer(stark(leaf.colour)))
        case Box(fill=(_, _, _, opacity), border=None) if opacity < _TINT:
            return leaf
        case Box():
            fill = leaf.fill and stark(theme.mixed(leaf.fill, leaf.fill_below or leaf.fill, 0.5))
            border = leaf.border and _firmer(_rim(leaf.border))
            return replace(leaf, fill=fill, fill_below=None, border=border)
        case Glow():
            return replace(leaf, colour=theme.faded(leaf.colour, 0))
    return leaf


def _rim(colour: Colour) -> Colour:
    return (*theme.MUTED[:3], colour[3]) if colour[:3] == theme.EDGE[:3] else colour


def _firmer(colour: Colour) -> Colour:
    """What was faded still is, since that marks what is disabled."""
    return (*colour[:3], 255 - (255 - colour[3]) // 2)
