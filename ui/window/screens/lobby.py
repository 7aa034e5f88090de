"""Before a match: who sits where, the rules on offer, the invite and the chat."""

from functools import partial

from p2pliar.client.state import LobbyState, Role, TableState
from p2pliar.games import all_specs, spec_of
from ui.present.table import lobby as words
from ui.present.table.roles import other_roles, role_label, role_meaning, witness_offer
from ui.window.desk import Context
from ui.window.kit import theme
from ui.window.kit.elements import Box, Control, Element, Elements, Layer, Text
from ui.window.kit.forms import choices, dialog, paragraphs, question
from ui.window.kit.geometry import Rect
from ui.window.kit.icons import icon
from ui.window.kit.theme import Face
from ui.window.kit.widgets import button, caption, panel
from ui.window.paint.typeset import height_of, wrap
from ui.window.screens.bars import Tool, top_bar
from ui.window.screens.company import chat
from ui.window.screens.lobby_seats import lobby_table
from ui.window.screens.options import ROW_PITCH, option_grid, option_rows, term_count, term_rows
from ui.window.screens.phones import phones_tool
from ui.window.screens.rules import rules_tool
from ui.window.screens.scoreboard import scoreboard
from ui.window.screens.settings import settings_tool

_BODY = Rect(16, 56, 1248, 652)
_CAPTION = 26
_ROLE_SYMBOLS: dict[Role, str] = {"player": "person", "spectator": "eye", "witness": "shield"}
_FOOT = Rect(16, 720, 1248, 68)


def lobby_screen(context: Context, table: TableState, lobby: LobbyState) -> Elements:
    seats, side = _BODY.cut_left(700, 14)
    terms_height = _grid_height(term_count(alone=not table.invite))
    rules, side = side.cut_top(78 + _grid_height(len(spec_of(lobby.game).options)) + terms_height, 10)
    remarks, side = _remarks(context, side, table, lobby)
    offered = [
        *([phones_tool(context)] if table.invite else []),
        rules_tool(context.desk, lobby.game, lobby.options),
        settings_tool(context),
        Tool("leave", "Leave", "cross", partial(_leave, context, table), "escape", "Leave the table"),
    ]
    return (
        *lobby_table(context, seats, table, lobby),
        *_rules(context, rules, lobby, terms_height),
        *remarks,
        *_company(context, side, table),
        *_foot(context, table, lobby),
        *top_bar(table.name, offered)[0],
    )


def _leave(context: Context, table: TableState) -> None:
    if table.invite:
        question(
            context.desk, "Leave this table?", "You will give up your seat.", "Leave", context.client.leave
        )
    else:
        context.client.leave()


def _rules(context: Context, rect: Rect, lobby: LobbyState, terms_height: float) -> Elements:
    client, spec = context.client, spec_of(lobby.game)
    head, body = rect.inset(20, 16).cut_top(38, 8)
    parts: list[Element] = [panel(rect)]
    if lobby.leading:
        parts += choices(
            "game", head, [(each.name, each.title) for each in all_specs()], lobby.game, client.set_game
        )
    else:
        parts.append(Text(head, spec.blurb, theme.SMALL, theme.MUTED, Face.ITALIC, smallest=theme.TINY))
    terms, body = body.cut_bottom(terms_height)
    options_label, options = body.cut_top(_CAPTION)
    terms_label, terms = terms.cut_top(_CAPTION)
    return (
        *parts,
        caption(options_label, "House rules"),
        *option_rows(
            option_grid(options), spec, lobby.options, client.set_options if lobby.leading else None
        ),
        caption(terms_label, "The table"),
        *term_rows(option_grid(terms), lobby.terms, client.set_terms if lobby.leading else None),
    )


def _grid_height(count: int) -> float:
    return _CAPTION + ROW_PITCH * ((count + 1) // 2)


def _remarks(context: Context, rect: Rect, table: TableState, lobby: LobbyState) -> tuple[Elements, Rect]:
    """Warnings and notes in brief, which open in full, and the room that is left."""
    warned, noted = words.warnings(table, lobby), words.notes(table, lobby)
    remarks = [*warned, *noted]
    if not remarks:
        return (), rect
    lines = min(3, sum(len(wrap(each, rect.width - 68, theme.TINY)) for each in remarks))
    place, rest = rect.cut_top(17 + 18.4 * lines + theme.GAP * (min(2, len(remarks)) - 1), 10)
    warnings, room = paragraphs(place.inset(16, 8).cut_right(10)[1], warned, "warning", theme.LIE, theme.TINY)
    notes, _ = paragraphs(room, noted, "eye", theme.MUTED, theme.TINY)

    def in_full() -> Layer:
        def fill(body: Rect) -> Elements:
            return paragraphs(body, remarks, "warning", theme.BRASS)[0]

        height = sum(height_of(each, 598, theme.SMALL) + theme.GAP for each in remarks)
        return dialog("About this table", 680, min(760, 100 + height), context.desk.close, fill)

    ground = Box(place, theme.PANEL, border=theme.LIE if warned else theme.EDGE)
    more = icon("right", place.inset(8).cut_right(14)[0], theme.MUTED)
    look, tip = (ground, *warnings, *notes, more), "Read all that is said of this table"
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
    said = offer or words.waiting_for(table, lobby)
    parts.append(Text(room, said, theme.LARGE, smallest=theme.SMALL, elide=True))
    return (*parts, _ready(context, ready, lobby)) if ready else tuple(parts)


def _ready(context: Context, rect: Rect, lobby: LobbyState) -> Control:
    return button(
        "ready",
        rect,
        "Ready" if lobby.ready else "I’m ready",
        partial(context.client.set_ready, not lobby.ready, lobby.revision),
        "chosen" if lobby.ready else "primary",
        symbol="tick" if lobby.ready else "",
        hotkey="r",
        tip="Press again to take it back" if lobby.ready else "",
        first=True,
        size=theme.LARGE,
    )
