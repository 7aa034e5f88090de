"""The product's own faces, and the system's fonts for the letters that those lack."""

import shutil
import subprocess
import sys
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path

from fontTools.ttLib import TTFont, TTLibError
from PIL import ImageFont

from ui.window.kit.theme import Face

_SYSTEM_FONTS = {
    "win32": "segoeui.ttf msyh.ttc YuGothR.ttc malgun.ttf Nirmala.ttf Nirmala.ttc LeelawUI.ttf "
    "seguisym.ttf seguiemj.ttf",
    "darwin": "Helvetica.ttc PingFang.ttc Hiragino_Sans_GB.ttc AppleSDGothicNeo.ttc Arial_Unicode.ttf "
    "Apple_Symbols.ttf Apple_Color_Emoji.ttc",
}
_OTHER_FONTS = "DejaVuSans.ttf NotoSansCJK-Regular.ttc NotoColorEmoji.ttf"
# Colour emoji fonts hold pictures of one size only.
_PICTURE_SIZES = (109, 160)


@cache
def own_font(face: Face) -> str:
    package = "font_source_sans_pro" if "Sans" in face.value else "font_source_serif_pro"
    spec = find_spec(package)
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError(f"No module named {package!r}", name=package)
    # The .ttf files beside these give the serif quotation marks too little room.
    return str(Path(spec.origin).with_name("files") / f"{face.value}.otf")


@lru_cache(maxsize=48)
def load(path: str, size: float) -> ImageFont.FreeTypeFont:
    """The font at this size or, if it has only pictures, at theirs. Raises OSError."""
    own = Path(path).name.startswith(("SourceSansPro", "SourceSerifPro"))
    engine = ImageFont.Layout.BASIC if own else None
    for tried in (size, *_PICTURE_SIZES):
        try:
            return ImageFont.truetype(path, tried, layout_engine=engine)
        except OSError:
            continue
    raise OSError(f"cannot open {path}")


@lru_cache(maxsize=8192)
def font_for(letter: str, face: Face) -> str | None:
    """The path of a font that can draw the letter, or None if this computer has none."""
    if letter.isascii():
        return own_font(face)
    for path in (own_font(face), own_font(Face.STRONG)):
        if _has(path, letter):
            return path
    known = next((path for path in _system_fonts() if _has(path, letter)), None)
    if known is None and (suggested := _ask_fontconfig(ord(letter) // 64)) and _has(suggested, letter):
        return suggested
    return known


def _has(path: str, letter: str) -> bool:
    return ord(letter) in _coverage(path)


@cache
def _coverage(path: str) -> frozenset[int]:
    """A collection's first font is the one that is drawn. A font that will not open covers nothing."""
    try:
        load(path, 24)
        with TTFont(path, fontNumber=0, lazy=True) as font:
            # Numbers for names, since the real names are slow to read and not needed.
            font.setGlyphOrder(list(map(str, range(font["maxp"].numGlyphs))))
            return frozenset(font.getBestCmap() or ())
    except (OSError, KeyError, TTLibError):
        return frozenset()


@cache
def _system_fonts() -> tuple[str, ...]:
    paths = []
    for name in _SYSTEM_FONTS.get(sys.platform, _OTHER_FONTS).split():
        try:
            paths.append(str(load(name.replace("_", " "), 24).path))
        except OSError:
            continue
    return tuple(paths)


_blocks_asked: set[int] = set()


@cache
def _ask_fontconfig(block: int) -> str | None:
    """One question for 64 neighbouring letters, and few in all, so that odd chat cannot stall the window."""
    program = shutil.which("fc-match")
    if program is None or len(_blocks_asked) >= 24:
        return None
    _blocks_asked.add(block)
    command = [program, "--format=%{file}", f":charset={block * 64 + 21:x}"]
    try:
        return subprocess.run(command, capture_output=True, text=True, timeout=1, check=True).stdout or None
    except (OSError, ValueError, subprocess.SubprocessError):
        return None
