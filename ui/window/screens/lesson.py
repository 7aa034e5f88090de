"""One step of the guided first match, beside what it is about."""

from ui.window.kit import theme
from ui.window.kit.elements import Box, Control, Element, Layer, Text
from ui.window.kit.geometry import STAGE, Rect
from ui.window.kit.theme import Face
from ui.window.kit.widgets import button, caption, card_paper
from ui.window.paint.typeset import height_of
from ui.window.play import MatchOnScreen
from ui.window.scene import Lesson

_WIDTH = 440


def lesson_layer(play: MatchOnScreen, lesson: Lesson) -> Layer:
    about = lesson.about.inset(-8) if lesson.about else None
    rect = _beside(about, height_of(lesson.teaching.words, _WIDTH - 48, theme.BODY) + 152)
    label, room = rect.inset(24, 18).cut_top(18)
    head, room = room.cut_top(36, 6)
    foot, room = room.cut_bottom(40, 14)
    parts: list[Element] = []
    if about:
        # What is lit looks ready to press, so pressing it must not be met with silence.
        lit = Control("lesson/lit", about, (Box(about, None, 4, theme.BRASS, 2.5),), play.learn, radius=4)
        parts.append(lit)
    parts += [
        card_paper(rect),
        caption(label, "Your first match", theme.WINE),
        Text(head, lesson.teaching.title, theme.HEADING, theme.INK, Face.SERIF, smallest=theme.BODY),
        Text(room, lesson.teaching.words, colour=theme.INK, anchor="top"),
        button(
            "lesson/skip",
            foot.cut_left(170)[0],
            "End the guide",
            play.end_guide,
            hotkey="escape",
            size=theme.SMALL,
        ),
        button("lesson/next", foot.cut_right(140)[0], "Got it", play.learn, "primary", first=True),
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
