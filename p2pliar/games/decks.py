"""Pairs of cards that people have written, and the one test that they pass wherever they come from."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

from crypto.hashing import digest
from crypto.merkle import HashTree
from p2pliar.games.values import Options
from p2pliar.plain_text import harmless

CARD_GAME = "lair"
LONGEST_CARD = 80
LONGEST_TITLE = 64
LARGEST_DECK = 50_000
MOST_WRITTEN = 5
"""How many pairs one player may write for one deal."""
MOST_PLAYED = 200
"""How many earlier pairs one player may ask not to see again."""
_UNICODE = unicodedata.ucd_3_2_0
"""Every Python has this one, so peers keep the same pairs whichever they run."""
_FIRST_WIDE = "\u2e80"  # From here on come Chinese, Japanese, Korean and emoji.


@dataclass(frozen=True)
class Pair:
    """Which of the two is the lie is settled by the deal, and in no deck."""

    statement: str
    opposite: str

    @property
    def leaf(self) -> bytes:
        return digest("deck pair", self.statement.encode(), self.opposite.encode())

    def tidied(self) -> "Pair":
        return Pair(tidy(self.statement), tidy(self.opposite))


@dataclass(frozen=True)
class OwnDeck:
    title: str
    pairs: tuple[Pair, ...]

    @cached_property
    def tree(self) -> HashTree:
        return HashTree([pair.leaf for pair in self.pairs])


@dataclass(frozen=True)
class Contribution:
    """What one peer brings to a deal."""

    played: tuple[int, ...] = ()
    """What it has seen dealt at this table: rows of the deck, or with no deck, shipped predicates."""
    written: tuple[Pair, ...] = ()


@dataclass(frozen=True)
class Supply:
    """What a deal may draw on, beside the shipped cards."""

    deck_size: int = 0
    contributions: tuple[Contribution, ...] = ()


@dataclass(frozen=True)
class DealtPairs:
    """What a deal used up, for a table to remember until the next."""

    pairs: tuple[Pair, ...]
    rows: tuple[int, ...]
    predicates: tuple[int, ...]
    written: tuple[Pair, ...]
    """Every sound pair that the players handed in, dealt or not."""


class Flaw(Enum):
    EMPTY = auto()
    TOO_LONG = auto()
    SAME = auto()
    REPEATED = auto()


class Sieve:
    """Takes tidy pairs one after another, and keeps those that can be dealt together."""

    def __init__(self) -> None:
        self.kept: list[Pair] = []
        self._places: dict[str, int] = {}

    def add(self, pair: Pair) -> Flaw | None:
        cards = _gist(pair.statement), _gist(pair.opposite)
        if not all(cards):
            return Flaw.EMPTY
        if max(width(pair.statement), width(pair.opposite)) > LONGEST_CARD:
            return Flaw.TOO_LONG
        if cards[0] == cards[1]:
            return Flaw.SAME
        if self.twin_of(pair) is not None:
            return Flaw.REPEATED
        self._places |= dict.fromkeys(cards, len(self.kept))
        self.kept.append(pair)
        return None

    def twin_of(self, pair: Pair) -> int | None:
        """The place of a kept pair that shares a card with this one."""
        return self._places.get(_gist(pair.statement), self._places.get(_gist(pair.opposite)))


def sound_pairs(pairs: Iterable[Pair]) -> tuple[Pair, ...]:
    """Tidied, and without those that a deck file would be refused for."""
    sieve = Sieve()
    for pair in pairs:
        # Tidying is slow, and a hostile pair can be as long as an entry.
        if len(pair.statement) + len(pair.opposite) <= 8 * LONGEST_CARD:
            sieve.add(pair.tidied())
    return tuple(sieve.kept)


def tidy(text: str) -> str:
    return " ".join(_UNICODE.normalize("NFC", harmless(text, _UNICODE.category)).split())


def width(text: str) -> int:
    return len(text) + sum(character >= _FIRST_WIDE for character in text)


def pairs_needed(seats: int, options: Options) -> int:
    """For a match of Lair."""
    return seats * (int(options["hand"]) // 2) + int(options["spare-pairs"])


def _gist(card: str) -> str:
    """Two cards with one gist could not be told apart at the table."""
    # Not translated: a category.
    folded = "".join(each if _UNICODE.category(each) == "Cn" else each.casefold() for each in card)
    return folded.replace("’", "'").rstrip(".。 ")
