"""The notebook with every conclusion that counting allows: what all the deals that fit it agree on.

A view's own notebook holds what was seen, and is what bots and programs get. This is for a player's screen.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from p2pliar.games.lair.cards import cards_of, partner_of
from p2pliar.games.lair.fitting_deals import CardFate, FittingDeals
from p2pliar.games.lair.notes import CardNote, CardPlace, Notebook, Outlook, Source
from p2pliar.games.lair.options import ClaimKind
from p2pliar.games.lair.view import LairView


@dataclass(frozen=True)
class Conclusions:
    notebook: Notebook
    in_a_hand: frozenset[str] = frozenset()
    """The cards whose place is unknown, but which cannot be out of the game."""
    complete: bool = True
    """False if the search ran out of steps, and so may have left something unsaid."""


@lru_cache(maxsize=8)
def conclusions(view: LairView) -> Conclusions:
    notebook = view.notebook
    if all(note.truth is not None and note.place is not CardPlace.UNKNOWN for note in notebook.cards):
        return Conclusions(notebook)
    deals = FittingDeals(view)
    if not deals.allow({}):  # Anything at all would follow from notes that no deal fits.
        return Conclusions(notebook, complete=False)
    # The claims come first, since they matter most if the steps run out.
    outlooks = tuple(_outlook(view, deals, each.claim) for each in notebook.outlooks)
    notes = [_with_truth(deals, note) for note in notebook.cards]
    alike: dict[object, tuple[CardNote, bool]] = {}
    placed = []
    for note in notes:
        if (kind := deals.kind_of(note.card)) not in alike:
            alike[kind] = _with_place(deals, note)
        placed.append((replace(alike[kind][0], card=note.card), alike[kind][1]))
    return Conclusions(
        replace(notebook, cards=tuple(note for note, _ in placed), outlooks=outlooks),
        frozenset(note.card for note, held in placed if held),
        not deals.gave_up,
    )


def _true(fate: CardFate) -> bool:
    return fate.truth


def _false(fate: CardFate) -> bool:
    return not fate.truth


def _in_play(fate: CardFate) -> bool:
    return fate.place is not CardPlace.GONE


def _held_by(seat: int | None) -> Callable[[CardFate], bool]:
    return lambda fate: fate.seat == seat


def _with_truth(deals: FittingDeals, note: CardNote) -> CardNote:
    if note.truth is None:
        # Asked of the card that was seen, so that both of a pair share one search.
        asked = min(note.card, partner_of(note.card), key=lambda card: (card not in deals.seen, card))
        for truth, opposite in ((True, _false), (False, _true)):
            if asked in deals.seen and not deals.allow({asked: opposite}):
                return replace(note, truth=truth == (asked == note.card), source=Source.COUNTING)
    return note


def _with_place(deals: FittingDeals, note: CardNote) -> tuple[CardNote, bool]:
    """The note, and whether the card is surely in one of several hands."""
    if note.place is not CardPlace.UNKNOWN:
        return note, False
    holders = tuple(seat for seat in note.maybe_with if deals.allow({note.card: _held_by(seat)}))
    if not holders:
        return replace(note, place=CardPlace.GONE, maybe_with=()), False
    held = not deals.allow({note.card: _held_by(None)})
    if held and len(holders) == 1:
        return replace(note, place=CardPlace.HELD, seat=holders[0], maybe_with=()), False
    return replace(note, maybe_with=holders), held


def _outlook(view: LairView, deals: FittingDeals, claim: ClaimKind) -> Outlook:
    """A card on the table may yet go to anyone, so it is a threat and never a doom."""
    mine, rivals = [held.card for held in view.hand], set(view.seats_in) - {view.you}

    def live_truth(fate: CardFate) -> bool:
        return fate.truth and _in_play(fate)

    def harmless(fate: CardFate) -> bool:
        return not (fate.truth and fate.seat in rivals)

    def threats(cards: list[str]) -> tuple[str, ...]:
        return tuple(card for card in cards if card in mine or deals.allow({card: live_truth}))

    partners = list(map(partner_of, mine))
    whole_pair = not set(mine).isdisjoint(partners)
    match claim:
        case ClaimKind.UNPROVABLE:
            holds = not whole_pair and deals.allow(dict.fromkeys(partners, harmless))
            found = threats(partners)
        case ClaimKind.IDENTITY:
            assert view.you is not None
            pairs = view.rules.pairs_about(view.seats[view.you].character or 0)
            about = [card for pair in pairs for card in cards_of(pair) if card not in mine]
            holds, found = deals.allow(dict.fromkeys(about, harmless)), threats(about)
        case ClaimKind.ALL_TRUTH:
            holds = deals.allow(dict.fromkeys(mine, _true))
            found = tuple(card for card in mine if deals.allow({card: _false}))
        case ClaimKind.ABSOLUTION:
            holds = not whole_pair and deals.allow(dict.fromkeys(partners, live_truth))
            found = tuple(card for card in mine if deals.allow({partner_of(card): harmless}))
        case ClaimKind.STALEMATE:
            every_pair = [cards_of(pair) for pair in range(len(view.notebook.cards) // 2)]
            holds = deals.allow(dict(_broken(deals, every_pair)), no_whole_pair=True)
            whole = (pair for pair in every_pair if deals.allow(dict.fromkeys(pair, _in_play)))
            found = tuple(card for pair in whole for card in pair)
    return Outlook(claim, found, not holds)


def _broken(
    deals: FittingDeals, pairs: list[tuple[str, str]]
) -> Iterator[tuple[str, Callable[[CardFate], bool]]]:
    """Brings the unseen cards into the search. Of two that are both unseen, either may be the one to go."""
    for pair in pairs:
        if deals.seen.isdisjoint(pair):
            yield pair[0], lambda fate: fate.seat not in deals.seats_in
        else:
            yield from ((card, lambda _: True) for card in pair if card not in deals.seen)
