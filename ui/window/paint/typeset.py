"""Measures and breaks text in stage units, so that a layout is the same in every window."""

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, groupby

import regex
from bidi.mirror import MIRRORED

from languages.lines import unbreakable
from p2pliar.plain_text import harmless
from ui.window.kit import look
from ui.window.kit.elements import Text
from ui.window.kit.theme import Face
from ui.window.paint import fonts
from ui.window.paint.direction import stretches
from ui.window.paint.unshaped import UnshapedFont

_CLUSTER = regex.compile(r"\X")


@dataclass(frozen=True, slots=True)
class Piece:
    """A letter of our own faces, or a run in a system font. With no font it is drawn as a tile."""

    text: str
    font: fonts.Font | None
    advance: float
    """In ems."""
    leftwards: bool = False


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
    return _printable(text)


@lru_cache(maxsize=2048)
def _printable(text: str) -> str:
    return unicodedata.normalize("NFC", harmless(text))


def clusters(text: str) -> list[str]:
    """What a reader takes for single letters: each with its marks, and an emoji with all its parts."""
    return list(text) if text.isascii() else _CLUSTER.findall(text)


@lru_cache(maxsize=4096)
def _own_letter(cluster: str, face: Face) -> Piece:
    if len(cluster) == 1:
        font = _letter_by_letter(fonts.own_font(face))
        return Piece(cluster, font, font.advance(cluster))
    # Our faces place a mark well only on a bare letter, and a grapheme joiner keeps the letter bare.
    parts = unicodedata.normalize("NFD", cluster)
    marked, shaper = f"{parts[0]}\u034f{parts[1:]}", fonts.load(fonts.own_font(face))
    return Piece(marked, shaper, shaper.advance(marked))


_letter_by_letter = lru_cache(UnshapedFont)


def _borrowed(run: str, face: Face, leftwards: bool) -> Iterator[Piece]:
    """Letters join only within one font, so one that has them all is best."""
    whole = fonts.font_for(run, face)

    def font_of(cluster: str) -> str | None:
        return whole or fonts.font_for(cluster, face) or fonts.font_for(cluster[0], face)

    for path, group in groupby(clusters(run), font_of):
        if path is None:
            yield from (Piece(cluster, None, 1) for cluster in group)
        else:
            font = fonts.load(path)
            letters = fonts.drawable("".join(group), font)
            yield Piece(letters, font, font.advance(letters), leftwards)


@lru_cache(maxsize=4096)
def pieces(word: str, face: Face, leftwards: bool = False) -> tuple[Piece, ...]:
    """In the order of reading."""
    found: list[Piece] = []
    for own, group in groupby(
        clusters(word), lambda each: fonts.font_for(each, face) == fonts.own_font(face)
    ):
        if own:
            found += [_own_letter(MIRRORED.get(each, each) if leftwards else each, face) for each in group]
        else:
            found += _borrowed("".join(group), face, leftwards)
    return tuple(found)


def arranged(line: str, face: Face, leftwards: bool = False, quoted: bool = False) -> Iterator[Piece]:
    """A line's pieces from left to right."""
    for start, end, backwards in stretches(line, leftwards, quoted):
        words = regex.split("( )", line[start:end])
        found = [piece for word in words for piece in pieces(word, face, backwards)]
        yield from reversed(found) if backwards else found


def caret_offset(line: str, index: int, size: float, leftwards: bool) -> float:
    """How far from the left of a player's line the caret stands, after this many of its characters."""
    x, size = 0.0, look.grown(size)
    for start, end, backwards in stretches(line, leftwards, True):
        width = exact_width(line[start:end], size)
        if start < index <= end or start == index == 0:
            passed = min(width, exact_width(line[start:index], size))
            return x + (width - passed if backwards else passed)
        x += width
    return x


@lru_cache(maxsize=8192)
def _ems(word: str, face: Face) -> float:
    return sum(piece.advance for piece in pieces(word, face))


