"""Each seat's plate, cup and dice."""

from collections.abc import Iterator

from p2pliar.games.dice.view import DiceView
from ui.present.dice.amounts import bid_words
from ui.present.dice.standing import seat_status
from ui.present.language import standing_alone
from ui.window.kit import theme
from ui.window.kit.elements import Element, Group
from ui.window.kit.geometry import STAGE, Rect
from ui.window.paint.typeset import exact_width
from ui.window.scene import SceneInput
from ui.window.scenes.dice.art import cup, die
from ui.window.scenes.seating import DETAIL_WIDTH, PLATE_HEIGHT, PLATE_WIDTH, plates_round, seat_plate

NEAR_PLATE = Rect(550, 528, PLATE_WIDTH, PLATE_HEIGHT)
NEAR_DICE = Rect(400, 452, 480, 62)
_MOST_ROOMY_SEATS = 6
_RAIL = 54
_TILTS = (-6, 4, -2, 7, -4, 3)


def plate_of(view: DiceView, seat: int) -> Rect:
    return plates_round(len(view.counts), view.seat or 0, NEAR_PLATE)[seat]


def draw_seats(sitting: SceneInput, view: DiceView) -> Iterator[Element]:
    for seat in range(len(view.counts)):
        if view.out[seat] is None or view.shown:
            yield from _near_dice(view, seat) if seat == (view.seat or 0) else _far_dice(view, seat)
        plate = plate_of(view, seat)
        yield from seat_plate(sitting, seat, plate, _detail(view, seat), view.out[seat], view.turn == seat)


def _detail(view: DiceView, seat: int) -> str:
    """The plate has no room for a verb before a count such as twenty-seven."""
    status, bids = seat_status(view, seat), [bid for bid in view.bids if bid.seat == seat]
    if bids and exact_width(status, theme.TINY) > DETAIL_WIDTH:
        return standing_alone(bid_words(bids[-1].count, bids[-1].face))
    return status


def _near_dice(view: DiceView, seat: int) -> Iterator[Element]:
    places = NEAR_DICE.line_up(len(view.dice[seat]), NEAR_DICE.height, 14)
    covered = not view.dice[seat] or None in view.dice[seat]
    stand = Rect((places[0].x if places else 700) - 108, 424, 88, 98)
    yield from _dice(view, seat, [place.inset(8) for place in places] if covered else places, stand)
    if view.dice[seat] or not view.round:
        yield Group(f"cup:{seat}", stand, cup(stand), tilt=0 if covered else -14)


def _far_dice(view: DiceView, seat: int) -> Iterator[Element]:
    plate, dice = plate_of(view, seat), view.dice[seat]
    roomy = len(view.counts) <= _MOST_ROOMY_SEATS
    tray = Rect.around((plate.centre[0], plate.bottom + 38), 250 if roomy else 186, 58)
    tray = tray.moved(max(0, _RAIL - tray.x) - max(0, tray.right - (STAGE.width - _RAIL)), 0)
    if not dice and view.round:
        return
    if dice and None not in dice:
        stand = tray.centred(50, 56).moved(0, -30)
        places = tray.line_up(len(dice), 44, 5 if roomy else 2)
        yield from _dice(view, seat, [place.centred(place.width, place.width) for place in places], stand)
        yield Group(f"cup:{seat}", stand, cup(stand), opacity=0, tilt=-30)
        return
    count = view.counts[seat]
    side = 26 if roomy else 18
    stand, rest = tray.centred(57 + (side + 3) * count, 58).cut_left(52, 8)
    for place in rest.cut_bottom(side)[0].moved(0, -6).columns(count, 3):
        yield from die(place, None)
    yield Group(f"cup:{seat}", stand, cup(stand))


def _dice(view: DiceView, seat: int, places: list[Rect], stand: Rect) -> Iterator[Element]:
    showing = view.showing if view.shown else None
    counted = showing.counted[seat] if showing else (None,) * len(places)
    dice = sorted(zip(view.dice[seat], counted, strict=True), key=lambda each: each[0] or 0)
    paid = showing is not None and seat == showing.loser and len(dice) > view.counts[seat]
    # A die that did not count is the one to go, so that those still lit add up to the total.
    spare = max(range(len(dice)), key=lambda index: (not dice[index][1], index), default=0)
    for index, (place, (face, counts)) in enumerate(zip(places, dice, strict=True)):
        lost = paid and index == spare
        if lost:
            place = Rect.around((640, 300), place.width, place.height)
        yield Group(
            f"die:{view.round}:{seat}:{index}",
            place,
            die(place, face, counts),
            origin=stand.centred(place.width / 2, place.height / 2),
            enter="fade",
            delay=0 if lost else 0.05 * index,
            opacity=0 if lost else 1,
            tilt=_TILTS[(index + view.round) % len(_TILTS)] if seat == view.seat and not showing else 0,
        )
