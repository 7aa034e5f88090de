"""What becomes of a liar's hand.

A choice is public as a position. So the chooser first shuffles the liar's hand, and the victor then shuffles
the new card in among those that nobody has seen. Whether either happens depends only on what all know.
"""

from contextlib import suppress

from p2pliar.games.base import tell
from p2pliar.games.lair.events import Spoils
from p2pliar.games.lair.ledger import UnseenSpoils
from p2pliar.games.lair.moves import CardMove, Give, Put, Take
from p2pliar.games.lair.notes import Action
from p2pliar.games.lair.rows import CardRow, as_pile, faces, from_pile
from p2pliar.games.lair.state import Laid, LairState, OpenClash, SeatLeft
from p2pliar.games.requests import Coin, Peek, Script, Shuffle, ShuffleOwn, Tell


def settle_spoils(game: LairState, clash: OpenClash) -> Script[None]:
    if game.rules.spoils == "table":
        yield from _put_on_table(game, clash)
    elif clash.victor not in game.out:
        with suppress(SeatLeft):
            yield from _hand_over(game, clash)
    game.owing = game.turn = None
    if game.hands[clash.liar]:
        game.ledger.discards += clash.offered
        game.discard_hand(clash.liar)


def _put_on_table(game: LairState, clash: OpenClash) -> Script[None]:
    hand = game.hands[clash.liar]
    row = None
    if game.owing is not None:
        with suppress(SeatLeft):
            row = yield from game.pick(clash.liar, hand, Put)
    game.owing = game.turn = None
    row = row or hand[(yield from game.insist(Coin(len(hand))))]
    (shown,) = yield from game.show(clash.liar, [row])
    hand.remove(shown.row)
    game.discard_hand(clash.liar)
    game.table.append(Laid(shown.card, shown.row, None))
    game.record(clash.liar, Action.PUT, shown.card)
    yield from tell(Spoils(shown.card))


def _hand_over(game: LairState, clash: OpenClash) -> Script[None]:
    victor, liar, ledger = clash.victor, clash.liar, game.ledger
    if game.rules.spoils == "take":
        taken = yield from _choose(game, clash, victor, Take)
    else:
        taken = yield from _gift(game, clash)
    game.owing = game.turn = None
    seen = [row for row in game.hands[victor] if row.public]
    unseen = [row for row in game.hands[victor] if not row.public]
    mixed = [taken]
    if unseen:
        piles = yield from game.insist(ShuffleOwn({victor: as_pile([*unseen, taken])}), victor)
        mixed = from_pile(piles[victor])
    new_faces = faces(mixed) if unseen else ()
    if game.rules.spoils == "gift":
        new_faces += (taken.face,)
    if new_faces:
        yield from game.insist(Peek({victor: new_faces}), victor)
    hand = game.hands[liar]
    ledger.hand_over(
        UnseenSpoils(
            liar=liar,
            victor=victor,
            before=faces(hand),
            after=clash.offered,
            taken=taken.face,
            victor_was_open=not unseen,
            origins=frozenset() if all(row.public for row in hand) else ledger.origins[liar],
            seen_before=frozenset(ledger.steps),
        )
    )
    game.hands[victor], game.hands[liar], clash.offered = seen + mixed, [], ()
    yield from Tell(lambda sight: Spoils(sight(taken.face)))


def _choose(game: LairState, clash: OpenClash, chooser: int, move: type[CardMove]) -> Script[CardRow]:
    game.turn = chooser
    shuffle = ShuffleOwn({chooser: as_pile(game.hands[clash.liar])})
    rows = from_pile((yield from game.insist(shuffle, chooser, clash.victor))[chooser])
    yield from game.insist(Peek({chooser: faces(rows)}), chooser, clash.victor)
    clash.offered = faces(rows)
    return (yield from game.pick(chooser, rows, move, clash.victor))


def _gift(game: LairState, clash: OpenClash) -> Script[CardRow]:
    if game.owing is not None:
        try:
            return (yield from _choose(game, clash, clash.liar, Give))
        except SeatLeft:
            if clash.victor in game.out:
                raise
    # The coin alone would point at a card that all may have seen. The shuffle alone could be steered by a
    # majority that had rebuilt the key.
    game.turn = None
    (pile,) = yield from game.insist(Shuffle([as_pile(game.hands[clash.liar])]), clash.victor)
    return CardRow.of(pile[(yield from game.insist(Coin(len(pile)), clash.victor))])
