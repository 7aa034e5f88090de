"""A tournament between matches: the waiting room, the standings and the tables, and the final standings."""

from functools import partial

from p2pliar.client.state import TableState
from p2pliar.client.tournament_state import TournamentState
from ui.present import tournament as words
from ui.present.language import _, sentences
from ui.present.table.entrance import open_to
from ui.window.desk import Context
from ui.window.kit import theme
from ui.window.kit.elements import Box, Element, Elements, Glow, Layer, Text
from ui.window.kit.forms import dialog, paged, question, stepper
from ui.window.kit.geometry import Rect
from ui.window.kit.icons import icon
from ui.window.kit.theme import Face
from ui.window.kit.widgets import button, caption, panel
from ui.window.paint.typeset import shortened
from ui.window.screens.bars import Tool, top_bar
from ui.window.screens.company import chat
from ui.window.screens.lobby import screen_tool
from ui.window.screens.people import copy_invite
from ui.window.screens.phones import phones_tool, small_code
from ui.window.screens.rules import rules_tool
from ui.window.screens.settings import settings_tool
from ui.window.screens.tournament_panels import TABLE_HEIGHT, standings_panel, standings_rows, table_rows

_BODY = Rect(16, 56, 1248, 652)
_FOOT = Rect(16, 720, 1248, 68)


def tournament_screen(context: Context, table: TableState, tournament: TournamentState) -> Elements:
    left, side = _BODY.cut_left(720, 14)
    upper, lower = side.cut_top(400, 10)
    beside = {"gathering": _welcome, "over": _outcome}.get(tournament.phase, _tables)
    offered = [
        *([screen_tool(context)] if tournament.part == "watching" else []),
        phones_tool(context),
        rules_tool(context.desk, tournament.game, tournament.options),
        settings_tool(context),
        Tool(
            "leave",
            _("Leave"),
            "cross",
            partial(_leave, context, tournament),
            "escape",
            _("Leave the tournament"),
        ),
    ]
    return (
        *standings_panel(left, tournament),
        *beside(context, upper, table, tournament),
        panel(lower),
        *chat(context, lower.inset(20, 12), table, hotkey="t"),
        *_foot(context, tournament),
        *top_bar(tournament.name, offered)[0],
    )


def standings_tools(context: Context) -> list[Tool]:
    """For a match's top bar. A player with a hand in play gets only a look, and anyone else goes back."""
    state = context.state
    if state.tournament is None:
        return []

    def look() -> Layer:
        shown = context.state.tournament or state.tournament
        assert shown is not None
        fill = partial(standings_rows, tournament=shown, rows=shown.rows)
        return dialog(
            words.heading(shown), 760, min(700, 130 + 44 * len(shown.rows)), context.desk.close, fill
        )

    playing = state.match is not None and state.match.can_resign
    press = partial(context.desk.open, look) if playing else context.client.to_lobby
    return [
        Tool("standings", "" if playing else words.back_label(), "crown", press, "f4", words.back_label())
    ]


