"""The usual ways of spelling a name, a switch or a number, and the nearest valid word to a wrong one."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from difflib import get_close_matches

from languages import _, all_of, one_of
from p2pliar.plain_text import harmless

ON = frozenset({"on", "true", "yes", "y", "t", "1", "enable", "enabled"})
OFF = frozenset({"off", "false", "no", "n", "f", "0", "disable", "disabled", "none", "never"})

# Not translated: typed values, which mean the same on every computer.
_NUMBER_WORDS = "zero one two three four five six seven eight nine ten eleven twelve"
_NUMBERS = {word: number for number, word in enumerate(_NUMBER_WORDS.split())}
_PLAIN_NUMBER = re.compile(r"([+-]?\d{1,18})(?:[.,]0{1,2})?")
_GROUPED_NUMBER = re.compile(r"\+?[1-9]\d{0,2}(?:[,_ '’]\d{3}){1,5}(?:\.0{1,2})?")
_MOST_QUOTED = 40


def bare(word: str) -> str:
    """A word without its case, spaces, hyphens, underscores or apostrophes."""
    return re.sub(r"[\s_'’\-‐-―−]", "", unicodedata.normalize("NFKC", word)).casefold()


def whole_number(text: str) -> int | None:
    """The number meant, if there is no doubt. `1.000` is one to some people and a thousand to others."""
    text = unicodedata.normalize("NFKC", text).strip()
    if plain := _PLAIN_NUMBER.fullmatch(text):
        return int(plain[1])
    if _GROUPED_NUMBER.fullmatch(text):
        return int(re.sub(r"\D", "", text.partition(".")[0]))
    return _NUMBERS.get(text.casefold())


def did_you_mean(word: str, valid: Iterable[str]) -> str:
    """A question that offers the nearest valid words, with a space before it; empty if none is near."""
    by_bare = {bare(each): each for each in valid}
    wanted = bare(word[:_MOST_QUOTED])
    near = get_close_matches(wanted, by_bare, n=2) or [each for each in by_bare if wanted and wanted in each]
    return (
        " " + _("Did you mean {word}?").format(word=one_of([by_bare[each] for each in near])) if near else ""
    )


def listed(words: Sequence[object], last: str = "or") -> str:
    return (all_of if last == "and" else one_of)(list(map(str, words)))


def quoted(given: object) -> str:
    """What somebody typed, fit to repeat in a message."""
    text = harmless(str(given)[: _MOST_QUOTED + 1])
    return f'"{text[:_MOST_QUOTED]}..."' if len(text) > _MOST_QUOTED else f'"{text}"'
