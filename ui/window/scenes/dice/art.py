"""Dice and cups."""

from ui.window.kit import theme
from ui.window.kit.elements import Box, Elements, Shape
from ui.window.kit.geometry import Rect, arc, curve
from ui.window.kit.icons import icon
from ui.window.scenes.fittings import outline

_LOW, _HIGH = 0.27, 0.73
_MIDDLE = ((0.5, 0.5),)
_DIAGONAL = ((_LOW, _HIGH), (_HIGH, _LOW))
_CORNERS = (*_DIAGONAL, (_LOW, _LOW), (_HIGH, _HIGH))
_PIPS = {
    face: tuple(arc(centre, 0.16 if face == 1 else 0.1)[::2] for centre in centres)
    for face, centres in enumerate(
        (
            *(_MIDDLE, _DIAGONAL, _DIAGONAL + _MIDDLE),
            *(_CORNERS, _CORNERS + _MIDDLE, (*_CORNERS, (_LOW, 0.5), (_HIGH, 0.5))),
        ),
        start=1,
    )
}
_BODY = arc((0.5, 0.1), 0.31, 0.09, 180, 360) + arc((0.5, 0.86), 0.46, 0.12, 0, 180)
_SHADED_SIDE = outline(68, 12, 81, 10) + arc((0.5, 0.86), 0.46, 0.12, 0, 55)
_SHINE = curve(*outline(28, 26, 26, 40, 23, 54, 20, 68))
_BANDS = (arc((0.5, 0.79), 0.44, 0.11, 4, 176), arc((0.5, 0.15), 0.315, 0.09, 6, 174))


def die(rect: Rect, face: int | None, counts: bool | None = None) -> Elements:
    """At a showing, a die that counts is gold and rimmed, and one that does not is dark and smaller."""
    if counts is False:
        rect = rect.inset(rect.width * 0.1)
    radius = rect.width / 5
    if face is None:
        blank = Box(rect, theme.mixed(theme.FELT, theme.PAPER, 0.45), radius, shadow=2)
        return (blank, icon("question", rect.inset(rect.width / 5), theme.FELT_DEEP))
    pips = theme.LIE_DEEP if face == 1 else theme.INK
    if counts is None:
        body = Box(rect, theme.WHITE, radius, fill_below=theme.PAPER_DEEP, shadow=max(2, rect.width / 10))
    elif counts:
        gold = theme.mixed(theme.BRASS, theme.WHITE, 0.55)
        body = Box(rect, gold, radius, theme.WHITE, 2, theme.BRASS, 10, theme.BRASS)
    else:
        body = Box(rect, theme.faded(theme.NIGHT, 0.5), radius, theme.faded(theme.TEXT, 0.25))
        pips = theme.faded(theme.TEXT, 0.65)
    return (body, Shape(rect, pips, _PIPS[face]))


def cup(rect: Rect) -> Elements:
    """Upside down, as it stands over the dice."""
    fine = rect.width / 36
    shadow = Rect(
        rect.x - rect.width * 0.04, rect.y + rect.height * 0.8, rect.width * 1.12, rect.height * 0.26
    )
    return (
        Shape(shadow, theme.faded(theme.BLACK, 0.35), (arc((0.5, 0.5), 0.5),)),
        Shape(rect, theme.mixed(theme.WINE, theme.LIE_DEEP, 0.25), (_BODY,)),
        Shape(rect, theme.faded(theme.NIGHT, 0.28), (_SHADED_SIDE,)),
        Shape(rect, theme.mixed(theme.WINE, theme.LIE, 0.3), (arc((0.5, 0.1), 0.31, 0.09),)),
        Shape(rect, theme.faded(theme.WHITE, 0.16), strokes=(_SHINE,), weight=fine * 2),
        Shape(rect, theme.BRASS, strokes=_BANDS, weight=fine * 1.1),
        icon(
            "mask", rect.centred(rect.width * 0.4, rect.width * 0.4).moved(0, rect.height * 0.05), theme.BRASS
        ),
    )
