"""Liar's Lair on the felt."""

from collections.abc import Iterator, Sequence

from p2pliar.games.lair.events import ClaimSettled, Contradiction
from p2pliar.games.lair.view import LairView, Phase
from p2pliar.games.values import Moment
from ui.present.language import _
from ui.window.kit.elements import Element, Elements, Felt, Group
from ui.window.kit.geometry import Rect
from ui.window.paint.motion import GLIDE_SECONDS
from ui.window.scene import Lesson, Scene, SceneInput, Sound
from ui.window.scenes.lair.cards import face, truth_tag
from ui.window.scenes.lair.lessons import lair_lessons
from ui.window.scenes.lair.moments import STAMP_DELAY, draw_clash, draw_trial
from ui.window.scenes.lair.notebook import draw_notebook
from ui.window.scenes.lair.prompts import draw_claims, draw_opening, draw_strip
from ui.window.scenes.lair.reading import Reading
from ui.window.scenes.lair.seats import draw_seats
from ui.window.scenes.lair.table import draw_table

_FELT = Felt(Rect(40, 72, 1200, 560), 190)
_SOUNDS: dict[str, Sound] = {
    "deal": "deal",
    "volunteers": "tick",
    "sudden-death": "call",
    "play": "card",
    "contradiction": "call",
    "spoils": "card",
    "reclaim": "card",
    "discard": "card",
    "claim": "call",
    "show-hand": "deal",
    "show-character": "card",
    "decline": "tick",
    "challenge": "card",
    "out": "bad",
}


class LairScene(Scene):
    def draw(self, sitting: SceneInput) -> Elements:
        reading = _reading(sitting)
        notebook = (draw_notebook(reading),) if reading.bookmark.tab and reading.view.pairs else ()
        return (_FELT, *_middle(reading), *draw_strip(reading), *draw_seats(reading), *notebook)

    def sound(self, moment: Moment) -> Sound | None:
        event = moment.event
        if isinstance(event, ClaimSettled):
            return "good" if event.holds else "bad"
        return _SOUNDS.get(event.kind)

    def suspense(self, moment: Moment) -> tuple[str, float]:
        if isinstance(moment.event, Contradiction):
            return _("A contradiction! Which is the lie?"), STAMP_DELAY + GLIDE_SECONDS
        return super().suspense(moment)

    def lessons(self, sitting: SceneInput) -> Sequence[Lesson]:
        return tuple(lair_lessons(_reading(sitting)))

    def emblem(self, rect: Rect) -> Elements:
        pair = []
        for side, text in ((-1, _("Owls can knit.")), (1, _("Owls cannot knit."))):
            place = rect.centred(112, 124).moved(60 * side, 0)
            look = (*face(place, text, 4), *truth_tag(place.right - 8, place.y + 19, side < 0))
            pair.append(Group(f"emblem-lair:{side}", place, look, tilt=7 * side))
        return tuple(pair)


def _reading(sitting: SceneInput) -> Reading:
    assert isinstance(sitting.view, LairView)
    return Reading(sitting, sitting.view)


def _middle(reading: Reading) -> Iterator[Element]:
    view = reading.view
    if view.clash:
        return draw_clash(reading, view.clash)
    if view.trial:
        return draw_trial(reading, view.trial)
    if not view.round:
        return draw_opening(reading)
    return draw_claims(reading) if view.phase in (Phase.CLAIM, Phase.SETTLE) else draw_table(reading)


GAME_SCENE = LairScene()
