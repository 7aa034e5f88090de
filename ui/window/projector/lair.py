"""Lair on the projector: the cards on the table, a contradiction, and a claim on trial."""

import math
from collections.abc import Sequence
from functools import partial

from p2pliar.games.lair.view import LairView
from p2pliar.games.values import Event
from ui.present.cast import CastList
from ui.present.lair import standing
from ui.present.lair.standing import LairLabel
from ui.window.kit import theme
from ui.window.kit.elements import Element, Elements, Group, Text
from ui.window.kit.geometry import Rect
from ui.window.kit.theme import Colour, Face
from ui.window.kit.widgets import card_back, card_paper
from ui.window.projector.spectacle import SMALLEST, Spectacle, said, shout
from ui.window.scenes.lair.emblems import draw_emblem


def spectacle(view: LairView, event: Event | None, cast: CastList) -> Spectacle:
    seats = (
        standing.seat_status(view, n) or standing.hand_size(seat.cards) for n, seat in enumerate(view.seats)
    )
    return Spectacle(standing.round_title(view), tuple(seats), partial(_draw, view, cast))


def _draw(view: LairView, cast: CastList, rect: Rect) -> Elements:
    head, body = rect.cut_top(66, 6)
    if clash := view.clash:
        cards = [
            (clash.truth, f"{LairLabel.TRUE.text} · {cast.names[clash.victor]}", theme.TRUTH_DEEP),
            (clash.lie, f"{LairLabel.LIE.text} · {cast.names[clash.liar]}", theme.LIE_DEEP),
        ]
        return (shout(head, LairLabel.CONTRADICTION.text), *_cards(body, view, cards))
    if trial := view.trial:
        claim = f"{cast.names[trial.seat]} · {standing.seat_status(view, trial.seat)}"
        hand = [(each.card, "", None) for each in view.seats[trial.seat].hand]
        return (shout(head, claim), *_cards(body, view, hand))
    if view.table:
        laid = [(each.card, "" if each.seat is None else cast.names[each.seat], None) for each in view.table]
        return _cards(rect, view, laid)
    words = standing.sudden_death(view) if view.sudden_death else standing.opening(view, cast, view.starter)
    backs = body.centred(body.width, min(190, body.height)).line_up(3, 136, 20)
    return (said(head, words, 36), *(part for place in backs for part in card_back(place)))


def _cards(rect: Rect, view: LairView, cards: Sequence[tuple[str, str, Colour | None]]) -> Elements:
    """Each with the words at its foot, and its rim."""
    rows = rect.rows(1 if len(cards) <= 3 else 2, 10)
    across = math.ceil(len(cards) / len(rows))
    places = (
        place
        for row in rows
        for place in row.centred(row.width, min(260, row.height)).line_up(across, 400, 10)
    )
    return tuple(_card(place, view, *card) for card, place in zip(cards, places, strict=False))


def _card(rect: Rect, view: LairView, card: str, foot_words: str, rim: Colour | None) -> Group:
    foot, room = rect.inset(12, 8).cut_bottom(36, 2)
    emblem, foot = foot.cut_left(36, 8)
    parts: list[Element] = [
        card_paper(rect, rim),
        Text(
            room,
            view.text(card),
            38,
            theme.INK,
            Face.SERIF,
            "centre",
            smallest=SMALLEST,
            elide=True,
            leading=1.05,
        ),
        *draw_emblem(emblem, view.pair(card).emblem),
        Text(
            foot,
            foot_words,
            SMALLEST + 4 * bool(rim),
            rim or theme.INK_MUTED,
            Face.HEAVY,
            "right",
            elide=True,
        ),
    ]
    return Group(f"card/{card}", rect, tuple(parts), enter="pop")