def width_of(text: str, size: float, face: Face = Face.REGULAR, tracking: float = 0) -> float:
    """The room that text of this normal size wants, at the reader's size. So is `height_of`."""
    return exact_width(text, look.grown(size), face, tracking)


def exact_width(text: str, size: float, face: Face = Face.REGULAR, tracking: float = 0) -> float:
    words = printable(text).split(" ")
    ems = sum(_ems(word, face) for word in words) + _ems(" ", face) * (len(words) - 1)
    return ems * size + tracking * len(text)


def _longest_start(text: str, width: float, size: float, face: Face, tracking: float, tail: str = "") -> int:
    """Never ends inside a cluster."""
    ends = [0, *accumulate(map(len, clusters(text)))]
    low, high = 0, len(ends) - 1
    while low < high:
        middle = (low + high + 1) // 2
        fits = exact_width(text[: ends[middle]] + tail, size, face, tracking) <= width
        low, high = (middle, high) if fits else (low, middle - 1)
    return ends[low]


def shortened(text: str, width: float, size: float, face: Face = Face.REGULAR, tracking: float = 0) -> str:
    if exact_width(text, size, face, tracking) <= width:
        return text
    return text[: _longest_start(text, width, size, face, tracking, "…")].rstrip() + "…"


@lru_cache(maxsize=2048)
def wrap(
    text: str, width: float, size: float, face: Face = Face.REGULAR, tracking: float = 0
) -> tuple[str, ...]:
    lines: list[str] = []
    for paragraph in text.split("\n"):
        line, used = "", 0.0
        for word in unbreakable(printable(paragraph)):
            needed = exact_width(word, size, face, tracking)
            if line and used + needed > width + 0.01:
                lines.append(line)
                line, used, word = "", 0, word.removeprefix(" ")
                needed = exact_width(word, size, face, tracking)
            while needed > width + 0.01 and len(word) > 1:
                length = max(1, _longest_start(word, width, size, face, tracking))
                lines.append(word[:length])
                word = word[length:]
                needed = exact_width(word, size, face, tracking)
            line, used = line + word, used + needed
        lines.append(line)
    return tuple(lines)


def height_of(
    text: str, width: float, size: float, face: Face = Face.REGULAR, leading: float = 1.22
) -> float:
    size = look.grown(size)
    return len(wrap(text, width, size, face)) * size * leading


def set_text(text: Text) -> SetText:
    return _set_from(text, text.size if text.fixed else look.grown(text.size))


@lru_cache(maxsize=2048)
def _set_from(text: Text, size: float) -> SetText:
    width, face, tracking = text.rect.width, text.face, text.tracking
    smallest = text.smallest or text.size
    while True:
        lines = wrap(text.text, width, size, face, tracking)
        room = max(1, int(text.rect.height / (size * text.leading) + 0.05))
        words_whole = _parts_of(" ".join(lines)) <= _parts_of(text.text)
        if size <= smallest or (len(lines) <= room and words_whole and size <= text.rect.height):
            break
        size = max(smallest, size - 1)
    cut = len(lines) > room
    if cut:
        rest = " ".join(lines[room - 1 :]) if room > 1 else printable(text.text)
        lines = (*lines[: room - 1], shortened(rest + "…", width, size, face, tracking))
    widest = max(exact_width(line, size, face, tracking) for line in lines)
    return SetText(lines, size, widest, size * (1 + (len(lines) - 1) * text.leading), cut)


def _parts_of(text: str) -> int:
    return len(unbreakable(" ".join(text.split())))


def top_of(text: Text, setting: SetText) -> float:
    """How far below the top of its box the first line begins."""
    spare = text.rect.height - setting.height
    margin = min(spare / 2, setting.size * (text.leading - 1) / 2)
    return {"top": margin, "middle": spare / 2, "bottom": spare - margin}[text.anchor]


def indent_of(text: Text, width: float) -> float:
    return (text.rect.width - width) * {"left": 0, "centre": 0.5, "right": 1}[text.align]
