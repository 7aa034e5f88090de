"""A tiling window manager can make the window smaller than it asks to be."""

from languages import N_, _
from ui.window.kit import theme
from ui.window.kit.elements import Box, Elements, Text
from ui.window.kit.geometry import Rect
from ui.window.paint.painter import Viewport

_LEAST_READABLE_SCALE = 0.4
_ADVICE = N_("Enlarge the window,\nor press F11.")


def advice_if_cramped(viewport: Viewport) -> Elements:
    """At the top of the window, in letters that do not shrink with it."""
    width, pixel = min(160, viewport.size[0] - 8), 1 / viewport.scale
    if viewport.scale >= _LEAST_READABLE_SCALE or width < 140:
        return ()
    rect = Rect(*viewport.point(((viewport.size[0] - width) / 2, 4)), width * pixel, 44 * pixel)
    words = Text(rect.inset(4 * pixel), _(_ADVICE), 14 * pixel, theme.INK, align="centre", elide=True)
    return Box(rect, theme.PAPER, 8 * pixel), words
