"""What each step of the guided first match points at."""

from collections.abc import Iterator

from p2pliar.games.poker.view import PokerView
from ui.present.poker.lessons import teachings
from ui.window.kit.geometry import Rect
from ui.window.scene import Lesson, SceneInput
from ui.window.scenes.poker.console import BETS, CONSOLE
from ui.window.scenes.poker.hands import FAR_HAND, NEAR_HAND
from ui.window.scenes.poker.picker import PICKER
from ui.window.scenes.poker.table import BOARD, BONUS

_PLACES = {
    "poker-hand": Rect(
        NEAR_HAND.x, BOARD.y - 24, BONUS.right - NEAR_HAND.x + 4, NEAR_HAND.bottom - BOARD.y + 34
    ),
    "poker-bet": BETS,
    "poker-name": PICKER,
    "poker-suspect": FAR_HAND.inset(-8),
    "poker-settle": CONSOLE,
    "poker-bonus": BONUS,
}


def poker_lessons(sitting: SceneInput, view: PokerView) -> Iterator[Lesson]:
    return (Lesson(each, _PLACES[each.key]) for each in teachings(view, sitting.moves))
