"""Where a line may end: at a space, or beside a Chinese or Japanese character."""

import re
import unicodedata
from collections.abc import Callable

_UNSPACED = "[\u2e80-\u30ff\u3400-\u9fff\uf900-\ufaff\uff01-\uff60\U00020000-\U0003ffff]"
_NEVER_FIRST = (
    "[ ,.;:!?%)\\]}’”…—·、。〉》」』】〕！％），．：；？～ー々っゃゅょッャュョ"
    "\u0300-\u036f\u200d\u3099\u309a\ufe00-\ufe0f\U000e0100-\U000e01ef]"
)
_NEVER_LAST = "[ (\\[{‘“〈《「『【〔（]"
_GAP = re.compile(f"(?:(?<={_UNSPACED})|(?={_UNSPACED}))(?<=.)(?<!{_NEVER_LAST})(?!{_NEVER_FIRST})(?=.)")


def unbreakable(text: str) -> list[str]:
    """The text in parts that stay whole, each with the spaces before it. A path is one part."""
    words: list[str] = re.findall(" *[^ ]+| +$", text)
    if text.isascii():
        return words
    return [part for word in words for part in ([word] if _is_a_path(word) else _GAP.split(word))]


def broken(text: str, fits: Callable[[str], bool], hang: str = "") -> list[str]:
    """Lines that fit, unless a single part is too wide. All but the first begin with `hang`."""
    lines = [""]
    for part in unbreakable(text.rstrip(" ")):
        if lines[-1].strip() and not fits(lines[-1] + part):
            lines.append(hang + part.lstrip(" "))
        else:
            lines[-1] += part
    return lines


def in_columns(text: str, width: int, hang: str = "") -> list[str]:
    return broken(text, lambda line: width_of(line) <= width, hang)


def width_of(text: str) -> int:
    """In a terminal's columns."""
    return sum(
        0
        if unicodedata.category(each) in ("Mn", "Me", "Cf")  # Not translated: categories.
        else 1 + (unicodedata.east_asian_width(each) in "WF")
        for each in text
    )


def _is_a_path(word: str) -> bool:
    return bool(re.match(r" *(?:[~.]*/|[A-Za-z]:\\|https?://)", word))
