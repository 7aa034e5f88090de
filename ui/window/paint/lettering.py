"""Draws set text from cached glyphs, which are placed to a third of a pixel."""

import math
from functools import lru_cache

from PIL import Image, ImageChops, ImageDraw

from ui.window.kit.elements import Text
from ui.window.kit.theme import Face
from ui.window.paint import fonts, typeset

_FINE = 3
_BASELINE = 0.82
# Thin strokes fade when a large drawing is averaged down; this gives their weight back.
_CONTRAST = [round(255 * (level / 255) ** 0.85) for level in range(256)]


@lru_cache(maxsize=512)
def _large_glyph(text: str, path: str | None, size: float) -> tuple[Image.Image, int, int]:
    """The mask, and its corner's offset from the pen."""
    if path is None:
        return _tile(text, size), round(size * 0.06), -round(size * 0.78)
    font = fonts.load(path, size)
    left, top, right, bottom = (int(edge) for edge in font.getbbox(text, anchor="ls"))
    extent = (max(1, right - left), max(1, bottom - top))
    if font.size == size:
        mask = Image.new("L", extent)
        ImageDraw.Draw(mask).text((-left, -top), text, 255, font, anchor="ls")
        return mask, left, top
    picture = Image.new("RGBA", extent)
    ImageDraw.Draw(picture).text((-left, -top), text, "white", font, anchor="ls", embedded_color=True)
    mask = ImageChops.multiply(picture.convert("L"), picture.getchannel("A"))
    ratio = size / font.size
    mask = mask.resize((math.ceil(mask.width * ratio), math.ceil(mask.height * ratio)))
    return mask, round(left * ratio), round(top * ratio)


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
def _glyph(text: str, path: str | None, size: float, phase: int) -> tuple[Image.Image, int, int]:
    large, left, top = _large_glyph(text, path, size * _FINE)
    (x, across), (y, down) = divmod(left + phase, _FINE), divmod(top, _FINE)
    width, height = (
        math.ceil(length / _FINE) * _FINE for length in (large.width + across, large.height + down)
    )
    return large.crop((-across, -down, width - across, height - down)).reduce(_FINE), x, y


def _draw_line(mask: Image.Image, line: str, x: float, y: int, size: float, face: Face, gap: float) -> None:
    pen = ImageDraw.Draw(mask)
    for word in line.split(" "):
        for piece in typeset.pieces(word, face):
            pixel, phase = divmod(round(x * _FINE), _FINE)
            glyph, left, top = _glyph(piece.text, piece.font, size, phase)
            pen.bitmap((pixel + left, y + top), glyph, 255)
            x += piece.advance * size + gap * len(piece.text)
        x += typeset.width_of(" ", size, face, gap)


def letter(text: Text, scale: float) -> tuple[Image.Image, int, int]:
    """The text's mask, and its corner's offset from the corner of the text's box."""
    setting = typeset.set_text(text)
    size = setting.size * scale
    margin = math.ceil(size * 0.3)
    left = math.floor(typeset.indent_of(text, setting.width) * scale) - margin
    top = math.floor(typeset.top_of(text, setting) * scale) - margin
    mask = Image.new(
        "L", whole_pixels(setting.width * scale + 2 * margin, setting.height * scale + 2 * margin)
    )
    for index, line in enumerate(setting.lines):
        width = typeset.width_of(line, setting.size, text.face, text.tracking)
        baseline = typeset.top_of(text, setting) * scale + size * (_BASELINE + index * text.leading)
        x = typeset.indent_of(text, width) * scale - left
        _draw_line(mask, line, x, round(baseline) - top, size, text.face, text.tracking * scale)
    return mask.point(_CONTRAST), left, top


def whole_pixels(width: float, height: float) -> tuple[int, int]:
    return max(1, round(width)), max(1, round(height))
