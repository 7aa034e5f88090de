"""Players' text, made safe to show in a window, a terminal or a report, and to name a file by."""

import re
import unicodedata
from collections.abc import Callable, Iterable

NAMELESS = "Player"  # Not translated: names enter the charter.

_MOST_MARKS = 3  # Enough for every living script, and too few for a tower.
_MOST_FILE_NAME_BYTES = 80
_JOINERS = "\u200c\u200d"
# Letters and symbols by category, but they draw nothing.
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0"
_NEVER_DRAWN = re.compile(
    "[\u061c\u2064-\u2069\ufdd0-\ufdef\ufff0-\ufff8\U000e0000-\U000e00ff\U000e01f0-\U000e0fff]"
)
_REGIONAL_FLAG = re.compile("(\U0001f3f4[\U000e0061-\U000e007a]{5}\U000e007f)")
# Spaces, accents, joiners and variation selectors. Other marks tell words apart in their scripts.
_EASY_TO_MISS = re.compile(
    "[ \u0300-\u036f\u17b4\u17b5\u180b-\u180f\u200c\u200d\ufe00-\ufe0f\U000e0100-\U000e01ef]"
)
_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)\d", re.IGNORECASE)
_LOOK_ALIKES = str.maketrans(
    "АВЕКМНОРСТУХЅІЈаеорсухѕіјԁһӏԛԝΑΒΕΖΗΙΚΜΝΟΡΤΥΧαικνορυıɡɑ01|",
    "ABEKMHOPCTYXSIJaeopcyxsijdhlqwABEZHIKMNOPTYXaikvopuigaoll",
)


def harmless(text: str, category_of: Callable[[str], str] = unicodedata.category) -> str:
    """One line with no controls, direction overrides, lone surrogates or towers of marks."""
    pieces = _REGIONAL_FLAG.split(text)
    return "".join(
        piece if index % 2 else _drawable(piece, category_of) for index, piece in enumerate(pieces)
    )


def file_safe(text: str) -> str:
    """A short, non-empty part of a file name that Linux, macOS and Windows all accept."""
    letters = unicodedata.normalize("NFKC", harmless(text))
    kept = "".join(each if unicodedata.category(each)[0] in "LMN" else " " for each in letters)
    name = "-".join(kept.split()).encode()[:_MOST_FILE_NAME_BYTES].decode(errors="ignore").strip("-")
    if _WINDOWS_DEVICE.fullmatch(name):
        return f"{name}_"
    return name if any(each.isalnum() for each in name) else "unnamed"


def distinct_names(names: Iterable[str]) -> tuple[str, ...]:
    """Harmless names. The first of several that look alike keeps its name, and the rest are numbered."""
    taken: set[str] = set()
    shown = []
    for name in names:
        plain = " ".join(harmless(name).split())
        plain = plain if _outline(plain) else NAMELESS
        candidate, number = plain, 1
        while _outline(candidate) in taken:
            number += 1
            candidate = f"{plain} ({number})"
        taken.add(_outline(candidate))
        shown.append(candidate)
    return tuple(shown)


def _drawable(text: str, category_of: Callable[[str], str]) -> str:
    kept: list[str] = []
    marks = 0
    for character in text:
        category = category_of(character)
        if character in _JOINERS:
            # Emoji and several scripts need one after a letter or a symbol of their own.
            if kept and not kept[-1].isascii() and kept[-1] not in _JOINERS:
                kept.append(character)
        elif character in "\t\n\v\f\r\x85" or character in _BLANKS or category[0] == "Z":
            kept.append(" ")
            marks = 0
        elif category in ("Cc", "Cf", "Cs") or _NEVER_DRAWN.match(character):  # Not translated: categories.
            continue
        else:
            marks = marks + 1 if category in ("Mn", "Me") else 0  # Not translated: categories.
            if marks <= _MOST_MARKS:
                kept.append(character)
    return "".join(kept)


def _outline(name: str) -> str:
    """What is left of a name at a glance: no case, accents, spaces or choice of alphabet."""
    letters = unicodedata.normalize("NFKD", name).translate(_LOOK_ALIKES).casefold()
    return _EASY_TO_MISS.sub("", letters).replace("i", "l").replace("rn", "m")
