"""Joins, reorders and draws the letters of any script, through HarfBuzz."""

import io
import math
from functools import cached_property
from typing import Any

import uharfbuzz as hb
from PIL import Image, ImageChops

# Some of Apple's fonts keep their glyphs in a table that only macOS can draw.
_DRAWABLE_TABLES = {"glyf", "CFF ", "CFF2", "CBDT", "sbix"}
# HarfBuzz counts in whole numbers.
_EM = 2048


class ShapedFont:
    def __init__(self, path: str) -> None:
        try:
            face = hb.Face(hb.Blob.from_file_path(path))
        except hb.HarfBuzzError:
            face = hb.Face(b"")
        self._font = hb.Font(face)
        self._font.scale = (_EM, _EM)
        # A variable font may start at its thinnest.
        self._font.set_variations({"wght": 400})

    @cached_property
    def _drawable(self) -> bool:
        return any(len(self._font.face.reference_table(tag)) for tag in _DRAWABLE_TABLES)

    def has(self, letter: str) -> bool:
        return bool(self._font.get_nominal_glyph(ord(letter))) and self._drawable

    def advance(self, run: str) -> float:
        return float(sum(place.x_advance for _, place in self._glyphs(run)) / _EM)

    def draw(self, run: str, size: float, leftwards: bool) -> tuple[Image.Image, int, int]:
        scale, pen, parts = size / _EM, 0, []
        for glyph, place in self._glyphs(run, "rtl" if leftwards else "ltr"):
            extents = self._font.get_glyph_extents(glyph.codepoint)
            if extents and extents.width and extents.height:
                x, y = (pen + place.x_offset) * scale, place.y_offset * scale
                parts.append(self._glyph(glyph.codepoint, extents, scale, x, y))
            pen += place.x_advance
        return _together(parts)

    def _glyphs(self, run: str, direction: str | None = None) -> list[tuple[Any, Any]]:
        """From left to right."""
        buffer = hb.Buffer()
        buffer.add_codepoints(list(map(ord, run)))
        if direction:
            buffer.direction = direction
        buffer.guess_segment_properties()
        hb.shape(self._font, buffer)
        return list(zip(buffer.glyph_infos, buffer.glyph_positions or (), strict=True))

    def _glyph(
        self, glyph: int, extents: Any, scale: float, x: float, y: float
    ) -> tuple[Image.Image, int, int]:
        """HarfBuzz counts upwards. A glyph in colour becomes its brightness."""
        left, top = math.floor(x + extents.x_bearing * scale), math.ceil(y + extents.y_bearing * scale)
        size = (math.ceil(abs(extents.width) * scale) + 1, math.ceil(abs(extents.height) * scale) + 1)
        if png := self._font.get_glyph_color_png(glyph).data:
            picture = Image.open(io.BytesIO(png)).convert("RGBA").resize(size)
            return ImageChops.multiply(picture.convert("L"), picture.getchannel("A")), left, -top
        painter = hb.RasterPaint()
        painter.foreground = hb.Color(255, 255, 255, 255)
        painter.transform = (scale, 0, 0, scale, x, y)
        painter.extents = hb.RasterExtents(left, top - size[1], *size, 0)
        painter.paint_glyph(self._font, glyph)
        if (painted := painter.render()) is None:
            return Image.new("L", size), left, -top
        picture = Image.frombytes("RGB", size, painted.buffer, "raw", "BGRX", painted.extents.stride, -1)
        return picture.convert("L"), left, -top


def _together(parts: list[tuple[Image.Image, int, int]]) -> tuple[Image.Image, int, int]:
    left, top = min((x for _, x, _ in parts), default=0), min((y for _, _, y in parts), default=0)
    right = max((x + mask.width for mask, x, _ in parts), default=1)
    bottom = max((y + mask.height for mask, _, y in parts), default=1)
    whole = Image.new("L", (right - left, bottom - top))
    for mask, x, y in parts:
        whole.paste(255, (x - left, y - top), mask)
    return whole, left, top
