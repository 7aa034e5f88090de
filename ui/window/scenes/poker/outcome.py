"""What came of a turn, and where each chip went when the round was settled."""

from collections.abc import Iterator

from p2pliar.games.poker.cards import card_words
from p2pliar.games.poker.events import Exposed, Suspected, TurnFolded
from p2pliar.games.poker.moves import FOLD
from p2pliar.games.poker.settlement import SEATS, Payment, Purse, Reason, Settlement
from p2pliar.games.poker.view import PokerView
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
from ui.window.scenes.seating import doing, name_of

REASONS: dict[Reason, str] = {
    "fold": "Won by a fold",
    "both-fold": "Both folded",
    "better-hand": "The better hand",
    "split": "Equal hands split the pot",
    "forfeit": "A caught liar cannot take the pot",
    "caught": "The fine for being caught lying",
    "wrong-suspicion": "The fine for suspecting the truth",
    "bonus": "The round’s winner collects the bonus",
}
_EXPOSURE = Rect(338, 232, 630, 162)


def draw_outcome(sitting: SceneInput, view: PokerView) -> Iterator[Element]:
    if view.settlement and view.settled:
        yield from _settlement(sitting, view, view.settlement)
        return
    title, text = _news(sitting, view)
    yield words(Rect(160, 612, 960, 44), title, theme.HEADING + 4, face=Face.DISPLAY)
    yield words(Rect(160, 660, 960, 48), text, theme.BODY + 1, theme.MUTED)
    if isinstance(sitting.event, Exposed):
        yield _exposure(sitting, sitting.event)


def _news(sitting: SceneInput, view: PokerView) -> tuple[str, str]:
    event = sitting.event
    if not view.round:
        return "Shuffling the deck", "Five cards each, and two that both players share."
    if isinstance(event, TurnFolded):
        both = set(event.bets) == {FOLD}
        title = "Both fold" if both else doing(sitting, event.bets.index(FOLD), "fold")
        return title, "No more cards are shown."
    if isinstance(event, Suspected | Exposed) and view.suspects:
        if not any(view.suspects):
            return "Both are believed", "The last cards stay face down, and count as named."
        doubter = view.suspects.index(True)
        title = (
            "Each suspects the other" if all(view.suspects) else f"{doing(sitting, doubter, 'suspect')} a lie"
        )
        return title, "A suspected card is turned over."
    if view.bets:
        bets = " and ".join(f"{doing(sitting, seat, 'bet')} {view.bets[-1][seat]}" for seat in SEATS)
        return f"The pot is {view.pot}", bets.replace(" and You ", " and you ") + "."
    return f"Round {view.round}", "Both choose at once, and neither sees the other’s choice first."


def _exposure(sitting: SceneInput, event: Exposed) -> Layer:
    honest = event.named == event.card
    colour = theme.TRUTH if honest else theme.LIE
    name = name_of(sitting, event.seat)
    text = f"{name} named the {card_words(event.named)}, " + (
        "and really held it." if honest else f"but held the {card_words(event.card)}."
    )
    named, held = Rect(364, 266, 80, 112), Rect(482, 266, 80, 112)
    parts = (
        spotlight(_EXPOSURE, colour),
        caption(Rect(named.x, 242, 80, 18), "Named", theme.MUTED, "centre"),
        caption(Rect(held.x, 242, 80, 18), "Held", colour, "centre"),
        *playing_card(named, event.named),
        icon("tick" if honest else "cross", Rect(450, 309, 26, 26), colour),
        *playing_card(held, event.card, colour),
        headline(
            "exposure", Rect(586, 258, 360, 56), "The truth!" if honest else "Caught lying!", colour, 44
        ),
        words(Rect(594, 318, 344, 56), text, theme.BODY + 1),
    )
    return Layer(_EXPOSURE, (Group(f"exposure:{event.seat}", _EXPOSURE, parts, enter="pop"),))


def _settlement(sitting: SceneInput, view: PokerView, settlement: Settlement) -> Iterator[Element]:
    winner, stake = settlement.round_winner, settlement.pot // 2
    title = "Nobody wins the round" if winner is None else f"{doing(sitting, winner, 'win')} the round"
    yield words(Rect(76, 594, 360, 56), title, theme.HEADING, theme.BRASS, Face.DISPLAY)
    for seat, row in zip(SEATS, Rect(130, 652, 252, 50).rows(2), strict=True):
        gain = settlement.gain(seat) - stake
        figure, name = row.cut_right(120)
        colour = theme.TRUTH if gain > 0 else theme.LIE if gain else theme.MUTED
        yield words(name, name_of(sitting, seat), theme.BODY, align="left")
        change = f"{gain:+,} chips".replace("-", "−") if gain else "no change"
        yield words(figure, change, 19, colour, Face.HEAVY, "right")
    if stake:
        yield words(
            Rect(76, 704, 360, 22), f"after the {stake} that each put in the pot", theme.TINY, theme.MUTED
        )
    ledger = Rect(472, CONSOLE.y + 8, 736, CONSOLE.height - 16)
    count = len(settlement.payments)
    if not count:
        yield words(ledger, "The pot was empty, so no chips change hands.", theme.BODY, theme.MUTED)
    rows = ledger.centred(ledger.width, min(ledger.height, count * 38)).rows(count, 3)
    for number, (payment, row) in enumerate(zip(settlement.payments, rows, strict=True)):
        key, delay = f"payment:{view.round}:{number}", number * SECONDS_A_PAYMENT
        yield Group(key, row, tuple(_payment(sitting, payment, row)), row.moved(30, 0), "fade", delay)


def _payment(sitting: SceneInput, payment: Payment, row: Rect) -> Iterator[Element]:
    def purse(each: Purse) -> str:
        return each.title() if isinstance(each, str) else name_of(sitting, each)

    figure, rest = row.inset(10, 0).cut_left(52, 10)
    source, rest = rest.cut_left(124, 8)
    arrow, rest = rest.cut_left(16, 8)
    target, why = rest.cut_left(124, 12)
    yield Box(row, theme.RAISED, 8)
    yield words(figure, str(payment.chips), theme.LARGE, theme.BRASS, Face.DISPLAY, "right")
    yield words(source, purse(payment.source), theme.BODY, face=Face.STRONG, align="right")
    yield icon("arrow", arrow, theme.BRASS)
    yield words(target, purse(payment.target), theme.BODY, face=Face.STRONG, align="left")
    yield words(why, REASONS[payment.why], theme.BODY, theme.MUTED, align="left")