def standings_in_brief(rect: Rect, tournament: TournamentState) -> Elements:
    """For a match's result: the leaders, and this player."""
    fitting = max(2, int((rect.height - 24) // 32))
    rows = [row for at, row in enumerate(tournament.rows) if at < fitting or row.me]
    return standings_rows(rect, tournament, rows[: fitting - 1] + rows[-1:] if len(rows) > fitting else rows)


def after_match(context: Context, rect: Rect, tournament: TournamentState) -> Elements:
    """In place of a result's choices."""
    onward, room = rect.cut_right(260, 16)
    return (
        Text(room, words.status(tournament), colour=theme.MUTED, smallest=theme.TINY, elide=True),
        button(
            "result/standings",
            onward,
            words.back_label(),
            context.client.to_lobby,
            "primary",
            first=True,
            size=theme.LARGE,
        ),
    )


def _leave(context: Context, tournament: TournamentState) -> None:
    client = context.client
    if words.still_entered(tournament):
        context.desk.open(partial(_ways_to_leave, context))
    elif tournament.organising and tournament.phase == "gathering":
        asked = words.calling_off()
        question(context.desk, asked.question, asked.reason, asked.yes, client.leave)
    else:
        client.leave()


def _ways_to_leave(context: Context) -> Layer:
    asked, client, close = words.withdrawing(), context.client, context.desk.close

    def fill(body: Rect) -> Elements:
        foot, room = body.cut_bottom(theme.CONTROL_HEIGHT, 16)
        stay, pause, withdraw = foot.columns(3, 12)
        return (
            Text(room, asked.reason, colour=theme.MUTED, anchor="top", smallest=theme.TINY),
            button("leave/stay", stay, words.stay_label(), close, first=True),
            button("leave/pause", pause, words.pause_label(), client.leave),
            button("leave/withdraw", withdraw, asked.yes, client.withdraw, "danger"),
        )

    return dialog(asked.question, 700, 240, close, fill)


def _welcome(context: Context, rect: Rect, table: TableState, tournament: TournamentState) -> Elements:
    room = rect.inset(20, 16)
    parts: list[Element] = [Box(rect, theme.FELT, 14, fill_below=theme.FELT_DEEP, shadow=14)]
    top, room = room.cut_top(200, 12)
    if table.phones and table.url:
        code, top = top.cut_left(200, 24)
        parts += small_code(context, code.inset(12, 0), table)
    title, top = top.cut_top(66, 6)
    copy, top = top.cut_top(40, 8)
    parts += [
        Text(
            title,
            _("Invite the others"),
            theme.HEADING,
            face=Face.DISPLAY,
            align="centre",
            smallest=theme.BODY,
        ),
        button(
            "invite", copy, _("Copy invite"), partial(copy_invite, context, table), symbol="copy", hotkey="c"
        ),
        Text(top, open_to(table), theme.TINY, theme.ON_FELT, align="centre", anchor="top", elide=True),
    ]
    heirs = [row for row in tournament.rows if row.office != "organiser"]
    at = next((at for at, row in enumerate(heirs) if row.office == "successor"), None)
    if at is not None:
        row, room = room.cut_bottom(62, 8)
        choice, label = row.cut_right(200, 12)
        less, more = (
            partial(context.client.name_successor, heirs[(at + step) % len(heirs)].id) for step in (-1, 1)
        )
        name = shortened(heirs[at].name, 130, theme.SMALL)
        parts += stepper("successor", choice.centred(200, 38), name, less, more)
        parts.append(Text(label, words.successor_role(), theme.SMALL, smallest=theme.TINY))
    return (
        *parts,
        Text(
            room,
            words.scoring(tournament.format),
            theme.SMALL,
            theme.ON_FELT,
            anchor="top",
            smallest=theme.TINY,
        ),
    )


def _tables(context: Context, rect: Rect, table: TableState, tournament: TournamentState) -> Elements:
    head, body = rect.inset(20, 12).cut_top(30, 6)
    note, body = body.cut_bottom(22 * bool(tournament.byes), 4)
    tables = sorted(tournament.tables, key=lambda each: each.stage != "playing")
    page, pager = paged(context.desk, "tables", tables, len(body.stack(TABLE_HEIGHT, 6)), head)
    return (
        panel(rect),
        caption(head.cut_left(300)[0], _("Tables")),
        *pager,
        *table_rows(body, tournament, page, context.client.watch_table),
        *(
            [Text(note, words.byes(tournament), theme.TINY, theme.MUTED, elide=True)]
            if tournament.byes
            else []
        ),
    )


def _outcome(context: Context, rect: Rect, table: TableState, tournament: TournamentState) -> Elements:
    def copy() -> None:
        context.desk.copy(words.standings_to_copy(tournament))
        context.desk.toast(_("The result is copied. Paste it into a chat."))

    won = words.is_decided(tournament)
    mark, room = rect.inset(24, 20).cut_top(84, 4)
    foot, room = room.cut_bottom(theme.CONTROL_HEIGHT, 12)
    note, room = room.cut_bottom(70, 4)
    share, save = foot.columns(2, 10)
    size, face = (theme.TITLE, Face.DISPLAY) if won else (theme.BODY, Face.REGULAR)
    return (
        panel(rect),
        Glow(mark.centred(420, 200), theme.faded(theme.BRASS, 0.2 if won else 0.06)),
        icon("crown" if won else "warning", mark.centred(72, 72), theme.BRASS),
        Text(
            room, words.ending(tournament), size, face=face, align="centre", smallest=theme.TINY, elide=True
        ),
        Text(note, words.archive_use(), theme.SMALL, theme.MUTED, align="centre", smallest=theme.TINY),
        button("copy", share, _("Copy the result"), copy, symbol="copy", size=theme.SMALL),
        button(
            "archive",
            save,
            words.save_label(),
            partial(context.client.export, tournament.archive),
            symbol="export",
            size=theme.SMALL,
        ),
    )


def _foot(context: Context, tournament: TournamentState) -> Elements:
    client, desk = context.client, context.desk
    room = _FOOT.inset(20, 10).moved(8, 0)
    said = sentences(words.status(tournament, desk.now), words.own_part(tournament))
    if tournament.phase == "over":
        said, label, press = words.archive_place(tournament), _("Leave"), partial(_leave, context, tournament)
    elif tournament.break_ends is not None:
        label, press = words.ready_label(), partial(client.end_break)
        desk.wake(desk.now + ((tournament.break_ends - desk.now) % 1 or 1))
    elif tournament.organising and tournament.phase == "gathering":
        label, press = words.start_label(), partial(client.start_tournament)
    else:
        return panel(_FOOT), Text(room, said, theme.LARGE, smallest=theme.TINY, elide=True)
    place, room = room.cut_right(260, 16)
    able = tournament.phase != "gathering" or words.can_start(tournament)
    size = theme.SMALL if tournament.phase == "over" else theme.LARGE
    return (
        panel(_FOOT),
        Text(room, said, size, smallest=theme.TINY, elide=True),
        button("onward", place, label, press if able else None, "primary", first=True, size=theme.LARGE),
    )
