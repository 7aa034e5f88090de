"""Orders a line that mixes directions, by Unicode's bidirectional algorithm."""

from functools import lru_cache
from itertools import groupby
from typing import NamedTuple
from unicodedata import bidirectional

from bidi import algorithm

_LEFTWARD = {"R", "AL"}
_KINDS = {"L", "EN", "ES", "ET", "AN", "CS", "NSM", "WS", "ON", *_LEFTWARD}


class Stretch(NamedTuple):
    """A part of a line that runs one way."""

    start: int
    end: int
    leftwards: bool


def runs_leftwards(text: str, quoted: bool) -> bool:
    """A player's words go the way of their first letter. Ours are English, though a name may open them."""
    if text.isascii():
        return False
    letters = [kind in _LEFTWARD for kind in map(bidirectional, text) if kind == "L" or kind in _LEFTWARD]
    return bool(letters) and (letters[0] if quoted else all(letters))


@lru_cache(maxsize=512)
def stretches(line: str, leftwards: bool, quoted: bool) -> tuple[Stretch, ...]:
    """From left to right. `leftwards` is the direction of the whole text."""
    if not leftwards and {"AN", *_LEFTWARD}.isdisjoint(map(bidirectional, line)):
        return (Stretch(0, len(line), False),)
    storage = algorithm.get_empty_storage() | {"base_level": int(leftwards), "base_dir": "LR"[leftwards]}
    for index, letter in enumerate(line):
        kind = bidirectional(letter)
        # In our own sentences a number after a name is no part of it, and must stay on its right.
        if kind == "EN" and not (quoted or leftwards):
            kind = "L"
        # The algorithm would drop a joiner, and knows no letter that is newer than this Python.
        elif kind not in _KINDS:
            kind = "NSM" if kind == "BN" else "ON"
        # Given the letter itself, the library would move a mark with its base, and so split a stretch.
        entry = {"ch": " ", "index": index, "level": int(leftwards), "type": kind, "orig": kind}
        storage["chars"].append(entry)
    # The library's one call returns reversed text, which can no longer be joined. These are its steps.
    for step in (
        algorithm.explicit_embed_and_overrides,
        algorithm.resolve_weak_types,
        algorithm.resolve_neutral_types,
        algorithm.resolve_implicit_levels,
        algorithm.reorder_resolved_levels,
    ):
        step(storage, False)
    found = []
    for level, letters in groupby(storage["chars"], lambda letter: letter["level"]):
        indices = [letter["index"] for letter in letters]
        found.append(Stretch(min(indices), max(indices) + 1, level % 2 == 1))
    return tuple(found)
