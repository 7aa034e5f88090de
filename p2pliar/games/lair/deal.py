"""The deal. No card can be traced to its deck, because its owner shuffles it before anyone looks."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from typing import TypeAlias

from p2pliar.games.base import tell
from p2pliar.games.decks import pairs_needed
from p2pliar.games.lair.cards import card_number, cards_of
from p2pliar.games.lair.events import Dealing, Dealt, DealtWithCharacters, DealtWithOwnPairs
from p2pliar.games.lair.options import Rules
from p2pliar.games.lair.rows import FALSE, TRUE, CardRow, as_pile, character_value, from_pile, tags_for
from p2pliar.games.lair.state import LairState
from p2pliar.games.lair.texts.stock import Stock, draw_rows
from p2pliar.games.lair.viewing import character_of
from p2pliar.games.requests import (
    Coin,
    Collect,
    Departure,
    Escrow,
    Flip,
    Hide,
    Peek,
    Pile,
    ReadDeck,
    Script,
    Shuffle,
    ShuffleOwn,
    Tell,
)
from p2pliar.games.values import Hidden, Sight

Hands: TypeAlias = list[list[CardRow]]


@dataclass(frozen=True)
class Cut:
    """The hands and secret characters of the seats still in, in seat order."""

    hands: Hands
    characters: Sequence[Hidden] = ()


def deal(game: LairState) -> Script[None]:
    yield from tell(Dealing(False))
    stock = yield from _take_stock(game)
    while True:
        try:
            yield from _shuffle_and_cut(game, stock)
            break
        except Departure as departure:
            yield from game.see_off(departure)
            yield from tell(Dealing(True))
    if game.rules.mix == "even":
        piles = yield from game.insist_afresh(
            lambda: ShuffleOwn({seat: as_pile(game.dealt[seat]) for seat in game.seats_in})
        )
        game.dealt |= {seat: tuple(from_pile(pile)) for seat, pile in piles.items()}
    yield from game.insist_afresh(lambda: Peek({seat: _told_to(game, seat) for seat in game.seats_in}))
    for seat, hand in game.dealt.items():
        game.hands[seat] = list(hand)
        game.ledger.origins[seat] = frozenset({seat})
        if seat in game.out:
            game.discard_hand(seat)
    yield from Tell(lambda sight: _dealt(game, sight))


def _take_stock(game: LairState) -> Script[Stock]:
    """The coin comes after all that anyone brings, so nobody can fit their part to the draw."""
    supply = yield from game.insist(Collect())
    if not supply.deck_size:
        return Stock(supply)
    seed = yield from game.insist(Coin(2**64))
    rows = draw_rows(seed, supply, pairs_needed(game.seats, game.options))
    return Stock(supply, rows, (yield from game.insist(ReadDeck(rows))))


def _shuffle_and_cut(game: LairState, stock: Stock) -> Script[None]:
    """Changes nothing in the game until the escrow is done, so that a departure leaves no trace."""
    rules, seats = game.rules, game.seats_in
    each = rules.hand // 2
    characters = 0 if rules.characters == "off" else len(seats)
    pairs = len(seats) * each + rules.spare_pairs
    seed = yield from Coin(2**64)
    flipped = yield from Flip([cards_of(pair) for pair in range(pairs)])
    truths = yield from _deck(rules, [truth for truth, _ in flipped], True)
    lies = yield from _deck(rules, [lie for _, lie in flipped], False)
    cut = yield from _cut(rules, len(seats), truths, lies)
    yield from Escrow()
    game.texts, game.dealt_pairs = stock.draw(seed, characters, each, pairs - characters * each)
    game.true_faces = tuple(truth for truth, _ in flipped)
    game.dealt = {seat: tuple(hand) for seat, hand in zip(seats, cut.hands, strict=True)}
    if cut.characters:
        game.secret_characters = dict(zip(seats, cut.characters, strict=True))
    elif characters:
        game.characters = {seat: character for character, seat in enumerate(seats)}


def _deck(rules: Rules, faces: Sequence[Hidden], truth: bool) -> Script[Pile]:
    """Rows of a face and its tags. The truth is the same throughout a deck, so it need not be shuffled."""
    columns = [faces]
    for tag in tags_for(rules):
        columns.append((yield from Hide([tag.value_on(pair, truth) for pair in range(len(faces))])))
    return tuple(zip(*columns, strict=True))


def _marked(deck: Pile, truth: bool) -> Script[Pile]:
    marks = yield from Hide([TRUE if truth else FALSE] * len(deck))
    return tuple((*row, mark) for row, mark in zip(deck, marks, strict=True))


def _cut(rules: Rules, seats: int, truths: Pile, lies: Pile) -> Script[Cut]:
    each = rules.hand // 2
    characters: Sequence[Hidden] = ()
    if rules.mix == "random":
        (deck,) = yield from Shuffle([(yield from _marked(truths, True)) + (yield from _marked(lies, False))])
        return Cut([from_pile(hand) for hand in _split(deck, rules.hand)[:seats]])
    if rules.characters == "own-truths":
        lies = _passed_left((yield from Shuffle(_split(lies, each))))
    elif rules.characters == "own-lies":
        (truths,) = yield from Shuffle([truths])
    elif rules.characters == "secret":
        truths, lies, characters = yield from _draw_characters(truths, _split(lies, each))
    else:
        truths, lies = yield from Shuffle([truths, lies])
    truths = yield from _marked(truths[: seats * each], True)
    lies = yield from _marked(lies[: seats * each], False)
    halves = zip(_split(truths, each), _split(lies, each), strict=True)
    return Cut([from_pile(true + false) for true, false in halves], characters)


def _passed_left(lies_by_character: Sequence[Pile]) -> Pile:
    """The lies about each seat go one each to the seats on its left, round again if need be."""
    seats = len(lies_by_character)
    received: list[Pile] = [()] * seats
    for owner, lies in enumerate(lies_by_character):
        for count, lie in enumerate(lies):
            received[(owner + 1 + count % (seats - 1)) % seats] += (lie,)
    return tuple(chain(*received))


def _draw_characters(truths: Pile, lies: Sequence[Pile]) -> Script[tuple[Pile, Pile, Sequence[Hidden]]]:
    """A character and all the lies about it are shuffled as one wide row."""
    numbers = yield from Hide([character_value(number) for number in range(len(lies))])
    wide = tuple((number, *chain(*own)) for number, own in zip(numbers, lies, strict=True))
    truths, wide = yield from Shuffle([truths, wide])
    width = len(truths[0])
    drawn = tuple(row[start : start + width] for row in wide for start in range(1, len(row), width))
    return truths, drawn, [row[0] for row in wide]


def _split(pile: Pile, size: int) -> list[Pile]:
    return [pile[start : start + size] for start in range(0, len(pile), size)]


def _told_to(game: LairState, seat: int) -> list[Hidden]:
    told = [value for card in game.dealt[seat] for value in (card.face, card.truth)]
    return [*told, game.secret_characters[seat]] if game.secret_characters else told


def _dealt(game: LairState, sight: Sight) -> Dealt:
    seen = ([sight(card.face) for card in game.dealt.get(seat, ())] for seat in range(game.seats))
    hands = tuple(tuple(sorted(hand, key=lambda card: card_number(card) if card else 0)) for hand in seen)
    truths = tuple(map(sight, game.true_faces))
    if game.texts and game.texts.own:
        return DealtWithOwnPairs(hands, truths, tuple((pair.a, pair.b) for pair in game.texts.pairs))
    if game.rules.characters == "off":
        return Dealt(hands, truths)
    characters = (character_of(game, seat, sight) for seat in range(game.seats))
    about = tuple(None if each is None else tuple(game.rules.pairs_about(each)) for each in characters)
    return DealtWithCharacters(hands, truths, about)
