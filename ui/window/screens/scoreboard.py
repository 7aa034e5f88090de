"""The evening's running score."""

from p2pliar.client.state import TableState
from ui.window.kit import theme
from ui.window.kit.elements import Element, Elements, Text
from ui.window.kit.geometry import Rect
from ui.window.kit.icons import icon
from ui.window.kit.theme import Face
from ui.window.kit.widgets import caption
from ui.window.paint.typeset import width_of


def scoreboard(rect: Rect, table: TableState) -> Elements:
    head, body = rect.cut_top(30, 4)
    parts: list[Element] = [caption(head, "Wins tonight")]
    ranked = sorted(table.scores, key=lambda score: -score.wins)
    for score, row in zip(
        ranked, body.stack(max(21, min(30, body.height / max(1, len(ranked))))), strict=False
    ):
        mark, room = row.cut_left(18, 8)
        wins, room = room.cut_right(
            width_of(f"{score.wins} of {score.played}", theme.BODY, Face.STRONG) + 1, 8
        )
        ink = theme.BRASS if score.me else theme.TEXT
        if score.wins and score.wins == ranked[0].wins:
            parts.append(icon("crown", mark, theme.BRASS))
        parts.append(Text(room, score.name + " (you)" * score.me, colour=ink, elide=True))
        parts.append(
            Text(wins, f"{score.wins} of {score.played}", colour=ink, face=Face.STRONG, align="right")
        )
    if not ranked:
        parts.append(Text(body.cut_top(24)[0], "No match has been finished yet.", theme.SMALL, theme.MUTED))
    return tuple(parts)
