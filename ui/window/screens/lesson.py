"""The guide over a staged match: its lessons, its ring round the next move, and its last word."""

from functools import partial

from ui.present.guide.staged_match import GuideLabel
from ui.present.language import _
from ui.present.wording import Teaching
from ui.window.kit import theme
from ui.window.kit.actions import Choose
from ui.window.kit.elements import Box, Control, Element, Elements, Layer, Text, walk
from ui.window.kit.forms import Press, question
from ui.window.kit.geometry import STAGE, Rect
from ui.window.kit.theme import Face
from ui.window.kit.widgets import button, caption, card_paper
from ui.window.paint.typeset import height_of
from ui.window.play import MatchOnScreen
from ui.window.scene import Lesson

_WIDTH = 440


def guide_over(play: MatchOnScreen, scene: Elements) -> Elements:
    if play.lesson:
        end = GuideLabel.END.text, partial(ask_to_end_guide, play)
        return (_card(play.lesson, end, (_("Got it"), play.learn)),)
    if play.over:
        last = Lesson(Teaching("done", GuideLabel.DONE.text, GuideLabel.DONE_WORDS.text))
        onward = _("Play against bots"), partial(play.end_guide, play_on=True)
        return (_card(last, (_("Back"), play.end_guide), onward),)
    if play.guide is None or any(isinstance(each, Layer) for each in scene):
        return ()
    return tuple(
        Box(each.outline.inset(-5), None, each.radius + 5, theme.WHITE, 4)
        for each in walk(scene)
        if isinstance(each, Control)
        and isinstance(each.action, Choose)
        and play.guide.accepts(each.action.move)
    )


def ask_to_end_guide(play: MatchOnScreen) -> None:
    words = GuideLabel.END_QUESTION.text, GuideLabel.END_REASON.text, GuideLabel.END.text
    question(play.context.desk, *words, play.end_guide, "primary")


def _card(lesson: Lesson, back: tuple[str, Press], onward: tuple[str, Press]) -> Layer:
    about = lesson.about.inset(-8) if lesson.about else None
    rect = _beside(about, height_of(lesson.teaching.words, _WIDTH - 48, theme.BODY) + 152)
    label, room = rect.inset(24, 18).cut_top(18)
    head, room = room.cut_top(36, 6)
    foot, room = room.cut_bottom(40, 14)
    parts: list[Element] = []
    if about:
        # What is lit looks ready to press, so pressing it must not be met with silence.
        lit = Control("lesson/lit", about, (Box(about, None, 4, theme.BRASS, 2.5),), onward[1], radius=4)
        parts.append(lit)
    parts += [
        card_paper(rect),
        caption(label, GuideLabel.PRACTICE.text, theme.WINE),
        Text(head, lesson.teaching.title, theme.HEADING, theme.INK, Face.SERIF, smallest=theme.BODY),
        Text(room, lesson.teaching.words, colour=theme.INK, anchor="top"),
        button(
            "lesson/skip",
            foot.cut_left(180)[0],
            *back,
            hotkey="escape",
            size=theme.SMALL,
        ),
        button("lesson/next", foot.cut_right(200)[0], *onward, "primary", first=True),
    ]
    return Layer(rect, tuple(parts), modal=True, spotlight=about)


def _beside(about: Rect | None, height: float) -> Rect:
    bounds = STAGE.inset(16)
    if about is None:
        return bounds.centred(_WIDTH, height)
    x = max(bounds.x, min(bounds.right - _WIDTH, about.centre[0] - _WIDTH / 2))
    y = max(bounds.y, min(bounds.bottom - height, about.centre[1] - height / 2))
    places = (
        *((x, about.y - height - 14), (x, about.bottom + 14)),
        *((about.right + 14, y), (about.x - _WIDTH - 14, y)),
    )
    for left, top in places:
        if bounds.x <= left <= bounds.right - _WIDTH and bounds.y <= top <= bounds.bottom - height:
            return Rect(left, top, _WIDTH, height)
    return Rect(x, bounds.bottom - height, _WIDTH, height)
