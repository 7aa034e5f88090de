"""The steps that bring people's own words into a match, and so into its record."""

from collections.abc import Sequence
from dataclasses import dataclass

from crypto.errors import require
from crypto.merkle import in_tree
from languages import N_
from p2pliar.games.decks import MOST_PLAYED, MOST_WRITTEN, Contribution, Pair, Supply
from p2pliar.protocol.decks import FRESH_CARDS, PARTY_DECK
from p2pliar.protocol.wire import Malformed, decode, encode
from p2pliar.referee.joint.circle import Circle
from p2pliar.referee.joint.steps import Step, Steps, Task, Voice


@dataclass(frozen=True)
class _ProvenPair:
    pair: Pair
    path: bytes


@dataclass(frozen=True)
class _Reading:
    pairs: tuple[_ProvenPair, ...]


def collect(circle: Circle) -> Steps[Supply]:
    """No body is wrong here. One that cannot be read brings nothing."""
    charter = circle.charter
    size, party = charter.deck.size if charter.deck else 0, charter.has(PARTY_DECK)
    if not (party or charter.has(FRESH_CARDS)):
        return Supply(size)

    def within_limits(brought: Contribution) -> Contribution:
        return Contribution(brought.played[-MOST_PLAYED:], brought.written[:MOST_WRITTEN] if party else ())

    def check(peer: int, context: bytes, body: bytes) -> Contribution:
        try:
            return within_limits(decode(Contribution, body))
        except Malformed:
            return Contribution()

    brought = yield from Step(
        Task.COLLECT, circle.roster, lambda voice: encode(within_limits(voice.contribution)), check
    )
    return Supply(size, tuple(brought[peer] for peer in sorted(brought)))


def read_deck(circle: Circle, rows: Sequence[int]) -> Steps[tuple[Pair, ...]]:
    """Every member got the deck in the lobby. So a peer that has lost it, or dislikes the draw, may pass:
    the next one reads out the very same pairs."""
    label = circle.charter.deck
    assert label is not None

    def make(voice: Voice) -> bytes:
        deck = voice.deck
        if deck is None or (len(deck.pairs), deck.tree.root) != (label.size, label.root):
            return b""
        return encode(_Reading(tuple(_ProvenPair(deck.pairs[row], deck.tree.path(row)) for row in rows)))

    def check(peer: int, context: bytes, body: bytes) -> tuple[Pair, ...]:
        if not body:
            return ()
        read = decode(_Reading, body).pairs
        require(len(read) == len(rows), N_("it has the wrong number of pairs"))
        for row, each in zip(rows, read, strict=True):
            drawn = in_tree(label.root, label.size, row, each.pair.leaf, each.path)
            require(drawn, N_("a pair is not the one that was drawn from the deck"))
        return tuple(each.pair for each in read)

    for peer in circle.roster:
        if pairs := (yield from Step(Task.READ_DECK, (peer,), make, check))[peer]:
            return pairs
    return ()
