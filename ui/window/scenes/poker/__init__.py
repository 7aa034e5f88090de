"""Liar Poker on the felt."""

from collections.abc import Sequence

from p2pliar.games.poker.events import Exposed, Suspected
from p2pliar.games.poker.settlement import SEATS
from p2pliar.games.poker.view import PokerView
from p2pliar.games.values import Moment
from ui.window.kit.elements import Elements, Felt, Group
from ui.window.kit.geometry import Rect
from ui.window.kit.widgets import card_back, panel
from ui.window.scene import Lesson, Scene, SceneInput, Sound
from ui.window.scenes.poker.art import chips, playing_card
from ui.window.scenes.poker.console import CONSOLE, draw_betting, draw_committed, draw_suspecting
from ui.window.scenes.poker.draft import draft_of
from ui.window.scenes.poker.hands import draw_hand
from ui.window.scenes.poker.lessons import poker_lessons
from ui.window.scenes.poker.moving_chips import draw_moving_chips
from ui.window.scenes.poker.outcome import draw_outcome
from ui.window.scenes.poker.table import draw_table

_FELT = Felt(Rect(40, 54, 1200, 524), 170)
_SOUNDS: dict[str, Sound] = {
    "deal": "deal",
    "turn": "chips",
    "suspect": "call",
    "settle": "chips",
    "out": "bad",
}


class PokerScene(Scene):
    def draw(self, sitting: SceneInput) -> Elements:
        view = sitting.view
        assert isinstance(view, PokerView)
        draft = draft_of(sitting, view)
        if sitting.committed:
            console = draw_committed(sitting.committed, view)
        elif draft:
            console = draw_betting(sitting, view, draft)
        else:
            console = draw_suspecting(sitting, view) if sitting.moves else draw_outcome(sitting, view)
        hands = (element for seat in SEATS for element in draw_hand(view, seat, draft))
        return (
            _FELT,
            *draw_moving_chips(sitting, view),
            *draw_table(sitting, view),
            *hands,
            panel(CONSOLE),
            *console,
        )

    def sound(self, moment: Moment) -> Sound | None:
        event = moment.event
        if isinstance(event, Exposed):
            return "good" if event.named == event.card else "bad"
        return "tick" if isinstance(event, Suspected) and not any(event.suspects) else _SOUNDS.get(event.kind)

    def lessons(self, sitting: SceneInput) -> Sequence[Lesson]:
        assert isinstance(sitting.view, PokerView)
        return tuple(poker_lessons(sitting, sitting.view))

    def emblem(self, rect: Rect) -> Elements:
        fan = []
        for step, card in enumerate(("As", "Kh", None)):  # Not translated: cards.
            place = rect.centred(76, 106).moved(-82 + 44 * step, 6 * abs(step - 1))
            look = playing_card(place, card) if card else card_back(place)
            fan.append(Group(f"emblem-poker:{step}", place, look, tilt=12 * (step - 1)))
        return (*fan, *chips(rect.centred(82, 90).moved(98, 8), 640))


GAME_SCENE = PokerScene()
