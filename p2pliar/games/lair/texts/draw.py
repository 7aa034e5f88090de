"""Draws the texts of one match, so that no two pairs are easily confused."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from itertools import chain
from typing import TypeVar

from crypto.hashing import Stream
from p2pliar.games.lair.texts.grammar import Predicate, keywords, predicate_families, subject_families
from p2pliar.games.lair.texts.names import draw_names, longest_name

MOST_CHARACTERS = 10
MOST_PAIRS = 60
_COLOURS, _SIGNS = 6, 10

T = TypeVar("T")


@dataclass(frozen=True)
class PairText:
    subject: str
    """The words that both cards begin with. Empty for a pair that somebody wrote."""
    a: str
    b: str
    emblem: int
    """Below `MOST_PAIRS`, and the pair's own within a match."""


@dataclass(frozen=True)
class Texts:
    characters: tuple[str, ...]
    pairs: tuple[PairText, ...]
    """Each character's pairs in turn, then those about nobody."""
    predicates: tuple[int, ...] = field(default=(), repr=False)
    """By pair, the number of the shipped predicate that was drawn for it."""
    own: int = field(default=0, repr=False)
    """So many of the first pairs come from a deck or from the players instead."""


@lru_cache(maxsize=16)
def draw_texts(
    seed: int, characters: int, pairs_each: int, plain_pairs: int, played: frozenset[int] = frozenset()
) -> Texts:
    """The predicates with the numbers in `played` are left out, as long as enough others remain."""
    count = characters * pairs_each + plain_pairs
    if min(characters, pairs_each, plain_pairs) < 0 or characters > MOST_CHARACTERS or count > MOST_PAIRS:
        raise ValueError(f"a match has at most {MOST_CHARACTERS} characters and {MOST_PAIRS} pairs")
    stream = Stream("lair-texts", str(seed).encode())
    names = draw_names(stream, characters)
    plain = [_pick(stream, family) for family in _shuffled(stream, subject_families())[:plain_pairs]]
    subjects = [name for name in names for _ in range(pairs_each)] + plain
    taken = frozenset().union(*map(keywords, subjects))
    predicates = _draw_predicates(stream, count, taken, played)
    if len(predicates) < count:
        predicates = _draw_predicates(stream, count, taken, frozenset())
    emblems = _draw_emblems(stream)
    pairs = []
    for subject, predicate, emblem in zip(subjects, predicates, emblems[:count], strict=True):
        a, b = _shuffled(stream, predicate.sentences(subject, singular=subject in names))
        pairs.append(PairText(subject, a, b, emblem))
    return Texts(names, tuple(pairs), tuple(_numbers()[each] for each in predicates))


@cache
def longest_pair() -> PairText:
    """No card that can be drawn is longer than this pair's `b`."""
    longest_subject = max((subject for family in subject_families() for subject in family), key=len)
    pairs = (
        PairText(subject, a, b, emblem=0)
        for subject, singular in ((longest_name(), True), (longest_subject, False))
        for family in predicate_families()
        for predicate in family
        for a, b in [sorted(predicate.sentences(subject, singular), key=len)]
    )
    return max(pairs, key=lambda pair: len(pair.b))


@cache
def _numbers() -> dict[Predicate, int]:
    return {each: number for number, each in enumerate(chain.from_iterable(predicate_families()))}


def _draw_emblems(stream: Stream) -> list[int]:
    """An emblem is a colour and a sign. Neither comes again before all the others have had a turn."""
    order = stream.permutation(MOST_PAIRS)
    colours = list(dict.fromkeys(emblem // _SIGNS for emblem in order))
    signs = list(dict.fromkeys(emblem % _SIGNS for emblem in order))
    # The two cycles meet again halfway, where the signs slip by one.
    return [
        colours[pair % _COLOURS] * _SIGNS + signs[(pair + 2 * pair // MOST_PAIRS) % _SIGNS]
        for pair in range(MOST_PAIRS)
    ]


def _draw_predicates(
    stream: Stream, count: int, taken: frozenset[str], played: frozenset[int]
) -> list[Predicate]:
    """At most one from each family, and none that repeats a word already in the match."""
    drawn: list[Predicate] = []
    for family in _shuffled(stream, predicate_families()):
        unplayed = (predicate for predicate in family if _numbers()[predicate] not in played)
        fresh = [predicate for predicate in unplayed if taken.isdisjoint(keywords(predicate.phrase))]
        if fresh and len(drawn) < count:
            drawn.append(_pick(stream, fresh))
            taken |= keywords(drawn[-1].phrase)
    return drawn


def _pick(stream: Stream, items: Sequence[T]) -> T:
    return items[stream.below(len(items))]


def _shuffled(stream: Stream, items: Sequence[T]) -> list[T]:
    return [items[index] for index in stream.permutation(len(items))]
