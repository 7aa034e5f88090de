"""What each step of the guided first match points at."""

from collections.abc import Iterator

from p2pliar.games.dice.view import DiceView
from ui.present.dice.lessons import teachings
from ui.window.kit.geometry import Rect
from ui.window.scene import Lesson, SceneInput
from ui.window.scenes.dice.centre import CENTRE
from ui.window.scenes.dice.picker import CALLS, RAISES
from ui.window.scenes.seating import cast_of

_PLACES = {
    "dice-showing": Rect(24, 60, 1232, 462),
    "dice-own": Rect(300, 418, 600, 104),
    "dice-bid": CENTRE,
    "dice-raise": RAISES,
    "dice-call": CALLS,
}


def dice_lessons(sitting: SceneInput, view: DiceView) -> Iterator[Lesson]:
    return (Lesson(each, _PLACES[each.key]) for each in teachings(view, sitting.moves, cast_of(sitting)))
