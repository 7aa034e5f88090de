"""Lines of output, and fitting them to a terminal's width and alphabet."""

import unicodedata
from dataclasses import dataclass
from enum import Enum

from languages.lines import in_columns
from languages.lines import width_of as width_of

_STAND_INS = str.maketrans(
    {"’": "'", "‘": "'", "“": '"', "”": '"', "–": "-", "—": "-", "−": "-", "─": "-", "·": "|", "×": "x"}
    | {"♠": "s", "♥": "h", "♦": "d", "♣": "c", "→": "->"}
)


class Tone(Enum):
    """Each value is a colour code. The words of a line always say what its colour says."""

    PLAIN = ""
    STRONG = "1"
    FAINT = "2"
    BAD = "31"
    GOOD = "32"
    WARNING = "33"
    CHAT = "35"
    QUESTION = "1;36"
    PRINT = "30;107"


@dataclass(frozen=True)
class TextLine:
    text: str = ""
    tone: Tone = Tone.PLAIN
    hang: int = 2
    """How far the rows after the first are indented."""


def heading(text: str) -> list[TextLine]:
    return [TextLine(), TextLine(f"── {text} ──", Tone.STRONG)]


def padded(text: str, width: int) -> str:
    return text + " " * (width - width_of(text))


def clipped(text: str, width: int, *, keep_end: bool = False) -> str:
    if width_of(text) <= width:
        return text
    while text and width_of(text) > width - 2:
        text = text[-width:][1:] if keep_end else text[:width][:-1]
    return (f"..{text}" if keep_end else f"{text}..")[: max(0, width) if not text else None]


def wrapped(line: TextLine, width: int) -> list[str]:
    """Never breaks a word, so that an invite or a path can be copied whole."""
    return in_columns(line.text, width, " " * min(line.hang, width // 3))


def encodable(text: str, encoding: str) -> str:
    """The text with the nearest plain characters for those that the terminal lacks."""
    return "".join(each if _has(encoding, each) else _stand_in(each) for each in text)


def _has(encoding: str, character: str) -> bool:
    return bool(character.encode(encoding, errors="ignore"))


def _stand_in(character: str) -> str:
    plain = unicodedata.normalize("NFKD", character.translate(_STAND_INS))
    return plain.encode("ascii", errors="ignore").decode() or "?" * bool(width_of(character))
