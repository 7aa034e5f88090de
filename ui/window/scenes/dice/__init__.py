"""Liar's Dice on the felt."""

from collections.abc import Sequence

from p2pliar.games.dice.view import DiceView
from p2pliar.games.values import Moment
from ui.window.kit.elements import Elements, Felt, Group
from ui.window.kit.geometry import Rect
from ui.window.scene import Lesson, Scene, SceneInput, Sound
from ui.window.scenes.dice.art import cup, die
from ui.window.scenes.dice.centre import draw_centre
from ui.window.scenes.dice.lessons import dice_lessons
from ui.window.scenes.dice.picker import draw_console
from ui.window.scenes.dice.seats import draw_seats

_FELT = Felt(Rect(24, 72, 1232, 488), 150)
_SOUNDS: dict[str, Sound] = {
    "roll": "dice",
    "bid": "tick",
    "call": "call",
    "spot-on": "call",
    "show": "dice",
    "lose-die": "tick",
    "out": "bad",
}


class DiceScene(Scene):
    def draw(self, sitting: SceneInput) -> Elements:
        view = sitting.view
        assert isinstance(view, DiceView)
        return (_FELT, *draw_centre(sitting, view), *draw_seats(sitting, view), *draw_console(sitting, view))

    def sound(self, moment: Moment) -> Sound | None:
        return _SOUNDS.get(moment.event.kind)

    def lessons(self, sitting: SceneInput) -> Sequence[Lesson]:
        assert isinstance(sitting.view, DiceView)
        return tuple(dice_lessons(sitting, sitting.view))

    def emblem(self, rect: Rect) -> Elements:
        stand = rect.centred(104, 116).moved(-62, -2)
        places = (rect.centred(48, 48).moved(*offset) for offset in ((32, 32), (92, 22), (52, -28)))
        dice = (
            Group(f"emblem-die:{face}", place, die(place, face), tilt=tilt)
            for place, face, tilt in zip(places, (5, 1, 3), (-12, 14, 24), strict=True)
        )
        return (*cup(stand), *dice)


GAME_SCENE = DiceScene()
