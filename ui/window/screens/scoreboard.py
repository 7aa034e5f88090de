"""The evening's running score."""

from collections.abc import Sequence

from p2pliar.client.state import TableState
from ui.present.language import _
from ui.window.kit import theme
from ui.window.kit.elements import Element, Elements, Text
from ui.window.kit.geometry import Rect
from ui.window.kit.icons import icon
from ui.window.kit.theme import Face
from ui.window.kit.widgets import caption
from ui.window.paint.typeset import width_of


def scoreboard(rect: Rect, table: TableState, size: float = theme.BODY) -> Elements:
    ranked = sorted(table.scores, key=lambda score: -score.wins)
    said = _("{wins} of {played}")
    rows = [
        (it.name, said.format(wins=it.wins, played=it.played), it.me, 0 < it.wins == ranked[0].wins)
        for it in ranked
    ]
    return ranking(rect, _("Wins tonight"), rows, _("No match has been finished yet."), size)


def ranking(
    rect: Rect,
    title: str,
    rows: Sequence[tuple[str, str, bool, bool]],
    if_empty: str,
    size: float = theme.BODY,
) -> Elements:
    """A row is a name, a figure, whether it is mine, and whether it leads. Mine is never left out."""
    head, body = rect.cut_top(30, 4)
    parts: list[Element] = [caption(head, title)]
    places = body.stack(max(size * 1.24, min(size * 1.76, body.height / max(1, len(rows)))))
    mine = [row for row in rows[len(places) :] if row[2]]
    for (name, figure, me, leads), row in zip(
        [*rows[: len(places) - len(mine)], *mine], places, strict=False
    ):
        mark, room = row.cut_left(size, 8)
        place, room = room.cut_right(width_of(figure, size, Face.STRONG) + 1, 8)
        ink = theme.BRASS if me else theme.TEXT
        parts += [icon("crown", mark, theme.BRASS)] * leads
        parts.append(Text(room, _("{name} (you)").format(name=name) if me else name, size, ink, elide=True))
        parts.append(Text(place, figure, size, ink, Face.STRONG, "right"))
    if not rows:
        parts.append(Text(body, if_empty, theme.SMALL, theme.MUTED, anchor="top"))
    return tuple(parts)
