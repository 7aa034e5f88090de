"""What came of a turn, and where each chip went when the round was settled."""

from collections.abc import Iterator

from p2pliar.games.poker.events import Exposed
from p2pliar.games.poker.settlement import SEATS, Payment, Settlement
from p2pliar.games.poker.view import PokerView
from ui.present.poker import standing
from ui.present.poker.standing import PokerLabel
from ui.window.kit import theme
from ui.window.kit.elements import Box, Element, Group, Layer
from ui.window.kit.geometry import Rect
from ui.window.kit.icons import icon
from ui.window.kit.theme import Face
from ui.window.kit.widgets import caption
from ui.window.scene import SceneInput
from ui.window.scenes.fittings import headline, spotlight, words
from ui.window.scenes.poker.art import playing_card
from ui.window.scenes.poker.console import CONSOLE
from ui.window.scenes.poker.moving_chips import SECONDS_A_PAYMENT
from ui.window.scenes.seating import cast_of

_EXPOSURE = Rect(338, 232, 630, 162)


def draw_outcome(sitting: SceneInput, view: PokerView) -> Iterator[Element]:
    if view.settlement and view.settled:
        yield from _settlement(sitting, view, view.settlement)
        return
    title, text = standing.news(view, sitting.event, cast_of(sitting))
    yield words(Rect(160, 612, 960, 44), title, theme.HEADING + 4, face=Face.DISPLAY)
    yield words(Rect(160, 660, 960, 48), text, theme.BODY + 1, theme.MUTED)
    if isinstance(sitting.event, Exposed):
        yield _exposure(sitting, sitting.event)


def _exposure(sitting: SceneInput, event: Exposed) -> Layer:
    honest = event.named == event.card
    colour = theme.TRUTH if honest else theme.LIE
    title, text = standing.exposure(event, cast_of(sitting))
    named, held = Rect(364, 266, 80, 112), Rect(482, 266, 80, 112)
    parts = (
        spotlight(_EXPOSURE, colour),
        caption(Rect(named.x, 242, 80, 18), PokerLabel.NAMED.text, theme.MUTED, "centre"),
        caption(Rect(held.x, 242, 80, 18), PokerLabel.HELD.text, colour, "centre"),
        *playing_card(named, event.named),
        icon("tick" if honest else "cross", Rect(450, 309, 26, 26), colour),
        *playing_card(held, event.card, colour),
        headline("exposure", Rect(586, 258, 360, 56), title, colour, 44),
        words(Rect(594, 318, 344, 56), text, theme.BODY + 1),
    )
    return Layer(_EXPOSURE, (Group(f"exposure:{event.seat}", _EXPOSURE, parts, enter="pop"),))


def _settlement(sitting: SceneInput, view: PokerView, settlement: Settlement) -> Iterator[Element]:
    cast = cast_of(sitting)
    title = standing.round_winner(settlement, cast)
    yield words(Rect(76, 594, 360, 56), title, theme.HEADING, theme.BRASS, Face.DISPLAY)
    for seat, row in zip(SEATS, Rect(130, 652, 252, 50).rows(2), strict=True):
        gain = standing.net_gain(settlement, seat)
        figure, name = row.cut_right(120)
        colour = theme.TRUTH if gain > 0 else theme.LIE if gain else theme.MUTED
        yield words(name, cast.label(seat), theme.BODY, align="left")
        yield words(figure, standing.gain_words(gain), 19, colour, Face.HEAVY, "right")
    if stake := standing.stake_words(settlement):
        yield words(Rect(76, 704, 360, 22), stake, theme.TINY, theme.MUTED)
    ledger = Rect(472, CONSOLE.y + 8, 736, CONSOLE.height - 16)
    count = len(settlement.payments)
    if not count:
        yield words(ledger, PokerLabel.EMPTY_POT.text, theme.BODY, theme.MUTED)
    rows = ledger.centred(ledger.width, min(ledger.height, count * 38)).rows(count, 3)
    for number, (payment, row) in enumerate(zip(settlement.payments, rows, strict=True)):
        key, delay = f"payment:{view.round}:{number}", number * SECONDS_A_PAYMENT
        yield Group(key, row, tuple(_payment(sitting, payment, row)), row.moved(30, 0), "fade", delay)


def _payment(sitting: SceneInput, payment: Payment, row: Rect) -> Iterator[Element]:
    cast = cast_of(sitting)
    figure, rest = row.inset(10, 0).cut_left(52, 10)
    source, rest = rest.cut_left(124, 8)
    arrow, rest = rest.cut_left(16, 8)
    target, why = rest.cut_left(124, 12)
    yield Box(row, theme.RAISED, 8)
    yield words(figure, str(payment.chips), theme.LARGE, theme.BRASS, Face.DISPLAY, "right")
    yield words(
        source, standing.purse_label(payment.source, cast), theme.BODY, face=Face.STRONG, align="right"
    )
    yield icon("arrow", arrow, theme.BRASS)
    yield words(
        target, standing.purse_label(payment.target, cast), theme.BODY, face=Face.STRONG, align="left"
    )
    yield words(why, standing.reason_label(payment.why), theme.BODY, theme.MUTED, align="left")
