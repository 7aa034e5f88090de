"""The two hands: cards shown, the card named, the card really held, and how they rank."""

from collections.abc import Iterator

from p2pliar.games.poker.cards import CARD_NUMBERS
from p2pliar.games.poker.moves import NAMING_TURN
from p2pliar.games.poker.view import Hand, PokerView
from ui.present.language import standing_alone
from ui.present.poker.standing import PokerLabel, RankLabel, ranks, said_to_be
from ui.window.kit import theme
from ui.window.kit.actions import Remember
from ui.window.kit.elements import Box, Control, Element, Elements, Group
from ui.window.kit.geometry import Rect
from ui.window.kit.theme import Face
from ui.window.kit.widgets import caption, card_back
from ui.window.scenes.fittings import CHALK, SHADE, pill, stamp, words
from ui.window.scenes.poker.art import playing_card, suit
from ui.window.scenes.poker.draft import TurnDraft

NEAR_HAND, FAR_HAND = Rect(372, 424, 536, 112), Rect(372, 92, 536, 112)
DECK = Rect(400, 260, 80, 112)
_HAND_SIZE = 5


def is_near(view: PokerView, seat: int) -> bool:
    return seat == (view.seat or 0)


def draw_hand(view: PokerView, seat: int, draft: TurnDraft | None) -> Iterator[Element]:
    hand = view.hands[seat]
    row = NEAR_HAND if is_near(view, seat) else FAR_HAND
    draft = draft if seat == view.seat else None
    naming = draft is not None and view.turn == NAMING_TURN
    named = draft.cards[0] if draft and naming else hand.named
    places = row.line_up(_HAND_SIZE + bool(named), 80, 10)
    if not hand.cards:
        yield from (Box(place, None, 10, CHALK, 1.5) for place in places)
        return
    if named:
        yield _named(view, seat, places.pop(-2), named, naming and not (draft and draft.sealed))
    hidden = sorted(
        (card for card in hand.cards if card and card not in hand.shown), key=CARD_NUMBERS.__getitem__
    )
    cards = (*hand.shown, *reversed(hidden), *(None,) * hand.cards.count(None))
    for index, (card, place) in enumerate(zip(cards, places, strict=True)):
        look: Elements
        if card is None:
            look = card_back(place)
        elif draft and not naming and card in hidden:
            place = place.moved(0, -16 if card in draft.cards else 0)
            number = index + 1 - len(hand.shown)
            look = (
                _sealed(place, card, draft)
                if draft.sealed
                else (_pickable(place, card, draft, number, hidden[::-1]),)
            )
        else:
            look = _hidden_card(place, card) if card in hand.concealed else playing_card(place, card)
        # A card that turns up is a new thing, so it pops where it lies rather than being dealt again.
        fresh = not view.bets
        key = f"card:{view.round}:{seat}:{card or index}"
        yield Group(
            key, place, look, DECK if fresh else None, "fade" if fresh else "pop", index * 0.06 * fresh
        )
    shown = len(hand.shown)
    if shown:
        yield Box(
            Rect(places[0].x, row.bottom + 4, places[shown - 1].right - places[0].x, 3), theme.ON_FELT, 2
        )
        yield from pill(_foot(places[0], places[shown - 1]), PokerLabel.SHOWN.text, theme.ON_FELT, "eye")
    if hand.concealed and (naming or not draft):
        label = PokerLabel.HELD if named else PokerLabel.HIDDEN
        yield from pill(_foot(places[shown], places[-1]), label.text, theme.WINE, "lock")
    if hand.exposed:
        foot = (places[-1].centre[0] + 6, places[-1].bottom - 6)
        yield stamp(
            f"exposed:{seat}",
            foot,
            (PokerLabel.LIE if hand.caught else PokerLabel.TRUE).text,
            not hand.caught,
            size=19,
        )
    yield from _ranks(view, hand, Rect(922, row.y + 4, 222, 104), draft)


def _foot(first: Rect, last: Rect | None = None) -> tuple[float, float]:
    return ((first.x + (last or first).right) / 2, first.bottom + 2)


def _hidden_card(place: Rect, card: str) -> Elements:
    """Its face peeps from a sleeve like its back, which is all that the other player sees."""
    sleeve, top = place.cut_bottom(place.height * 0.48)
    return (
        *playing_card(place, card, theme.WINE)[:-1],
        suit(top.cut_right(44)[0].centred(30, 30).moved(-3, 2), card),
        *card_back(sleeve),
    )


def _sealed(place: Rect, card: str, draft: TurnDraft) -> Elements:
    if card not in draft.cards:
        return _hidden_card(place, card)
    return (*playing_card(place, card, theme.BRASS), *pill(_foot(place), PokerLabel.CHOSEN.text, theme.BRASS))


def _pickable(place: Rect, card: str, draft: TurnDraft, number: int, hidden: list[str]) -> Control:
    picked = card in draft.cards
    label = (
        pill(_foot(place), PokerLabel.SHOW.text, theme.BRASS, "eye")
        if picked
        else pill(_foot(place), str(number), theme.RAISED)
    )
    look = (*(playing_card(place, card, theme.BRASS) if picked else _hidden_card(place, card)), *label)
    first = not draft.complete and card == next(each for each in hidden if each not in draft.cards)
    return Control(f"pick:{card}", place, look, Remember(draft.toggling(card)), str(number), first=first)


def _named(view: PokerView, seat: int, place: Rect, card: str, drafted: bool) -> Group:
    look = (
        *playing_card(place, card, theme.BRASS),
        *pill(_foot(place), (PokerLabel.NAMING if drafted else PokerLabel.NAMED).text, theme.BRASS),
    )
    control = Control(f"named:{seat}", place, look, None, tip=said_to_be(card))
    return Group(f"named:{view.round}:{seat}:{card}", place, (control,), enter="pop")


def _ranks(view: PokerView, hand: Hand, rect: Rect, draft: TurnDraft | None) -> Iterator[Element]:
    lines = ranks(view, hand, draft.cards if draft and draft.complete else ())
    if not lines:
        return
    rect = rect.centred(rect.width, 46 * len(lines) + 12)
    yield Box(rect, SHADE, 12)
    for (title, rank), row in zip(lines, rect.inset(12, 8).rows(len(lines), 4), strict=True):
        above, below = row.cut_top(18)
        yield caption(above, title.text, theme.ON_FELT if title is RankLabel.REAL else theme.BRASS)
        yield words(below, standing_alone(rank), theme.BODY, face=Face.STRONG, align="left")
