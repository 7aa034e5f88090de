"""What the home screen's two lists share."""

from p2pliar.games import GAME_NAMES, spec_of
from ui.present.language import _
from ui.window.kit import theme
from ui.window.kit.elements import Box, Elements, Text
from ui.window.kit.geometry import Rect
from ui.window.kit.theme import Face


def title_of(game: str) -> str:
    return _(spec_of(game).title) if game in GAME_NAMES else _("Unknown game")


def listed_row(rect: Rect, room: Rect, heading: str, detail: str) -> Elements:
    above, below = room.centred(room.width, 41).cut_top(22)
    return (
        Box(rect, theme.faded(theme.RAISED, 0.6)),
        Text(above, heading, face=Face.STRONG, elide=True),
        Text(below, detail, theme.TINY, theme.MUTED, elide=True),
    )
