"""The clauses that say where the words on Lair's cards come from."""

from dataclasses import dataclass

from crypto.hashing import DIGEST_SIZE
from p2pliar.games.decks import LARGEST_DECK, LONGEST_TITLE, OwnDeck
from p2pliar.protocol.wire import Malformed, decode

DECK = "deck"
PARTY_DECK = "party deck"
FRESH_CARDS = "fresh cards"
CHOSEN_CARDS = (DECK, PARTY_DECK)
CARD_CLAUSES = (*CHOSEN_CARDS, FRESH_CARDS)


@dataclass(frozen=True)
class DeckLabel:
    """The value of the clause `deck`."""

    title: str
    size: int
    root: bytes

    @classmethod
    def of(cls, deck: OwnDeck) -> "DeckLabel":
        return cls(deck.title, len(deck.pairs), deck.tree.root)


def is_label(value: bytes) -> bool:
    try:
        label = decode(DeckLabel, value)
    except Malformed:
        return False
    sized = len(label.title) <= LONGEST_TITLE and len(label.root) == DIGEST_SIZE
    return sized and 1 <= label.size <= LARGEST_DECK
