"""What a printed deck holds."""

from dataclasses import dataclass
from random import Random

from p2pliar.games.decks import OwnDeck
from p2pliar.games.lair.texts import PairText, draw_texts
from p2pliar.games.lair.texts.stock import texts_from

GAMES_A_SHEET = 8


@dataclass(frozen=True)
class PrintedCard:
    """All that is printed on a card. Its truth is not here, so no drawing can give it away."""

    number: int
    face: str
    subject: str
    text: str
    emblem: int


@dataclass(frozen=True)
class Deck:
    seed: int
    pairs: tuple[tuple[PrintedCard, PrintedCard], ...]
    true_faces: tuple[str, ...]
    """For each pair, "A" or "B" for each game, so that one deck lasts an evening."""
    own: bool = False


def cards_of(number: int, text: PairText) -> tuple[PrintedCard, PrintedCard]:
    return (
        PrintedCard(number, "A", text.subject, text.a, text.emblem),
        PrintedCard(number, "B", text.subject, text.b, text.emblem),
    )


def draw_deck(seed: int, pairs: int, own: OwnDeck | None = None) -> Deck:
    texts = (texts_from(own.pairs, seed, pairs) if own else draw_texts(seed, 0, 0, plain_pairs=pairs)).pairs
    coin = Random(f"paper-truths/{seed}")
    return Deck(
        seed,
        tuple(cards_of(number, text) for number, text in enumerate(texts, start=1)),
        tuple("".join("AB"[coin.random() < 0.5] for _ in range(GAMES_A_SHEET)) for _ in texts),
        own is not None,
    )
