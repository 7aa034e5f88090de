"""Where the seats are round the felt, and what they are called."""

from collections.abc import Iterator
from functools import cache, lru_cache

from languages import _
from p2pliar.games.values import Event
from ui.present.cast import CastList, short_names
from ui.window.kit import theme
from ui.window.kit.elements import Elements
from ui.window.kit.geometry import Rect
from ui.window.kit.theme import Face
from ui.window.kit.widgets import nameplate
from ui.window.paint.typeset import printable, shortened
from ui.window.scene import BOT_SUFFIX, SceneInput, Sitter

PLATE_WIDTH, PLATE_HEIGHT = 180, 50
DETAIL_WIDTH = 120
_LEFT, _RIGHT, _TOP = 14, 1086, 54
_SIDE_HEIGHTS = ((), (262,), (352, 204))
_NAME_IN_A_SENTENCE = 110


@cache
def plates_round(seats: int, near: int, near_plate: Rect) -> tuple[Rect, ...]:
    """By seat. The others follow the near seat clockwise: up the left, along the top and down the right."""
    others = seats - 1
    heights = _SIDE_HEIGHTS[0 if others < 3 else 1 if others < 7 else 2]
    on_top = others - 2 * len(heights)
    step = min(400, 1000 / on_top)
    corners = (
        *((_LEFT, y) for y in heights),
        *((640 + (place - (on_top - 1) / 2) * step - PLATE_WIDTH / 2, _TOP) for place in range(on_top)),
        *((_RIGHT, y) for y in reversed(heights)),
    )
    plates = (near_plate, *(Rect(x, y, PLATE_WIDTH, PLATE_HEIGHT) for x, y in corners))
    return tuple(plates[(seat - near) % seats] for seat in range(seats))


def seat_plate(
    sitting: SceneInput, seat: int, rect: Rect, detail: str, out: str | None, active: bool
) -> Elements:
    sitter = sitting.sitters[seat]
    if out is None and sitter.away:
        detail = _("Link lost…")
    alarm = out == "cheated" or (out is None and sitter.away)
    return nameplate(
        rect, seat, sitter.name, detail, bot=sitter.bot, active=active, out=out is not None, alarm=alarm
    )


def cast_of(sitting: SceneInput) -> CastList:
    return CastList(_short_names(sitting.sitters), sitting.seat)


@lru_cache(maxsize=8)
def _short_names(sitters: tuple[Sitter, ...]) -> tuple[str, ...]:
    """Short enough that a sentence keeps its end."""
    taken = {sitter.name for sitter in sitters}

    def plain(sitter: Sitter) -> str:
        bare = sitter.name.removesuffix(BOT_SUFFIX)
        return printable(bare if sitter.bot and bare not in taken else sitter.name)

    names = [plain(sitter) for sitter in sitters]
    return short_names(names, lambda start: shortened(start, _NAME_IN_A_SENTENCE, theme.SMALL, Face.STRONG))


def events_since(sitting: SceneInput, kind: type[Event]) -> Iterator[Event]:
    """Latest first, back to the last event of this kind."""
    for moment in reversed(sitting.history):
        if isinstance(moment.event, kind):
            return
        yield moment.event
