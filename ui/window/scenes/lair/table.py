"""The cards on the table, each in the place of the seat that laid it, in the order of laying."""

from collections.abc import Iterator

from p2pliar.games.lair.events import Played
from p2pliar.games.lair.moves import Reclaim
from p2pliar.games.lair.view import Phase, TableCard
from ui.present.lair.cards import CardLabel
from ui.present.lair.standing import LairLabel, ordinal
from ui.window.kit import theme
from ui.window.kit.elements import Box, Element, Group, Text
from ui.window.kit.geometry import Rect
from ui.window.kit.icons import icon
from ui.window.kit.look import roomy
from ui.window.kit.theme import Face
from ui.window.kit.widgets import avatar
from ui.window.paint.typeset import width_of
from ui.window.scenes.fittings import CHALK, words
from ui.window.scenes.lair.cards import card
from ui.window.scenes.lair.reading import Reading
from ui.window.scenes.lair.seats import MIDDLE, plate_of

_MOST_IN_A_ROW = 6
_LABEL = 24


def places_for(count: int, area: Rect = MIDDLE) -> list[Rect]:
    """One row of tall cards, or two of squat ones, with room for a label under each."""
    if count <= _MOST_IN_A_ROW:
        return (
            area.centred(area.width, 204 if count < 6 else 184)
            .moved(0, -10)
            .line_up(count, roomy(156, 7), 12)
        )
    upper, lower = (row.cut_top(14)[1].cut_bottom(_LABEL)[1] for row in area.rows(2))
    places = upper.line_up((count + 1) // 2, roomy(196, 7), 12)
    return [*places, *lower.line_up(count // 2, places[0].width, 12)]


def draw_table(reading: Reading) -> Iterator[Element]:
    view, event = reading.view, reading.sitting.event
    order = view.notebook.laying_order
    lying = {_laid_by(reading, laid): laid for laid in view.table}
    reclaiming = any(isinstance(move, Reclaim) for move in reading.sitting.moves)
    offered = [lying[seat].card for seat in order if seat in lying and lying[seat].card in reading.choices]
    for number, (seat, place) in enumerate(zip(order, places_for(len(order)), strict=True), start=1):
        laid = lying.get(seat)
        yield from _empty_place(reading, seat, place, 0 if laid else number)
        if laid is None or laid.seat is not None:
            yield from seat_label(reading, seat, place)
        else:
            yield words(_under(place), CardLabel.NO_OWNER.text, theme.SMALL, theme.ON_FELT, Face.ITALIC)
        if laid:
            choice = offered.index(laid.card) if reclaiming and laid.card in offered else None
            flag = reading.known.flag_on_offer(laid.card, reading.sitting.moves)
            just_laid = isinstance(event, Played) and event.card == laid.card
            origin = plate_of(reading, seat).centred(40, 52) if just_laid else None
            look = (card(reading, "table", place, laid.card, choice, flag),)
            yield Group(f"card:{laid.card}", place, look, origin, "none" if just_laid else "fade")


def _laid_by(reading: Reading, laid: TableCard) -> int:
    """A card with no owner lies where the liar's did."""
    return reading.view.notebook.note(laid.card).steps[-1].seat if laid.seat is None else laid.seat


def _empty_place(reading: Reading, seat: int, place: Rect, number: int) -> Iterator[Element]:
    to_lay = reading.view.to_lay
    due = to_lay[:1] == (seat,)
    yield Box(place, theme.faded(theme.NIGHT, 0.14), 10, theme.BRASS if due else CHALK, 2 if due else 1.5)
    if number and seat in to_lay:
        ink = theme.BRASS if due else theme.faded(theme.ON_FELT, 0.55)
        yield words(
            place.centred(place.width, 44).moved(0, -8), ordinal(number), theme.TITLE, ink, Face.DISPLAY
        )
        yield words(
            place.centred(place.width, 20).moved(0, 24),
            (LairLabel.LAYS_NOW if due else LairLabel.TO_LAY).text,
            15,
            ink,
        )
    elif number and reading.view.phase is Phase.PLAY and reading.view.seats[seat].out is None:
        yield icon("crown", place.centred(40, 40).moved(0, -10), CHALK)
        yield words(
            place.centred(place.width, 20).moved(0, 24),
            LairLabel.VICTOR.text,
            15,
            theme.faded(theme.ON_FELT, 0.55),
        )


def _under(place: Rect) -> Rect:
    return Rect(place.x, place.bottom + 3, place.width, _LABEL - 3)


def seat_label(reading: Reading, seat: int, place: Rect) -> Iterator[Element]:
    sitter, name = reading.sitting.sitters[seat], reading.cast.label(seat)
    out = reading.view.seats[seat].out is not None
    room = _under(place)
    width = min(room.width, 26 + width_of(name, theme.SMALL, Face.STRONG))
    disc, rest = room.centred(width, room.height).cut_left(20, 5)
    yield from avatar(disc, seat, sitter.name, bot=sitter.bot, out=out)
    yield Text(rest, name, theme.SMALL, theme.MUTED if out else theme.TEXT, Face.STRONG, elide=True)
