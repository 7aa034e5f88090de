"""The seats with their hands: the near one's in full, the others' small."""

from collections.abc import Iterator
from dataclasses import replace

from languages import _
from p2pliar.games.lair.cards import pair_of
from p2pliar.games.lair.events import Dealt, Reclaimed, Spoils
from p2pliar.games.lair.moves import Challenge, Give, Play, Put
from p2pliar.games.lair.view import Phase
from ui.present.lair.standing import LairLabel, hand_size, in_character, seat_status
from ui.window.kit import theme
from ui.window.kit.actions import Remember
from ui.window.kit.elements import Control, Element, Group
from ui.window.kit.geometry import Rect
from ui.window.kit.look import roomy
from ui.window.kit.widgets import card_back
from ui.window.paint.typeset import exact_width
from ui.window.scenes.fittings import words
from ui.window.scenes.lair.cards import card, face, small_card
from ui.window.scenes.lair.reading import Reading
from ui.window.scenes.seating import DETAIL_WIDTH, PLATE_HEIGHT, PLATE_WIDTH, plates_round, seat_plate

NEAR_PLATE = Rect(14, 676, PLATE_WIDTH, PLATE_HEIGHT)
MIDDLE = Rect(204, 150, 872, 352)
_HAND = Rect(204, 562, 872, 172)
_WIDE_HAND = Rect(204, 562, 1066, 172)


def plate_of(reading: Reading, seat: int) -> Rect:
    return plates_round(len(reading.view.seats), reading.near, NEAR_PLATE)[seat]


def hand_places(reading: Reading, count: int) -> list[Rect]:
    return (_WIDE_HAND if reading.view.rules.hand > 6 else _HAND).line_up(count, roomy(138, 9), 9)


def draw_seats(reading: Reading) -> Iterator[Element]:
    view, sitting = reading.view, reading.sitting
    for seat, state in enumerate(view.seats):
        plate = plate_of(reading, seat)
        look = seat_plate(sitting, seat, plate, _detail(reading, seat), state.out, _is_due(reading, seat))
        move_here = Remember(replace(reading.bookmark, near=seat)) if view.you is None else None
        tip = in_character(view, seat, sitting.sitters[seat].name)
        yield Control(
            f"seat-{seat}",
            plate,
            look,
            move_here,
            tip=_("Watch {name}").format(name=tip) if move_here else tip,
            radius=25,
        )
        yield from _near_hand(reading) if seat == reading.near else _far_hand(reading, seat, plate)
    yield from _leaving_card(reading)


def _is_due(reading: Reading, seat: int) -> bool:
    view = reading.view
    queue = {Phase.PLAY: view.to_lay, Phase.RECLAIM: view.to_reclaim}.get(view.phase, ())
    return seat == (view.turn if view.turn is not None else next(iter(queue), None))


def _detail(reading: Reading, seat: int) -> str:
    view, state = reading.view, reading.view.seats[seat]
    if status := seat_status(view, seat):
        return status
    if state.character is not None:
        return on_a_plate(view.characters[state.character])
    return hand_size(state.cards)


def on_a_plate(character: str) -> str:
    """A long name loses its title. The tip has it whole."""
    return character if exact_width(character, theme.TINY) <= DETAIL_WIDTH else character.rpartition(" ")[2]


def _far_hand(reading: Reading, seat: int, plate: Rect) -> Iterator[Element]:
    count, known = reading.view.seats[seat].cards, reading.known.held_by(seat)
    # A back tells nothing, so the faces get most of the room.
    back = 25 if count <= 4 else 16
    wide = min(40, (plate.width + 12 - (count - len(known)) * (back + 2)) / max(1, len(known)) - 2)
    row = Rect.around(
        (plate.centre[0], plate.bottom + 25), len(known) * (wide - back) + count * (back + 2), 46
    )
    for index in range(count):
        place, row = row.cut_left(wide if index < len(known) else back, 2)
        place = place if index < len(known) else place.cut_top(36)[0]
        if index < len(known):
            look = (small_card(reading, "held", place, known[index]),)
            yield Group(f"held:{seat}:{known[index]}", place, look, enter="pop", delay=0.1)
        else:
            origin = (
                MIDDLE.centred(place.width, place.height)
                if isinstance(reading.sitting.event, Dealt)
                else None
            )
            yield Group(f"back:{seat}:{count - index}", place, card_back(place), origin, "fade")


def _near_hand(reading: Reading) -> Iterator[Element]:
    view, sitting, seat = reading.view, reading.sitting, reading.near
    count, known = view.seats[seat].cards, reading.known.held_by(seat)
    if not count and seat == view.you and view.seats[seat].out and view.phase is not Phase.OVER:
        yield words(Rect(340, 676, 600, 40), LairLabel.WATCHING.text, theme.LARGE, theme.MUTED)
    choosing = any(isinstance(move, Play | Give | Put | Challenge) for move in sitting.moves)
    dealt = isinstance(sitting.event, Dealt)
    for index, place in enumerate(hand_places(reading, count)):
        if index >= len(known):
            yield Group(f"near-back:{count - index}", place, card_back(place), enter="fade")
            continue
        which = known[index]
        number = index if choosing and which in reading.choices else None
        flag = reading.known.flag_in_hand(which, seat, sitting.moves)
        look = (card(reading, "hand", place, which, number, flag),)
        origin = MIDDLE.centred(60, 80) if dealt or isinstance(sitting.event, Spoils) else None
        yield Group(f"card:{which}", place, look, origin, "fade", 0.06 * index * dealt)


def _leaving_card(reading: Reading) -> Iterator[Element]:
    """A card that a far seat takes flies to that seat."""
    event, view = reading.sitting.event, reading.view
    if isinstance(event, Reclaimed) and event.seat != reading.near:
        place = plate_of(reading, event.seat).centred(130, 160).moved(0, 40)
        look = face(place, view.text(event.card), pair_of(event.card))
        yield Group(f"card:{event.card}", place, look, opacity=0)
