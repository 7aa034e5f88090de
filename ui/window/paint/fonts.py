"""The product's own faces, and the system's fonts for the letters that those lack."""

import os
import subprocess
import sys
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import Protocol

import regex
from PIL import Image

from ui.window.kit.theme import Face
from ui.window.paint.unshaped import UnshapedFont

SHAPES = find_spec("uharfbuzz") is not None
"""False on Windows for ARM, for which HarfBuzz has no wheel."""

# Tried first, in this order. After them comes every other font that is installed.
# Not translated: names of fonts.
_FAVOURITES = {
    "win32": "segoeui msyh YuGothR malgun Nirmala LeelawUI ebrima seguiemj seguisym",
    "darwin": "Helvetica GeezaPro ArialHB Kohinoor Thonburi HiraginoSansGB AppleSDGothicNeo AppleSymbols "
    "AppleColorEmoji",
}
# Not translated: names of fonts.
_OTHER_FAVOURITES = "DejaVuSans NotoSansCJK-Regular NotoColorEmoji"
_BOLD_FACES = (Face.STRONG, Face.HEAVY, Face.DISPLAY)
_FONT_FILES = (".ttf", ".otf", ".ttc", ".otc")
_NEEDS_NO_GLYPH = regex.compile(r"\p{Default_Ignorable_Code_Point}")

Ink = tuple[Image.Image, int, int]
"""A mask, and its corner's offset from the pen."""


class Font(Protocol):
    def has(self, letter: str) -> bool: ...

    def advance(self, run: str) -> float:
        """In ems."""

    def draw(self, run: str, size: float, leftwards: bool) -> Ink: ...


@cache
def own_font(face: Face) -> str:
    # Not translated: names of fonts.
    package = "font_source_sans_pro" if "Sans" in face.value else "font_source_serif_pro"
    spec = find_spec(package)
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError(f"No module named {package!r}", name=package)
    # The .ttf files beside these give the serif quotation marks too little room.
    return str(Path(spec.origin).with_name("files") / f"{face.value}.otf")


@cache
def load(path: str) -> Font:
    """A collection's first font. One that will not open has no letters."""
    if not SHAPES:
        return UnshapedFont(path)
    from ui.window.paint.shaping import ShapedFont

    return ShapedFont(path)


@lru_cache(maxsize=8192)
def font_for(letters: str, face: Face) -> str | None:
    """The path of a font that has all of the letters, or None if this computer has none."""
    if letters.isascii():
        return own_font(face)
    needed = _NEEDS_NO_GLYPH.sub("", letters)

    def first_of(paths: tuple[str, ...]) -> str | None:
        return next((path for path in paths if all(map(load(path).has, needed))), None)

    if own := first_of((own_font(face), own_font(Face.STRONG))):
        return own
    borrowed = first_of(system_fonts())
    return first_of((*_bold_of(borrowed), borrowed)) if borrowed and face in _BOLD_FACES else borrowed


@cache
def _bold_of(path: str) -> tuple[str, ...]:
    family = os.path.splitext(path)[0].lower().removesuffix("-regular")
    names = {family + ending for ending in ("-bold", "b", "bd")}
    return tuple(other for other in system_fonts() if os.path.splitext(other)[0].lower() in names)


def drawable(letters: str, font: Font) -> str:
    """Without the marks that the font lacks, for each of which it would draw a box."""
    return "".join(each for each in letters if font.has(each) or _NEEDS_NO_GLYPH.match(each))


@cache
def system_fonts() -> tuple[str, ...]:
    favourites = _FAVOURITES.get(sys.platform, _OTHER_FAVOURITES).lower().split()

    def rank(path: Path) -> tuple[int, bool, bool, int, Path]:
        name = path.stem.lower().replace(" ", "")
        place = favourites.index(name) if name in favourites else len(favourites)
        styled = any(style in name for style in ("bold", "italic", "oblique", "light", "thin", "mono"))
        return place, styled, "sans" not in name, len(name.removesuffix("-regular")), path

    files = [path for folder in _folders() for path in _files_in(folder)] or _known_to_fontconfig()
    # Apple's LastResort claims every letter, and draws a box for each.
    fonts = {path for path in files if path.suffix.lower() in _FONT_FILES and path.stem != "LastResort"}
    return tuple(map(str, sorted(fonts, key=rank)))


def _folders() -> list[str]:
    if sys.platform == "win32":
        folders = [r"%WINDIR%\Fonts", r"%LOCALAPPDATA%\Microsoft\Windows\Fonts"]
        return [os.path.expandvars(folder) for folder in folders]
    if sys.platform == "darwin":
        return ["/System/Library/Fonts", "/Library/Fonts", "~/Library/Fonts"]
    shared = os.environ.get("XDG_DATA_DIRS") or "/usr/local/share:/usr/share"
    own = os.environ.get("XDG_DATA_HOME") or "~/.local/share"
    return ["~/.fonts", *(f"{folder}/fonts" for folder in (own, *shared.split(":")))]


def _files_in(folder: str) -> list[Path]:
    return [Path(place, name) for place, _, names in os.walk(os.path.expanduser(folder)) for name in names]


def _known_to_fontconfig() -> list[Path]:
    """For systems that keep their fonts elsewhere, such as NixOS."""
    try:
        listed = subprocess.run(["fc-list", "--format=%{file}\n"], capture_output=True, timeout=2, check=True)
    except (OSError, subprocess.SubprocessError):
        return []
    return [Path(os.fsdecode(line)) for line in listed.stdout.splitlines()]
