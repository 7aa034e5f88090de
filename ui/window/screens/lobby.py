"""Before a match: who sits where, the rules on offer, the invite and the chat."""

from functools import partial

from p2pliar.client.state import LobbyState, Role, TableState
from ui.present.language import _
from ui.present.table import lobby as words
from ui.present.table.queue import ROTATIONS, queue_line
from ui.present.table.roles import other_roles, role_label, role_meaning, witness_offer
from ui.present.table.sidelines import SideLabel
from ui.window.desk import Context
from ui.window.kit import theme
from ui.window.kit.elements import Box, Control, Element, Elements, Layer, Text
from ui.window.kit.forms import dialog, paragraphs, question
from ui.window.kit.geometry import Rect
from ui.window.kit.icons import icon
from ui.window.kit.widgets import button, caption, panel
from ui.window.paint.typeset import height_of, wrap
from ui.window.screens.bars import Tool, top_bar
from ui.window.screens.company import chat
from ui.window.screens.decks import cards_tools
from ui.window.screens.house_rules import FOLDED_HEIGHT, folded_rules
from ui.window.screens.lobby_seats import lobby_table
from ui.window.screens.phones import phones_tool
from ui.window.screens.rules import rules_tool
from ui.window.screens.scoreboard import scoreboard
from ui.window.screens.settings import settings_tool

_BODY = Rect(16, 56, 1248, 652)
_ROLE_SYMBOLS: dict[Role, str] = {"player": "person", "spectator": "eye", "witness": "shield"}
_FOOT = Rect(16, 720, 1248, 68)


def lobby_screen(context: Context, table: TableState, lobby: LobbyState) -> Elements:
    seats, side = _BODY.cut_left(700, 14)
    rules, side = side.cut_top(FOLDED_HEIGHT, 10)
    queue, side = _queue(context, side, table, lobby)
    remarks, side = _remarks(context, side, table, lobby)
    offered = [
        *([screen_tool(context), phones_tool(context)] if table.invite else []),
        *cards_tools(context, lobby),
        rules_tool(context.desk, lobby.game, lobby.options),
        settings_tool(context),
        Tool("leave", _("Leave"), "cross", partial(_leave, context, table), "escape", _("Leave the table")),
    ]
    return (
        *lobby_table(context, seats, table, lobby),
        *folded_rules(context, rules, lobby),
        *queue,
        *remarks,
        *_company(context, side, table),
        *_foot(context, table, lobby),
        *top_bar(table.name, offered)[0],
    )


def screen_tool(context: Context) -> Tool:
    reason = _(
        "This window shows the table to the whole room, with no secrets and no seat, until you press Esc. "
        "To play as well, start p2pliar a second time."
    )
    become = partial(context.client.set_role, "screen")
    ask = partial(question, context.desk, _("Be the big screen?"), reason, _("Big screen"), become, "primary")
    return Tool("screen", _("Big screen"), "eye", ask, "f7", _("A view for a projector"))


def _leave(context: Context, table: TableState) -> None:
    if table.invite:
        reason = _("You will give up your seat.")
        question(context.desk, _("Leave this table?"), reason, _("Leave"), context.client.leave)
    else:
        context.client.leave()


def _queue(context: Context, rect: Rect, table: TableState, lobby: LobbyState) -> tuple[Elements, Rect]:
    """Only while somebody waits for a seat, with the room that is left."""
    if not (line := queue_line(table)):
        return (), rect
    place, rest = rect.cut_top(112, 10)
    head, body = place.inset(20, 10).cut_top(36, 4)
    rotations, head = head.cut_right(360, theme.GAP)
    parts: list[Element] = [panel(place), caption(head, _("Queue"))]
    for (stays, (label, tip)), spot in zip(ROTATIONS.items(), rotations.columns(2, 6), strict=True):
        if lobby.leading:
            pick, chosen = partial(context.client.set_rotation, stays), stays == table.winner_stays
            parts.append(
                button(
                    f"rotation/{stays}",
                    spot,
                    _(label),
                    pick,
                    "chosen" if chosen else "plain",
                    tip=_(tip),
                    size=theme.SMALL,
                )
            )
        elif stays == table.winner_stays:
            parts.append(Text(rotations, _(label), theme.SMALL, theme.MUTED, align="right"))
    names = Text(body, line, smallest=theme.TINY, elide=True)
    return (*parts, Control("queue", body, (names,), None, tip=line)), rest


