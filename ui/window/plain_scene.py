"""Finds a game's scene. A game that has none yet is still playable, from a list of its moves."""

from collections.abc import Sequence

from p2pliar.games import spec_of
from p2pliar.games.values import Moment
from ui.window.kit.actions import Choose
from ui.window.kit.elements import Element, Elements, Felt
from ui.window.kit.geometry import Rect
from ui.window.kit.widgets import button, card_back, nameplate
from ui.window.scene import SCENE, Lesson, Scene, Sitting, Sound


class PlainScene(Scene):
    def __init__(self, game: str) -> None:
        self._spec = spec_of(game)

    def draw(self, sitting: Sitting) -> Elements:
        seats, room = SCENE.inset(20, 12).cut_top(48, 12)
        parts: list[Element] = [Felt(room, 60)]
        for seat, place in enumerate(seats.line_up(len(sitting.sitters), 180, 4)):
            parts += nameplate(place, seat, sitting.sitters[seat].name, bot=sitting.sitters[seat].bot)
        cells = [cell for row in room.inset(40).stack(40, 4) for cell in row.columns(5, 4)]
        for index, (move, cell) in enumerate(zip(sitting.moves, cells, strict=False)):
            label = self._spec.describe(move, sitting.view)
            parts.append(button(f"move/{index}", cell, label, Choose(move), first=index == 0))
        return tuple(parts)

    def pause(self, moment: Moment) -> float:
        return 0.6

    def sound(self, moment: Moment) -> Sound | None:
        return None

    def lessons(self, sitting: Sitting) -> Sequence[Lesson]:
        return ()

    def emblem(self, rect: Rect) -> Elements:
        return card_back(rect.centred(90, 126))


def scene_for(game: str) -> Scene:
    try:
        from ui.window.scenes import SCENES
    except ImportError:
        return PlainScene(game)
    return SCENES.get(game) or PlainScene(game)
