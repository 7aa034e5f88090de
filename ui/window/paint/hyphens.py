"""Splits a word that no line can hold, at what looks like a syllable. There is no dictionary."""

import re
from collections.abc import Callable

_VOWELS = "aeiouyäöüáéíóú"
# Not translated: the consonants that begin a syllable.
_SYLLABLE = re.compile(f"(?:sch[lmnrw]?|c[hk]|qu|[bfgkp][lr]|[dt]r|[^\\W\\d_{_VOWELS}])[{_VOWELS}]")
_SHORTEST_PART = 4


def hyphenated(text: str, fits: Callable[[str], bool]) -> str:
    """A space follows each new hyphen, so that the line breaks there."""
    return " ".join(word if fits(word) else _split(word, fits) for word in text.split(" "))


def _split(word: str, fits: Callable[[str], bool]) -> str:
    starts = [each.start() for each in _SYLLABLE.finditer(word)]
    for at in sorted(starts, key=lambda at: abs(2 * at - len(word))):
        head, tail = f"{word[:at].removesuffix('-')}-", word[at:]
        if _SHORTEST_PART <= at <= len(word) - _SHORTEST_PART and fits(head) and fits(tail):
            return f"{head} {tail}"
    return word
