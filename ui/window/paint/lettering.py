"""Draws set text from cached glyphs, which are placed to a third of a pixel."""

import math
from collections.abc import Iterable
from functools import lru_cache

from PIL import Image, ImageDraw

from ui.window.kit.elements import Text
from ui.window.paint import typeset
from ui.window.paint.direction import runs_leftwards
from ui.window.paint.fonts import Ink
from ui.window.paint.typeset import Piece

_FINE = 3
_BASELINE = 0.82
# Thin strokes fade when a large drawing is averaged down; this gives their weight back.
_CONTRAST = [round(255 * (level / 255) ** 0.85) for level in range(256)]


@lru_cache(maxsize=512)
def _large_glyph(piece: Piece, size: float) -> Ink:
    if piece.font is None:
        return _tile(piece.text[0], size), round(size * 0.06), -round(size * 0.78)
    return piece.font.draw(piece.text, size, piece.leftwards)


def _tile(letter: str, size: float) -> Image.Image:
    """Stands for a letter that no font has. Its pips come from the code, so that most such letters differ."""
    side = max(4, round(size * 0.88))
    mask = Image.new("L", (side, side))
    pen = ImageDraw.Draw(mask)
    pen.rounded_rectangle((0, 0, side - 1, side - 1), side / 5, fill=255)
    pattern = (ord(letter) - ord("🎲") + 0b101010101) % 512
    for place in (place for place in range(9) if pattern >> place & 1):
        x, y, radius = side * (1 + place % 3) / 4, side * (1 + place // 3) / 4, side / 10
        pen.ellipse((x - radius, y - radius, x + radius, y + radius), fill=0)
    return mask


@lru_cache(maxsize=4096)
def _glyph(piece: Piece, size: float, phase: int) -> Ink:
    large, left, top = _large_glyph(piece, size * _FINE)
    (x, across), (y, down) = divmod(left + phase, _FINE), divmod(top, _FINE)
    width, height = (
        math.ceil(length / _FINE) * _FINE for length in (large.width + across, large.height + down)
    )
    return large.crop((-across, -down, width - across, height - down)).reduce(_FINE), x, y


def _draw_line(mask: Image.Image, line: Iterable[Piece], x: float, y: int, size: float, gap: float) -> None:
    pen = ImageDraw.Draw(mask)
    for piece in line:
        if piece.text != " ":
            pixel, phase = divmod(round(x * _FINE), _FINE)
            glyph, left, top = _glyph(piece, size, phase)
            pen.bitmap((pixel + left, y + top), glyph, 255)
        x += piece.advance * size + gap * len(piece.text)


def letter(text: Text, scale: float) -> tuple[Image.Image, int, int]:
    """The text's mask, and its corner's offset from the corner of the text's box."""
    setting = typeset.set_text(text)
    size = setting.size * scale
    # Many scripts stack their marks higher and lower than Latin does.
    margin = math.ceil(size * (0.3 if text.text.isascii() else 0.6))
    leftwards = runs_leftwards(text.text, text.quoted)
    left = math.floor(typeset.indent_of(text, setting.width) * scale) - margin
    top = math.floor(typeset.top_of(text, setting) * scale) - margin
    mask = Image.new(
        "L", whole_pixels(setting.width * scale + 2 * margin, setting.height * scale + 2 * margin)
    )
    for index, line in enumerate(setting.lines):
        width = typeset.exact_width(line, setting.size, text.face, text.tracking)
        baseline = typeset.top_of(text, setting) * scale + size * (_BASELINE + index * text.leading)
        x = typeset.indent_of(text, width) * scale - left
        pieces = typeset.arranged(line, text.face, leftwards, text.quoted)
        _draw_line(mask, pieces, x, round(baseline) - top, size, text.tracking * scale)
    return mask.point(_CONTRAST), left, top


def whole_pixels(width: float, height: float) -> tuple[int, int]:
    return max(1, round(width)), max(1, round(height))
