"""Dice on the projector: the standing bid, and every die once the cups are off."""

import math
from functools import partial

from p2pliar.games.dice.events import Called, SaidSpotOn
from p2pliar.games.dice.view import DiceView, PlacedBid, Showing
from p2pliar.games.values import Event
from ui.present.cast import CastList
from ui.present.dice import standing
from ui.present.dice.amounts import bid_words, dice_words
from ui.present.dice.moments import cups_hid
from ui.window.kit import theme
from ui.window.kit.elements import Element, Elements, Group, Text
from ui.window.kit.geometry import Rect
from ui.window.kit.icons import icon
from ui.window.kit.theme import Face
from ui.window.projector.spectacle import SMALLEST, Spectacle, said, shout
from ui.window.scenes.dice.art import cup, die


def spectacle(view: DiceView, event: Event | None, cast: CastList) -> Spectacle:
    seats = (
        standing.seat_status(view, n) if view.out[n] else dice_words(count)
        for n, count in enumerate(view.counts)
    )
    return Spectacle(standing.round_title(view), tuple(seats), partial(_draw, view, event, cast))


def _draw(view: DiceView, event: Event | None, cast: CastList, rect: Rect) -> Elements:
    head, body = rect.cut_top(66, 6)
    foot, body = body.cut_bottom(36, 6)
    if view.showing and view.shown:
        headline, held = standing.outcome(view.showing)
        return (
            shout(head, headline, theme.TRUTH if held else theme.LIE),
            *_dice(body, view.showing),
            said(foot, cups_hid(view.showing)),
        )
    facts = said(foot, standing.table_facts(view), SMALLEST + 2, theme.ON_FELT)
    if view.bid is None:
        opener = "" if view.starter is None else standing.opener(cast, view.starter)
        return (said(head, opener, 36), *cup(body.centred(body.height * 0.72, body.height * 0.86)), facts)
    if isinstance(event, Called | SaidSpotOn):
        label = standing.CallLabel.LIAR if isinstance(event, Called) else standing.CallLabel.SPOT_ON
        return (shout(head, label.text, theme.LIE), _bid(body, view.bid), facts)
    return (said(head, standing.standing_bid(cast, view.bid), 36), _bid(body, view.bid), facts)


def _bid(rect: Rect, bid: PlacedBid) -> Group:
    side = min(170, rect.height)
    count, rest = rect.centred(3.2 * side, side).cut_left(1.4 * side)
    times, face = rest.cut_left(0.8 * side)
    parts = (
        Text(count, str(bid.count), side * 0.8, face=Face.DISPLAY, align="right", fixed=True),
        icon("cross", times.centred(side / 2.6, side / 2.6), theme.ON_FELT),
        *die(face, bid.face),
    )
    return Group(f"bid/{bid_words(bid.count, bid.face)}", rect, parts, enter="pop")


def _dice(rect: Rect, showing: Showing) -> Elements:
    """Those that count come first, so that they can be counted from afar."""
    cups = zip(showing.dice, showing.counted, strict=True)
    dice = sorted(
        (pair for faces, counted in cups for pair in zip(counted, faces, strict=True)), reverse=True
    )
    rows = max(
        range(1, 6), key=lambda count: min(rect.height / count, rect.width / math.ceil(len(dice) / count))
    )
    across = math.ceil(len(dice) / rows)
    pitch = min(130, rect.height / rows, rect.width / across)
    grid = rect.centred(pitch * across, pitch * rows)
    places = (place for row in grid.rows(rows) for place in row.columns(across))
    parts: list[Element] = []
    for (counts, face), place in zip(dice, places, strict=False):
        parts += die(place.inset(pitch * 0.08), face, counts)
    return tuple(parts)