def _remarks(context: Context, rect: Rect, table: TableState, lobby: LobbyState) -> tuple[Elements, Rect]:
    """Warnings and notes in brief, which open in full, and the room that is left."""
    warned, noted = words.warnings(table, lobby), words.notes(table, lobby)
    remarks = [*warned, *noted]
    if not remarks:
        return (), rect
    lines = min(3, sum(len(wrap(each, rect.width - 68, theme.TINY)) for each in remarks))
    place, rest = rect.cut_top(17 + 18.4 * lines + theme.GAP * (min(2, len(remarks)) - 1), 10)
    warnings, room = paragraphs(place.inset(16, 8).cut_right(10)[1], warned, "warning", theme.LIE, theme.TINY)
    notes = paragraphs(room, noted, "eye", theme.MUTED, theme.TINY)[0]

    def in_full() -> Layer:
        def fill(body: Rect) -> Elements:
            return paragraphs(body, remarks, "warning", theme.BRASS)[0]

        height = sum(height_of(each, 598, theme.SMALL) + theme.GAP for each in remarks)
        return dialog(_("About this table"), 680, min(760, 100 + height), context.desk.close, fill)

    ground = Box(place, theme.PANEL, border=theme.LIE if warned else theme.EDGE)
    more = icon("right", place.inset(8).cut_right(14)[0], theme.MUTED)
    look, tip = (ground, *warnings, *notes, more), _("Read all that is said of this table")
    return (Control("remarks", place, look, partial(context.desk.open, in_full), tip=tip),), rest


def _company(context: Context, rect: Rect, table: TableState) -> Elements:
    room = rect.inset(20, 12)
    if not table.invite:
        return (panel(rect), *scoreboard(room, table))
    if not table.scores:
        return (panel(rect), *chat(context, room, table, hotkey="t"))
    score, room = room.cut_right(180, 20)
    return (panel(rect), *chat(context, room, table, hotkey="t"), *scoreboard(score, table))


def _foot(context: Context, table: TableState, lobby: LobbyState) -> Elements:
    room, offer = _FOOT.inset(20, 10).moved(8, 0), witness_offer(table, lobby)
    parts: list[Element] = [panel(_FOOT)]
    ready, room = room.cut_right(230, 10) if lobby.seated else (None, room)
    for role in reversed(other_roles(table, lobby) if table.invite else ()):
        place, room = room.cut_right(160, 10)
        parts.append(
            button(
                f"role/{role}",
                place,
                role_label(role),
                partial(context.client.set_role, role),
                "primary" if offer and role == "witness" else "plain",
                symbol=_ROLE_SYMBOLS[role],
                tip=role_meaning(role),
            )
        )
    if words.may_nudge(lobby):
        place, room = room.cut_right(120, 10)
        parts.append(button("nudge", place, SideLabel.NUDGE.text, context.client.nudge))
    said = offer or words.waiting_for(table, lobby)
    parts.append(Text(room, said, theme.LARGE, smallest=theme.SMALL, elide=True))
    return (*parts, _ready(context, ready, lobby)) if ready else tuple(parts)


def _ready(context: Context, rect: Rect, lobby: LobbyState) -> Control:
    return button(
        "ready",
        rect,
        _("Ready") if lobby.ready else _("I’m ready"),
        partial(context.client.set_ready, not lobby.ready, lobby.revision),
        "chosen" if lobby.ready else "primary",
        symbol="tick" if lobby.ready else "",
        hotkey="r",
        tip=_("Press again to take it back") if lobby.ready else "",
        first=True,
        size=theme.LARGE,
    )
