"""The projector's column: how to join, the evening's score, and what the room has to say."""

from collections.abc import Sequence
from functools import partial

from p2pliar.client.party_state import SidePoints
from p2pliar.client.state import TableState
from ui.present.language import _, pgettext
from ui.present.table import sidelines
from ui.present.table.phones import short_address
from ui.present.table.queue import waiting
from ui.present.tournament import round_name
from ui.window.desk import Context
from ui.window.kit import theme
from ui.window.kit.elements import Box, Element, Elements, Group, Text
from ui.window.kit.geometry import Rect
from ui.window.kit.theme import Face
from ui.window.kit.widgets import button, panel
from ui.window.paint.typeset import exact_width, width_of
from ui.window.projector.spectacle import SMALLEST, said
from ui.window.projector.tournament import table_list
from ui.window.screens.phones import join_code

_ROW = 31


def side_column(context: Context, rect: Rect, table: TableState, points: Sequence[SidePoints]) -> Elements:
    room = rect.inset(16, 14)
    foot, room = room.cut_bottom(40, 4)
    close, foot = foot.cut_right(32, 6)
    parts: list[Element] = [panel(rect)]
    if url := table.url or table.far_url:
        code, room = room.cut_top(220, 4)
        address, room = room.cut_top(32, 8)
        parts += (
            *join_code(code, url),
            Text(
                address,
                short_address(table),
                24,
                theme.BRASS,
                Face.HEAVY,
                "centre",
                smallest=theme.TINY,
                elide=True,
            ),
        )
    lists = {
        _("Wins tonight"): [(each.name, str(each.wins)) for each in table.scores],
        _("Next in line"): [(each.name, "") for each in waiting(table)],
    }
    if tournament := context.state.tournament:
        lists = {round_name(tournament): table_list(tournament)}
    lists[sidelines.SideLabel.SCORE.text] = [(each.name, str(each.points)) for each in points]
    tip, leave = _("Leave the big screen"), partial(context.client.set_role, "spectator")
    return (
        *parts,
        *_lists(room, {title: rows for title, rows in lists.items() if rows}),
        *_reaction(context, foot),
        button("screen/leave", close, "", leave, "quiet", symbol="cross", hotkey="escape", tip=tip),
    )


def _lists(rect: Rect, lists: dict[str, list[tuple[str, str]]]) -> Elements:
    """The lines are shared out evenly, from the top of each list. A heading counts the rest."""
    lines, shown = rect.stack(_ROW), dict.fromkeys(lists, 0)
    for _line in lines[len(lists) :]:
        if longer := [title for title in lists if shown[title] < len(lists[title])]:
            shown[min(longer, key=shown.__getitem__)] += 1
    places = iter(lines)
    parts: list[Element] = []
    for title, rows in lists.items():
        head = next(places)
        if hidden := len(rows) - shown[title]:
            # Translators: how many rows a list has no room for. Keep it very short.
            more = pgettext("rows of a list", "{count} more").format(count=hidden)
            place, head = head.cut_right(exact_width(more, SMALLEST) + 2, 4)
            parts.append(Text(place, more, SMALLEST, theme.MUTED, align="right"))
        parts.append(Text(head, title, SMALLEST, theme.BRASS, Face.SERIF, elide=True))
        for (name, figure), place in zip(rows[: shown[title]], places, strict=False):
            number, room = place.cut_right(min(160, width_of(figure, 24, Face.HEAVY) + 2), 6)
            parts += (
                Text(room, name, 24, elide=True),
                Text(number, figure, 24, face=Face.HEAVY, align="right", elide=True),
            )
    return tuple(parts)


def _reaction(context: Context, rect: Rect) -> Elements:
    for each in sidelines.fresh_reactions(context.state.table, context.desk.now)[-1:]:
        context.desk.wake(each.at + sidelines.REACTION_SECONDS)
        words = said(rect.inset(10, 0), sidelines.reaction_line(each), 24, theme.INK)
        return (Group(f"reaction/{each.number}", rect, (Box(rect, theme.BRASS, 20), words), enter="pop"),)
    return ()
