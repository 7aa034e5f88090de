"""Draws letters one by one, through Pillow: enough for our own faces, and a stand-in for HarfBuzz."""

from functools import cached_property, lru_cache

import regex
from PIL import Image, ImageDraw, ImageFont

_MEASURING_SIZE = 1000


@lru_cache(maxsize=48)
def _sized(path: str, size: float) -> ImageFont.FreeTypeFont:
    # The other engine needs FriBiDi, and text must look the same with and without it.
    return ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)


def _clusters(run: str) -> list[str]:
    return regex.findall(r"\X", regex.sub(r"\p{Default_Ignorable_Code_Point}", "", run))


class UnshapedFont:
    def __init__(self, path: str) -> None:
        self._path = path

    @cached_property
    def _letters(self) -> frozenset[int]:
        from fontTools.ttLib import TTFont

        try:
            _sized(self._path, _MEASURING_SIZE)
            with TTFont(self._path, fontNumber=0, lazy=True) as font:
                # Numbers for names, since the real names are slow to read and not needed.
                font.setGlyphOrder(list(map(str, range(font["maxp"].numGlyphs))))
                return frozenset(font.getBestCmap() or ())
        except Exception:  # A damaged table fails in whatever way its parser happens to.
            return frozenset()

    def has(self, letter: str) -> bool:
        return ord(letter) in self._letters

    def advance(self, run: str) -> float:
        return _sized(self._path, _MEASURING_SIZE).getlength("".join(_clusters(run))) / _MEASURING_SIZE

    def draw(self, run: str, size: float, leftwards: bool) -> tuple[Image.Image, int, int]:
        font, letters = _sized(self._path, size), "".join(_clusters(run)[:: -1 if leftwards else 1])
        left, top, right, bottom = (int(edge) for edge in font.getbbox(letters, anchor="ls"))
        mask = Image.new("L", (max(1, right - left), max(1, bottom - top)))
        ImageDraw.Draw(mask).text((-left, -top), letters, 255, font, anchor="ls")
        return mask, left, top
