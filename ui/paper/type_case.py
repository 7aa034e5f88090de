"""Puts a line of any script on paper.

Western European letters are set in the fonts that every PDF reader has, and most others in an embedded font
of this computer. reportlab can embed only TrueType outlines and joins no letters, so what is left over is
drawn as the window draws it, and printed as a picture.
"""

import unicodedata
from functools import cache, lru_cache
from itertools import groupby
from pathlib import Path

from PIL import Image
from reportlab.lib.colors import Color
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase.pdfmetrics import registerFont, stringWidth
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from languages import _
from p2pliar.errors import UserError
from ui.paper import style
from ui.window.kit.elements import Text
from ui.window.kit.geometry import Rect
from ui.window.kit.theme import Face
from ui.window.paint import fonts, lettering, typeset

_PIXELS_A_POINT = 6
_ASCENT = 0.82  # Of the window's lines.
# Not translated: Unicode's categories.
_NEEDS_SHAPING = {"Mn", "Mc", "Me", "Cf", "R", "AL"}
_BOLD = (style.SERIF_BOLD, style.SANS_BOLD)
_WEIGHTS = ("Regular", "Bold")  # Not translated: names of files.

_Runs = tuple[tuple[str, str], ...]
"""Letters, and the name of their font."""


def length_of(line: str, font: str, size: float) -> float:
    if (runs := _runs(line, font)) is None:
        return typeset.exact_width(line, size, _face_like(font))
    return sum(stringWidth(letters, name, size) for letters, name in runs)


def put(canvas: Canvas, x: float, baseline: float, line: str, font: str, size: float, colour: Color) -> None:
    if (runs := _runs(line, font)) is None:
        _put_picture(canvas, x, baseline, line, _face_like(font), size, colour)
        return
    canvas.setFillColor(colour)
    words = canvas.beginText(x, baseline)
    for letters, name in runs:
        words.setFont(name, size)
        words.textOut(letters)
    canvas.drawText(words)


@lru_cache(maxsize=4096)
def _runs(line: str, font: str) -> _Runs | None:
    """None if the line must be a picture."""
    foreign = {letter for letter in line if not _is_western(letter)}
    if not foreign:
        return ((line, font),)
    if any(
        {unicodedata.category(each), unicodedata.bidirectional(each)} & _NEEDS_SHAPING for each in foreign
    ):
        return None
    face = Face.SERIF if font in style.SERIFS else Face.REGULAR
    family, weight = face.value.partition("-")[0], _WEIGHTS[font in _BOLD]
    own = str(Path(fonts.own_font(face)).with_name(f"{family}-{weight}.ttf"))
    candidates = (path for path in (own, *fonts.system_fonts()) if all(map(fonts.load(path).has, foreign)))
    # reportlab writes a letter beyond U+FFFF wrongly into the map from which text is copied.
    if max(foreign) > "\uffff" or (other := next(filter(_can_embed, candidates), None)) is None:
        return None
    return tuple(("".join(run), font if western else other) for western, run in groupby(line, _is_western))


def _is_western(letter: str) -> bool:
    return bool(letter.encode("cp1252", errors="ignore"))


@cache
def _can_embed(path: str) -> bool:
    """If so, the path is now the font's name."""
    try:
        registerFont(TTFont(path, path))
    except Exception:  # Fonts with other outlines, or with none, fail in many ways.
        return False
    return True


def _face_like(font: str) -> Face:
    return Face.STRONG if font in _BOLD else Face.REGULAR


def _put_picture(
    canvas: Canvas, x: float, baseline: float, line: str, face: Face, size: float, colour: Color
) -> None:
    if lacking := next((piece.text for piece in typeset.arranged(line, face) if piece.font is None), None):
        said = _(
            "No font on this computer has the letter {letter}, so the cards cannot be printed. Install "
            "Google's free Noto fonts: on Debian, fonts-noto-core, fonts-noto-cjk and fonts-noto-color-emoji."
        )
        raise UserError(said.format(letter=f"{lacking} (U+{ord(lacking[0]):04X})"))
    box = Rect(0, 0, typeset.exact_width(line, size, face) + 1, size)
    text = Text(box, line, size, face=face, anchor="top", quoted=True, fixed=True)
    mask, *corner = lettering.letter(text, _PIXELS_A_POINT)
    picture = Image.new("RGB", mask.size, colour.bitmap_rgb())
    picture.putalpha(mask)
    left, top, width, height = (each / _PIXELS_A_POINT for each in (*corner, *mask.size))
    bottom = baseline + size * _ASCENT - top - height
    canvas.drawImage(ImageReader(picture), x + left, bottom, width, height, mask="auto")
