"""The words of one deal: what the players wrote comes first, then the deck, and then the shipped cards."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain, zip_longest

from crypto.hashing import Stream, number
from p2pliar.games.decks import Contribution, DealtPairs, Pair, Supply, sound_pairs
from p2pliar.games.lair.texts.draw import PairText, Texts, draw_texts
from p2pliar.plain_text import harmless


@dataclass(frozen=True)
class Stock:
    """It is settled once, so that starting the deal again draws no other pairs from the deck."""

    supply: Supply
    rows: tuple[int, ...] = ()
    read: tuple[Pair, ...] = ()
    """The pairs in those rows, or none if no player held the deck."""

    def draw(self, seed: int, characters: int, pairs_each: int, plain_pairs: int) -> tuple[Texts, DealtPairs]:
        brought = () if self.supply.deck_size else self.supply.contributions
        played = frozenset(chain.from_iterable(each.played for each in brought))
        shipped = draw_texts(seed, characters, pairs_each, plain_pairs, played)
        stream = Stream("own pairs", str(seed).encode())
        written = sound_pairs(_in_turns(stream, self.supply.contributions))
        own = sound_pairs([*written, *self.read])[: len(shipped.pairs)]
        cards = (_as_cards(stream, pair, slot.emblem) for pair, slot in zip(own, shipped.pairs, strict=False))
        rest = shipped.pairs[len(own) :]
        return replace(shipped, pairs=(*cards, *rest), own=len(own)), DealtPairs(
            (*own, *(Pair(each.a, each.b) for each in rest)),
            tuple(row for row, pair in zip(self.rows, self.read, strict=False) if pair in own),
            shipped.predicates[len(own) :],
            written,
        )


def draw_rows(seed: int, supply: Supply, count: int) -> tuple[int, ...]:
    """A row waits its turn only if over half say that it was played, so the deck's owner cannot steer."""
    seen = Counter(chain.from_iterable(set(each.played) for each in supply.contributions))
    played = {row for row, peers in seen.items() if 2 * peers > len(supply.contributions)}
    fresh = [row for row in range(supply.deck_size) if row not in played]
    stale = [row for row in range(supply.deck_size) if row in played]
    stream, rows = Stream("deck rows", number(seed)), list[int]()
    while len(rows) < count and (pool := fresh or stale):
        rows.append(pool.pop(stream.below(len(pool))))
    return tuple(rows)


def texts_from(pairs: Sequence[Pair], seed: int, count: int) -> Texts:
    """So many of a deck's pairs, for whoever needs no table to agree on them."""
    supply = Supply(len(pairs))
    rows = draw_rows(seed % 2**64, supply, count)
    return Stock(supply, rows, tuple(pairs[row] for row in rows)).draw(seed, 0, 0, count)[0]


def _in_turns(stream: Stream, contributions: Sequence[Contribution]) -> list[Pair]:
    """Everyone's first pair comes before anyone's second."""
    authors = (contributions[index].written for index in stream.permutation(len(contributions)))
    return [pair for turn in zip_longest(*authors) for pair in turn if pair]


def _as_cards(stream: Stream, pair: Pair, emblem: int) -> PairText:
    a, b = (pair.opposite, pair.statement) if stream.below(2) else (pair.statement, pair.opposite)
    return PairText("", harmless(a), harmless(b), emblem)
