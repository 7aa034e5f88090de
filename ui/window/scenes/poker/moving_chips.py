"""Chips on their way. They start and end under a nameplate or a pool, so they are seen only in between."""

from collections.abc import Iterator

from p2pliar.games.poker.events import TurnPlayed
from p2pliar.games.poker.settlement import SEATS, Purse
from p2pliar.games.poker.view import PokerView
from ui.window.kit import theme
from ui.window.kit.elements import Element, Group
from ui.window.kit.geometry import Rect
from ui.window.scene import SceneInput
from ui.window.scenes.fittings import pill
from ui.window.scenes.poker.art import chips
from ui.window.scenes.poker.hands import is_near
from ui.window.scenes.poker.table import purse_of

SECONDS_A_PAYMENT = 0.7
_HANDFUL = 230


def draw_moving_chips(sitting: SceneInput, view: PokerView) -> Iterator[Element]:
    if isinstance(sitting.event, TurnPlayed):
        for seat in SEATS:
            yield _sliding(view, f"stake:{len(view.bets)}:{seat}", seat, "pot", 0.2)
    if view.settlement is None or not view.settled:
        return
    targets = [payment.target for payment in view.settlement.payments]
    for number, payment in enumerate(view.settlement.payments):
        delay, target = number * SECONDS_A_PAYMENT, payment.target
        yield _sliding(view, f"paid:{number}", payment.source, target, delay)
        purse = purse_of(view, target)
        y = 396 if isinstance(target, str) or is_near(view, target) else 232
        row = Rect.around((purse.centre[0], y), 220, 22).line_up(targets.count(target), 56, 2)
        place = row[targets[:number].count(target)]
        label = pill(place.centre, f"+{payment.chips}", theme.BRASS)
        yield Group(f"received:{view.round}:{number}", place, label, enter="pop", delay=delay + 0.25)


def _sliding(view: PokerView, key: str, source: Purse, target: Purse, delay: float) -> Group:
    start, end = (purse_of(view, purse).centred(82, 36) for purse in (source, target))
    return Group(f"{key}:{view.round}", end, chips(end, _HANDFUL), start, delay=delay)
