"""A tournament's standings and tables. They fit any rectangle and need no desk, so they suit a projector."""

from collections.abc import Callable, Sequence
from functools import partial

from p2pliar.client.tournament_state import Contender, RoundTable, TournamentState
from ui.present import tournament as words
from ui.present.language import _
from ui.window.kit import theme
from ui.window.kit.elements import Box, Element, Elements, Text
from ui.window.kit.geometry import Rect
from ui.window.kit.icons import icon
from ui.window.kit.theme import Face
from ui.window.kit.widgets import avatar, button, caption, panel
from ui.window.paint.typeset import width_of

_LOWEST_ROW, _TALLEST_ROW = 30.0, 52.0
_ROUND_WIDTH = 36.0
TABLE_HEIGHT = 62.0


def standings_panel(rect: Rect, tournament: TournamentState, tallest: float = _TALLEST_ROW) -> Elements:
    """Every entrant at once, in as many columns as that takes. Before the start, those who have come.

    The type grows with the rows, which are `tallest` if there is room.
    """
    head, body = rect.inset(20, 14).cut_top(40, 6)
    title, about = head.cut_left(head.width * 0.42, 12)
    return (
        panel(rect),
        Text(title, words.heading(tournament), theme.HEADING, face=Face.SERIF, smallest=theme.BODY),
        Text(about, words.summary(tournament), theme.TINY, theme.MUTED, align="right", elide=True),
        *standings_rows(body, tournament, tournament.rows, tallest),
    )


def standings_rows(
    rect: Rect, tournament: TournamentState, rows: Sequence[Contender], tallest: float = _TALLEST_ROW
) -> Elements:
    scored = tournament.phase != "gathering"
    head, body = rect.cut_top(22 * scored, 2)
    count = max(1, -(-len(rows) // max(1, int(body.height // _LOWEST_ROW))))
    each = max(1, -(-len(rows) // count))
    height = min(tallest, body.height / each)
    parts: list[Element] = []
    for column, (top, room) in enumerate(zip(head.columns(count, 14), body.columns(count, 14), strict=True)):
        rounds = len(rows[0].by_round) if rows else 0
        rounds *= rounds * _ROUND_WIDTH <= room.width - 400
        parts += _column_heads(top, rounds) if scored else ()
        for row, place in zip(rows[column * each :][:each], room.stack(height), strict=False):
            parts += _row(place.inset(0, 1.5), tournament, row, rounds)
    return tuple(parts)


def tables_panel(rect: Rect, tournament: TournamentState) -> Elements:
    """As many as fit, with those that are still playing first, and no buttons."""
    head, body = rect.inset(20, 12).cut_top(30, 6)
    tables = sorted(tournament.tables, key=lambda table: table.stage != "playing")
    return panel(rect), caption(head, words.round_name(tournament)), *table_rows(body, tournament, tables)


def table_rows(
    rect: Rect,
    tournament: TournamentState,
    tables: Sequence[RoundTable],
    watch: Callable[[str], None] | None = None,
) -> Elements:
    parts: list[Element] = []
    for table, place in zip(tables, rect.stack(TABLE_HEIGHT, 6), strict=False):
        playing = table.stage == "playing"
        parts.append(Box(place, theme.faded(theme.NIGHT, 0.55), border=theme.BRASS if table.mine else None))
        room = place.inset(12, 4)
        if watch and playing:
            press, room = room.cut_right(124, 8)
            look = partial(watch, table.match)
            parts.append(
                button(
                    f"watch/{table.number}",
                    press.centred(124, 38),
                    _("Watch"),
                    look,
                    symbol="eye",
                    size=theme.SMALL,
                )
            )
        title, names = room.cut_left(76, 8)
        number, stage = title.inset(0, 5).rows(2)
        tint = {"playing": theme.TRUTH, "finished": theme.MUTED, "stalled": theme.LIE}[table.stage]
        line = words.table_line(table, scored=not tournament.in_final)
        parts += [
            Text(
                number,
                words.table_title(table),
                theme.SMALL,
                face=Face.STRONG,
                smallest=theme.TINY,
                elide=True,
            ),
            Text(stage, words.table_stage(table), theme.TINY, tint, elide=True),
            Text(names, line, theme.SMALL, smallest=theme.TINY, elide=True),
        ]
    return tuple(parts)


def _cells(rect: Rect, rounds: int) -> tuple[Rect, list[Rect], Rect]:
    """The room for the name, for each round's points, and for their sum."""
    total, room = rect.inset(10, 0).cut_right(40 if rect.width < 400 else 72, 4)
    scores, room = room.cut_right(_ROUND_WIDTH * rounds, 4)
    return room, scores.columns(rounds), total


def _column_heads(rect: Rect, rounds: int) -> Elements:
    room, scores, total = _cells(rect, rounds)
    heads = [
        Text(place, str(number), theme.TINY, theme.MUTED, align="centre")
        for number, place in enumerate(scores, 1)
    ]
    if rounds:
        heads.append(Text(room, _("Round"), theme.TINY, theme.MUTED, align="right"))
    else:
        total = rect.inset(10, 0)
    return *heads, Text(total, _("Points"), theme.TINY, theme.BRASS, Face.STRONG, "right")


def _row(rect: Rect, tournament: TournamentState, row: Contender, rounds: int) -> Elements:
    gathering = tournament.phase == "gathering"
    ground = theme.RAISED if row.me else theme.faded(theme.NIGHT, 0.55)
    parts: list[Element] = [Box(rect, ground, 8, theme.BRASS if row.me else None)]
    size = max(theme.BODY, round(rect.height * 0.42))
    room, scores, total = (rect.inset(10, 0), [], rect) if gathering else _cells(rect, rounds)
    mark, room = room.cut_left(max(26, rect.height * 0.66), 8)
    if gathering:
        parts += avatar(mark, int(row.id[:4], 16), row.name)
    elif row.place == 1 and words.is_decided(tournament):
        parts.append(icon("crown", mark.inset(2), theme.BRASS))
    else:
        parts.append(
            Text(mark, str(row.place), size, theme.MUTED, Face.STRONG, "centre", smallest=theme.TINY)
        )
    remark = words.remarks(tournament, row)
    wanted = width_of(row.name, size, Face.STRONG) + 2
    spared = min(width_of(remark, theme.TINY) + 12, room.width * 0.45) if remark else 0
    name, rest = room.cut_left(min(wanted, room.width - spared), 10)
    ink = theme.MUTED if words.absence(tournament, row) else theme.TEXT
    parts.append(Text(name, row.name, size, ink, Face.STRONG, elide=True))
    if remark:
        parts.append(Text(rest, remark, theme.TINY, theme.LIE if row.cheated else theme.MUTED, elide=True))
    for place, points in zip(scores, words.round_points(row), strict=False):
        parts.append(Text(place, points, theme.SMALL, theme.MUTED, align="centre", smallest=theme.TINY))
    if not gathering:
        parts.append(
            Text(total, str(row.points), size, theme.BRASS, Face.HEAVY, "right", smallest=theme.TINY)
        )
    return tuple(parts)
