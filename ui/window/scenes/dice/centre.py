"""The middle of the felt: the standing bid, the bids before it, and the outcome of a call."""

from collections.abc import Iterator

from p2pliar.games.dice.events import Called, SaidSpotOn
from p2pliar.games.dice.odds import odds
from p2pliar.games.dice.view import DiceView, PlacedBid, Showing
from ui.present.dice import standing
from ui.present.dice.amounts import bid_words
from ui.present.dice.prompts import BiddingLabel
from ui.present.dice.standing import CallLabel, table_facts
from ui.present.figures import percent
from ui.present.language import series
from ui.window.kit import theme
from ui.window.kit.elements import Box, Control, Element, Elements, Group
from ui.window.kit.geometry import Rect
from ui.window.kit.icons import icon
from ui.window.kit.look import roomy
from ui.window.kit.theme import Colour, Face
from ui.window.kit.widgets import avatar, caption
from ui.window.paint.typeset import width_of
from ui.window.scene import SceneInput
from ui.window.scenes.dice.art import die
from ui.window.scenes.dice.seats import plate_of
from ui.window.scenes.fittings import CHALK, SHADE, headline, spotlight, words
from ui.window.scenes.seating import cast_of

CENTRE = Rect(400, 186, 480, 176)
_HISTORY = Rect(216, 380, 848, 34)
_BIDS_IN_SIGHT = 5


def draw_centre(sitting: SceneInput, view: DiceView) -> Iterator[Element]:
    event = sitting.event
    if view.showing and view.shown:
        yield from _showing(sitting, view.showing)
    elif view.bid and isinstance(event, Called | SaidSpotOn):
        yield from _call(sitting, view.bid, event)
    elif view.bid:
        yield from _standing_bid(sitting, view, view.bid)
    else:
        yield from _no_bid(sitting, view)
    yield from _history(sitting, view)


def amount(rect: Rect, count: int, face: int, colour: Colour = theme.TEXT) -> Elements:
    """A count times a die, in the middle of the rectangle and as tall."""
    side = rect.height
    figures = width_of(str(count), side * 0.95, Face.DISPLAY) + 2
    number, rest = rect.centred(figures + side * 1.5, side).cut_left(figures)
    place, times = rest.cut_right(side * 0.86)
    return (
        words(number, str(count), side * 0.95, colour, Face.DISPLAY),
        icon("cross", times.centred(side * 0.36, side * 0.36), theme.faded(colour, 0.7)),
        *die(place.centred(place.width, place.width), face),
    )


def _no_bid(sitting: SceneInput, view: DiceView) -> Iterator[Element]:
    yield Box(CENTRE, None, 24, CHALK, 1.5)
    title = standing.round_title(view)
    yield words(CENTRE.centred(440, 50).moved(0, -34), title, theme.TITLE, theme.ON_FELT, Face.DISPLAY)
    if view.starter is not None:
        opener = standing.opener(cast_of(sitting), view.starter)
        yield words(CENTRE.centred(440, 28).moved(0, 14), opener, theme.LARGE, face=Face.STRONG)
    yield words(CENTRE.centred(440, 22).moved(0, 48), table_facts(view), theme.SMALL, theme.ON_FELT)


def _standing_bid(sitting: SceneInput, view: DiceView, bid: PlacedBid) -> Iterator[Element]:
    yield Box(CENTRE, SHADE, 24, CHALK)
    said = standing.standing_bid(cast_of(sitting), bid)
    yield words(Rect(420, 196, 440, 28), said, theme.LARGE, face=Face.STRONG)
    place = Rect(520, 230 if sitting.hints or sitting.replay else 244, 240, 68)
    origin = plate_of(view, bid.seat).centred(106, 30)
    yield Group(
        f"bid:{view.round}:{len(view.bids)}", place, amount(place, bid.count, bid.face), origin, "fade"
    )
    yield words(Rect(420, 333, 440, 20), table_facts(view), theme.SMALL, theme.ON_FELT)
    if sitting.replay and all(None not in cup for cup in view.dice):
        text, holds = standing.really_held(view, bid)
        colour = theme.TRUTH if holds else theme.LIE
        yield words(Rect(420, 307, 440, 22), text, theme.BODY, colour, Face.STRONG)
    elif sitting.hints:
        yield from _odds(Rect.around((640, 317), roomy(340, 10), 22), odds(view, bid.count, bid.face))


