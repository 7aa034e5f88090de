"""The felt between the hands: seats and stacks, the board, the pot, the bonus and the round's turns."""

from collections.abc import Iterator

from p2pliar.games.poker.settlement import SEATS, Purse
from p2pliar.games.poker.view import PokerView
from ui.present.poker.standing import PokerLabel, PokerTurn, pot_label, round_title, seat_status
from ui.window.kit import theme
from ui.window.kit.elements import Box, Element, Group
from ui.window.kit.geometry import Rect
from ui.window.kit.icons import icon
from ui.window.kit.theme import Face
from ui.window.kit.widgets import caption, card_back
from ui.window.scene import SceneInput
from ui.window.scenes.fittings import CHALK, pill, words
from ui.window.scenes.poker.art import chips, playing_card
from ui.window.scenes.poker.hands import DECK, is_near
from ui.window.scenes.seating import seat_plate

BOARD = Rect(555, 260, 170, 112)
POT, BONUS = Rect(790, 250, 170, 130), Rect(976, 250, 170, 130)
_TURNS = Rect(132, 272, 200, 104)


def purse_of(view: PokerView, purse: Purse) -> Rect:
    """A pool's tray, or a seat's nameplate."""
    if isinstance(purse, str):
        return POT if purse == "pot" else BONUS
    return Rect(122, 480 if is_near(view, purse) else 98, 238, 54)


def draw_table(sitting: SceneInput, view: PokerView) -> Iterator[Element]:
    yield from _turns(view)
    for depth in range(3):
        yield from card_back(DECK.moved(-2 * depth, -2 * depth))
    for index, place in enumerate(BOARD.columns(2, 10)):
        yield Box(place, None, 10, CHALK, 1.5)
        if view.board:
            look = playing_card(place, view.board[index])
            yield Group(f"board:{view.round}:{index}", place, look, DECK, "fade", 0.35 + 0.08 * index)
    yield caption(
        Rect(BOARD.x - 20, 238, BOARD.width + 40, 18), PokerLabel.BOARD.text, theme.ON_FELT, "centre"
    )
    for label, box, amount in ((pot_label(view), POT, view.pot), (PokerLabel.BONUS.text, BONUS, view.bonus)):
        yield Box(box, theme.FELT_DEEP, 18, theme.BRASS_DEEP if amount else CHALK, 1.5)
        yield caption(box.cut_top(32)[0].inset(6, 0), label, theme.ON_FELT, "centre")
        yield from chips(Rect(box.x + 10, box.y + 28, box.width - 20, 64), amount)
        ink = theme.BRASS if amount else theme.faded(theme.ON_FELT, 0.6)
        yield words(box.cut_bottom(38)[0], str(amount), theme.HEADING, ink, Face.DISPLAY)
    for seat in SEATS:
        yield from _seat(sitting, view, seat)


def _turns(view: PokerView) -> Iterator[Element]:
    title = round_title(view)
    yield caption(Rect(_TURNS.x + 8, 251, _TURNS.width, 18), title, theme.ON_FELT)
    played = len(view.bets) + (view.suspects is not None)
    for turn, (name, row) in enumerate(zip(PokerTurn, _TURNS.rows(4), strict=True), start=1):
        now = turn == view.turn
        ink = theme.INK if now else theme.faded(theme.ON_FELT, 0.8)
        mark, label = row.inset(8, 0).cut_left(16, 8)
        if now:
            yield Box(row, theme.BRASS, 14)
        yield (
            icon("tick", mark, ink)
            if turn <= played
            else words(mark, str(turn), theme.SMALL, ink, Face.HEAVY)
        )
        yield words(label, name.text, theme.SMALL, ink, Face.HEAVY if now else Face.REGULAR, "left")


def _seat(sitting: SceneInput, view: PokerView, seat: int) -> Iterator[Element]:
    near, plate = is_near(view, seat), purse_of(view, seat)
    stack = Rect(plate.x + 4, plate.y - 70 if near else plate.bottom, plate.width - 4, 62)
    figure, pile = stack.cut_right(92, 6)
    yield from chips(pile, view.chips[seat])
    yield words(figure.cut_bottom(36)[0], str(view.chips[seat]), 28, face=Face.DISPLAY, align="left")
    active = bool(sitting.moves) and seat == view.seat
    yield from seat_plate(sitting, seat, plate, seat_status(view, seat), view.out[seat], active)
    if view.suspects is not None:
        label = (
            (PokerLabel.SUSPECTS.text, theme.LIE, "eye")
            if view.suspects[seat]
            else (PokerLabel.BELIEVES.text, theme.TRUTH, "tick")
        )
        centre = (plate.centre[0], plate.bottom + 8 if near else plate.y - 8)
        yield Group(f"answer:{seat}", Rect.around(centre, 180, 22), pill(centre, *label), enter="pop")
