"""Poker on the projector: what each has shown and named, the board and the pot."""

from functools import partial

from p2pliar.games.poker.events import Exposed
from p2pliar.games.poker.hand import HAND_SIZE
from p2pliar.games.poker.view import Hand, PokerView
from p2pliar.games.values import Event
from ui.present.cast import CastList
from ui.present.poker import standing
from ui.window.kit import theme
from ui.window.kit.elements import Element, Elements, Text
from ui.window.kit.geometry import Rect
from ui.window.kit.icons import icon
from ui.window.kit.theme import Face
from ui.window.kit.widgets import card_back
from ui.window.projector.spectacle import SMALLEST, Spectacle, said, shout
from ui.window.scenes.poker.art import playing_card


def spectacle(view: PokerView, event: Event | None, cast: CastList) -> Spectacle:
    seats = tuple(map(standing.chips_words, view.chips))
    return Spectacle(standing.round_title(view), seats, partial(_draw, view, event, cast))


def _draw(view: PokerView, event: Event | None, cast: CastList, rect: Rect) -> Elements:
    head, body = rect.cut_top(66, 6)
    parts: list[Element] = []
    if isinstance(event, Exposed):
        colour = theme.TRUTH if event.named == event.card else theme.LIE
        parts.append(shout(head, standing.exposure(event, cast)[0], colour))
    elif view.settlement and view.settled:
        parts.append(shout(head, standing.round_winner(view.settlement, cast)))
    else:
        parts.append(said(head, standing.news(view, event, cast)[0], 36))
    board, body = body.cut_right(190, 20)
    for card, place in zip(view.board, board.centred(190, 126).line_up(2, 90, 8), strict=False):
        parts += playing_card(place, card)
    for seat, (hand, row) in enumerate(zip(view.hands, body.rows(2, 12), strict=True)):
        words, row = row.centred(row.width, min(126, row.height)).cut_left(190, 10)
        name, rank = words.cut_top(40)
        showing = next((text for _, text in standing.ranks(view, hand)), "")
        parts += [
            Text(name, cast.names[seat], 28, face=Face.STRONG, elide=True),
            Text(rank, showing, SMALLEST, theme.ON_FELT, anchor="top", elide=True, leading=1.1),
            *(_hand(row, hand) if hand.cards else ()),
        ]
    return tuple(parts)


def _hand(rect: Rect, hand: Hand) -> Elements:
    """A card that is only named has a brass rim and a question mark."""
    places = rect.line_up(HAND_SIZE, rect.height * 0.71, 8)
    parts: list[Element] = []
    for number, place in enumerate(places):
        if number < len(hand.shown):
            parts += playing_card(place, hand.shown[number])
        elif hand.exposed:
            parts += playing_card(place, hand.exposed, theme.LIE_DEEP if hand.caught else theme.TRUTH_DEEP)
        elif hand.named:
            mark = Rect(place.right - 38, place.y + 6, 32, 32)
            parts += (*playing_card(place, hand.named, theme.BRASS_DEEP), icon("question", mark, theme.WINE))
        else:
            parts += card_back(place)
    return tuple(parts)
