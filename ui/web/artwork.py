"""The window's colours, icons, emblems and fonts, as a style sheet and its files."""

# Nothing here is translated: it writes CSS and SVG.

from collections.abc import Iterator, Sequence
from pathlib import Path
from urllib.parse import quote

from ui.window.kit import icons, theme
from ui.window.kit.elements import Outlines, Shape
from ui.window.kit.geometry import Rect
from ui.window.kit.theme import Colour, Face
from ui.window.paint.contrast import stark
from ui.window.paint.fonts import own_font
from ui.window.scenes.lair.emblems import EMBLEM_COUNT, draw_emblem

_FONTS = {
    Face.REGULAR: ("Lair Sans", 400),
    Face.HEAVY: ("Lair Sans", 700),
    Face.SERIF: ("Lair Serif", 600),
}
_SIDE = 24
_ROUND = "stroke-linecap='round' stroke-linejoin='round'"


def files() -> dict[str, bytes]:
    fonts = {f"{face.value}.otf": Path(own_font(face)).read_bytes() for face in _FONTS}
    return {"artwork.css": "\n".join(_rules()).encode(), **fonts}


def _rules() -> Iterator[str]:
    for face, (family, weight) in _FONTS.items():
        source = f"src:url({face.value}.otf);font-display:swap"
        yield f'@font-face{{font-family:"{family}";font-weight:{weight};{source}}}'
    for name, value in vars(theme).items():
        if isinstance(value, tuple) and isinstance(value[0], int) and name.isupper():
            variable = f"--{name.lower().replace('_', '-')}"
            yield f":root{{{variable}:{_hex(value)}}}"
            yield f":root:has(.stark){{{variable}:{_hex(theme.MUTED if name == 'EDGE' else stark(value))}}}"
    for seat, colour in enumerate(theme.SEAT_COLOURS):
        yield f".seat-{seat}{{--seat:{_hex(colour)}}}"
    square = Rect(0, 0, _SIDE, _SIDE)
    for name in icons.NAMES:
        yield f".icon-{name}{{--picture:{_picture([icons.icon(name, square, theme.BLACK)])}}}"
    for emblem in range(EMBLEM_COUNT):
        shapes = [shape for shape in draw_emblem(square, emblem) if isinstance(shape, Shape)]
        yield f".emblem-{emblem}{{background-image:{_picture(shapes)}}}"


def _hex(colour: Colour) -> str:
    return f"#{bytes(colour[:3]).hex()}"


def _picture(shapes: Sequence[Shape]) -> str:
    paths = []
    for shape in shapes:
        colour, cut_out = _hex(shape.colour), _path(shape.rect, shape.holes)
        paths += [
            f"<path fill='{colour}' fill-rule='evenodd' d='{_path(shape.rect, (outline,))}{cut_out}'/>"
            for outline in shape.fills
        ]
        if shape.strokes:
            pen = f"stroke='{colour}' stroke-width='{shape.weight}' {_ROUND}"
            paths.append(f"<path fill='none' {pen} d='{_path(shape.rect, shape.strokes)}'/>")
    frame = f"xmlns='http://www.w3.org/2000/svg' viewBox='-1 -1 {_SIDE + 2} {_SIDE + 2}'"
    svg = quote(f"<svg {frame}>{''.join(paths)}</svg>", safe=" ='/:")
    return f'url("data:image/svg+xml,{svg}")'


def _path(rect: Rect, outlines: Outlines) -> str:
    return "".join(
        "M" + " ".join(f"{rect.x + x * rect.width:.1f} {rect.y + y * rect.height:.1f}" for x, y in outline)
        for outline in outlines
    )