def _odds(rect: Rect, chance: float) -> Iterator[Element]:
    label, rest = rect.cut_left(roomy(112, 7), 8)
    figure, bar = rest.cut_right(76, 8)
    bar = bar.centred(bar.width, 8)
    colour = theme.TRUTH if chance >= 0.6 else theme.BRASS if chance >= 0.35 else theme.LIE
    yield words(label, BiddingLabel.CHANCE.text, theme.SMALL, theme.ON_FELT, align="right")
    yield Box(bar, theme.faded(theme.NIGHT, 0.6), 4)
    if chance:
        yield Box(bar.cut_left(max(8, bar.width * chance))[0], colour, 4)
    yield words(figure, percent(chance), theme.SMALL, colour, Face.HEAVY, "left")


def _call(sitting: SceneInput, bid: PlacedBid, event: Called | SaidSpotOn) -> Iterator[Element]:
    exact = isinstance(event, SaidSpotOn)
    colour = theme.BRASS if exact else theme.LIE
    yield spotlight(CENTRE, colour)
    yield headline(
        "call",
        Rect(420, 194, 440, 76),
        (CallLabel.SPOT_ON if exact else CallLabel.LIAR).text,
        colour,
        theme.DISPLAY,
    )
    said = standing.doubter(cast_of(sitting), event.seat, spot_on=exact)
    yield words(Rect(420, 272, 440, 26), said, theme.LARGE, face=Face.STRONG)
    yield from amount(Rect(540, 304, 200, 44), bid.count, bid.face)


def _showing(sitting: SceneInput, showing: Showing) -> Iterator[Element]:
    bid, (title, good) = showing.bid, standing.outcome(showing)
    colour = theme.TRUTH if good else theme.LIE
    yield spotlight(CENTRE, colour)
    yield headline("showing", Rect(420, 194, 440, 46), title, colour)
    yield caption(Rect(440, 246, 190, 18), BiddingLabel.BID.text, theme.MUTED, "centre")
    yield from amount(Rect(440, 268, 190, 48), bid.count, bid.face)
    yield Box(Rect(639.5, 250, 1, 66), theme.EDGE, 0)
    yield caption(Rect(650, 246, 190, 18), CallLabel.FOUND.text, theme.BRASS, "centre")
    found = Rect(650, 268, 190, 48)
    yield Group("found", found, amount(found, showing.total, bid.face, theme.BRASS), enter="pop", delay=0.35)
    yield words(Rect(420, 325, 440, 26), standing.loser(cast_of(sitting), showing), theme.LARGE)


def _history(sitting: SceneInput, view: DiceView) -> Iterator[Element]:
    earlier = max(0, len(view.bids) - _BIDS_IN_SIGHT)
    places = _HISTORY.line_up(len(view.bids) - earlier + bool(earlier), 100, 9)
    if earlier:
        place = places.pop(0)
        label = words(place, standing.earlier_bids(earlier), theme.SMALL, theme.ON_FELT)
        tip = series([bid_words(bid.count, bid.face) for bid in view.bids[:earlier][-30:]])
        yield Control("earlier-bids", place, (label,), None, tip=tip)
    for number, place in enumerate(places, start=earlier):
        bid = view.bids[number]
        sitter = sitting.sitters[bid.seat]
        parts = (
            Box(place, SHADE, 17, theme.BRASS if bid == view.bid else CHALK, 1.5),
            *avatar(Rect(place.x + 5, place.y + 5, 24, 24), bid.seat, sitter.name, bot=sitter.bot),
            words(Rect(place.x + 30, place.y, place.width - 63, 34), f"{bid.count}×", 16, face=Face.HEAVY),
            *die(Rect(place.right - 32, place.y + 6, 22, 22), bid.face),
        )
        tip = standing.past_bid(cast_of(sitting), bid)
        chip = Control(f"past-bid:{number}", place, parts, None, tip=tip, radius=17)
        yield Group(f"past-bid:{view.round}:{number}", place, (chip,), enter="pop")
