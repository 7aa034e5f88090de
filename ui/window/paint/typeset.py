"""Measures and breaks text in stage units, so that a layout is the same in every window."""

import unicodedata
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby

from ui.window.kit.elements import Text
from ui.window.kit.theme import Face
from ui.window.paint import fonts

_MEASURING_SIZE = 1000
_UNSEEN = {"Cc", "Cf", "Cs", "Zl", "Zp"}
_VARIATION_SELECTORS = range(0xFE00, 0xFE10)


@dataclass(frozen=True, slots=True)
class Piece:
    """A letter of our own faces, or a run in a system font. With no font it is drawn as a tile."""

    text: str
    font: str | None
    advance: float


@dataclass(frozen=True, slots=True)
class SetText:
    lines: tuple[str, ...]
    size: float
    width: float
    height: float
    cut: bool


def printable(text: str) -> str:
    """Drops escape codes and direction overrides, and joins accents to their letters."""
    if text.isascii() and text.isprintable():
        return text
    return "".join(
        " " if letter.isspace() else letter
        for letter in unicodedata.normalize("NFC", text)
        if letter.isspace()
        or not (unicodedata.category(letter) in _UNSEEN or ord(letter) in _VARIATION_SELECTORS)
    )


@lru_cache(maxsize=16384)
def _advance(text: str, path: str) -> float:
    font = fonts.load(path, _MEASURING_SIZE)
    return font.getlength(text) / font.size


@lru_cache(maxsize=4096)
def pieces(text: str, face: Face) -> tuple[Piece, ...]:
    """Advances are in ems."""
    found: list[Piece] = []
    for path, letters in groupby(text, lambda letter: fonts.font_for(letter, face)):
        run = "".join(letters)
        if path is None:
            found += [Piece(letter, None, 1) for letter in run]
        elif path == fonts.own_font(face):
            found += [Piece(letter, path, _advance(letter, path)) for letter in run]
        else:
            found.append(Piece(run, path, _advance(run, path)))
    return tuple(found)


@lru_cache(maxsize=8192)
def _ems(word: str, face: Face) -> float:
    return sum(piece.advance for piece in pieces(word, face))


def width_of(text: str, size: float, face: Face = Face.REGULAR, tracking: float = 0) -> float:
    words = printable(text).split(" ")
    ems = sum(_ems(word, face) for word in words) + _ems(" ", face) * (len(words) - 1)
    return ems * size + tracking * len(text)


def _longest_start(text: str, width: float, size: float, face: Face, tracking: float, tail: str = "") -> int:
    low, high = 0, len(text)
    while low < high:
        middle = (low + high + 1) // 2
        fits = width_of(text[:middle] + tail, size, face, tracking) <= width
        low, high = (middle, high) if fits else (low, middle - 1)
    return low


def shortened(text: str, width: float, size: float, face: Face = Face.REGULAR, tracking: float = 0) -> str:
    if width_of(text, size, face, tracking) <= width:
        return text
    return text[: _longest_start(text, width, size, face, tracking, "…")].rstrip() + "…"


@lru_cache(maxsize=2048)
def wrap(
    text: str, width: float, size: float, face: Face = Face.REGULAR, tracking: float = 0
) -> tuple[str, ...]:
    lines: list[str] = []
    space = width_of(" ", size, face, tracking)
    for paragraph in text.split("\n"):
        words: list[str] = []
        used = 0.0
        for word in printable(paragraph).split(" "):
            needed = width_of(word, size, face, tracking)
            if words and used + needed > width + 0.01:
                lines.append(" ".join(words))
                words, used = [], 0
            while needed > width + 0.01 and len(word) > 1:
                length = max(1, _longest_start(word, width, size, face, tracking))
                lines.append(word[:length])
                word = word[length:]
                needed = width_of(word, size, face, tracking)
            words.append(word)
            used += needed + space
        lines.append(" ".join(words))
    return tuple(lines)


def height_of(
    text: str, width: float, size: float, face: Face = Face.REGULAR, leading: float = 1.22
) -> float:
    return len(wrap(text, width, size, face)) * size * leading


@lru_cache(maxsize=2048)
def set_text(text: Text) -> SetText:
    width, face, tracking = text.rect.width, text.face, text.tracking
    size, smallest = text.size, text.smallest or text.size
    while True:
        lines = wrap(text.text, width, size, face, tracking)
        room = max(1, int(text.rect.height / (size * text.leading) + 0.05))
        words_whole = len(" ".join(lines).split()) <= len(text.text.split())
        if size <= smallest or (len(lines) <= room and words_whole and size <= text.rect.height):
            break
        size = max(smallest, size - 1)
    cut = len(lines) > room
    if cut:
        rest = " ".join(lines[room - 1 :]) if room > 1 else printable(text.text)
        lines = (*lines[: room - 1], shortened(rest + "…", width, size, face, tracking))
    widest = max(width_of(line, size, face, tracking) for line in lines)
    return SetText(lines, size, widest, size * (1 + (len(lines) - 1) * text.leading), cut)


def top_of(text: Text, setting: SetText) -> float:
    """How far below the top of its box the first line begins."""
    spare = text.rect.height - setting.height
    margin = min(spare / 2, setting.size * (text.leading - 1) / 2)
    return {"top": margin, "middle": spare / 2, "bottom": spare - margin}[text.anchor]


def indent_of(text: Text, width: float) -> float:
    return (text.rect.width - width) * {"left": 0, "centre": 0.5, "right": 1}[text.align]
