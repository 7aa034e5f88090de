"""The first screen: the games, tables to join, and past matches."""

import time
from functools import partial

from p2pliar.client.season import RecentHost, SeasonFilter
from p2pliar.client.state import Nearby, PastMatch, ReplayState
from p2pliar.games import GAME_NAMES, all_specs, spec_of
from ui.present.corroboration import Minority, minority_warning
from ui.present.hosts import host_status, table_status
from ui.present.language import N_, _, all_of, series
from ui.present.table.alerts import obstacle_text
from ui.present.table.confirmations import putting_away
from ui.season_files import recap_of
from ui.window.desk import Context
from ui.window.kit import brand, theme
from ui.window.kit.elements import Box, Control, Element, Elements, Glow, Text
from ui.window.kit.forms import confirm, empty, field, paged
from ui.window.kit.geometry import STAGE, Rect
from ui.window.kit.theme import Face
from ui.window.kit.widgets import avatar, button, caption, panel, tag, tag_width
from ui.window.paint.typeset import width_of
from ui.window.scenes import SCENES
from ui.window.screens.bars import Tool, tools
from ui.window.screens.file_picker import FilePicker
from ui.window.screens.rules import rules_tool
from ui.window.screens.settings import open_settings, settings_tool
from ui.window.screens.setup import SetupDialog
from ui.window.screens.standings import standings_screen

_INVITE_LIMIT = 2000
_GAMES_IN_A_ROW = 3
_VERDICTS = {
    "valid": (N_("Verified"), theme.TRUTH, "shield"),
    "cheating": (N_("Cheating"), theme.LIE, "warning"),
    "damaged": (N_("Damaged"), theme.LIE, "cross"),
    "incomplete": (N_("Unfinished"), theme.BRASS, "pause"),
    "newer": (N_("Upgrade"), theme.BRASS, "warning"),
}


def home(context: Context) -> Elements:
    if context.state.season:
        return standings_screen(context, context.state.season)
    head, rest = STAGE.inset(40, 28).cut_top(72, 22)
    games, rest = rest.cut_top(340, 20)
    joining, past = rest.columns(2, 20)
    above = Rect(games.x, games.y - 30, games.width, 28)
    shown, pager = paged(context.desk, "games", all_specs(), _GAMES_IN_A_ROW, above, wheel=False)
    parts: list[Element] = [*pager]
    for number, (spec, rect) in enumerate(zip(shown, games.columns(_GAMES_IN_A_ROW, 20), strict=False), 1):
        parts += _game(context, rect, spec.name, str(number))
    return (*parts, *_joining(context, joining), *_past(context, past), *_head(context, head))


def title_of(game: str) -> str:
    return _(spec_of(game).title) if game in GAME_NAMES else _("Unknown game")


def verdict_tag(key: str, rect: Rect, match: PastMatch | ReplayState) -> Control:
    """Sits at the right of its rectangle."""
    words, colour, symbol = _VERDICTS.get(match.verdict or "", (N_("Checking"), theme.MUTED, "clock"))
    words, tip = _(words), match.why
    if match.rests_on_minority and match.verdict == "valid":
        words, colour, symbol, tip = Minority.TAG.text, theme.BRASS, "warning", minority_warning()
    elif match.rests_on_minority:
        tip = f"{tip}\n{minority_warning()}"
    width = tag_width(words, symbol)
    look = tag(rect.cut_right(width)[0].centred(width, 24), words, colour, symbol)
    return Control(key, rect, look, None, tip=tip)


def _head(context: Context, rect: Rect) -> Elements:
    settings = context.state.settings
    mark, rest = rect.cut_left(72, 18)
    words, rest = rest.cut_left(300)
    name, motto = words.moved(0, -4).cut_top(50, 8)
    game = settings.last_game if settings.last_game in GAME_NAMES else all_specs()[0].name
    chip, rest = rest.centred(rest.width, 44).cut_right(
        min(260, width_of(settings.name, theme.BODY, Face.STRONG) + 68), 12
    )
    standings = Tool(
        "standings",
        _("Standings"),
        "crown",
        context.client.show_standings,
        "f5",
        _("Who is best, and a recap"),
    )
    controls = tools(rest.inset(0, 4), [standings, rules_tool(context.desk, game), settings_tool(context)])[0]
    face, room = chip.inset(6).cut_left(32, 10)
    look = (
        Box(chip, theme.PANEL, 22, theme.EDGE),
        *avatar(face, 0, settings.name),
        Text(room.cut_right(10)[1], settings.name, face=Face.STRONG, elide=True),
    )
    return (
        *brand.badge(mark),
        *brand.wordmark(name),
        Text(motto.cut_top(20)[0], _("Everybody lies. Nobody deals."), theme.BODY, theme.MUTED, Face.ITALIC),
        *controls,
        Control("name", chip, look, partial(open_settings, context), tip=_("Change your name"), radius=22),
    )


def _game(context: Context, rect: Rect, game: str, hotkey: str) -> Elements:
    spec, desk = spec_of(game), context.desk
    cloth, rest = rect.inset(10).cut_top(166, 10)
    foot, rest = rest.inset(10, 0).moved(0, -8).cut_bottom(theme.CONTROL_HEIGHT, 6)
    heading, blurb = rest.moved(0, 8).cut_top(34, 2)
    counts = spec.seat_counts(spec.defaults)
    players = _("{fewest}–{most} players") if len(counts) > 1 else _("{most} players")
    alone, friends = foot.cut_left(196, theme.GAP)

    def opener(*, alone: bool) -> None:
        desk.open(SetupDialog(context, game, alone=alone))

    first = game == context.state.settings.last_game and not context.state.resumable
    return (
        panel(rect),
        Box(cloth, theme.mixed(theme.FELT, theme.FELT_DEEP, 0.5), 8, fill_below=theme.FELT_DEEP),
        Glow(cloth, theme.faded(theme.TRUTH, 0.24)),
        *SCENES[game].emblem(cloth.centred(300, 150)),
        Text(heading, _(spec.title), theme.HEADING, face=Face.SERIF),
        Text(
            heading,
            players.format(fewest=counts[0], most=counts[-1]),
            theme.SMALL,
            theme.MUTED,
            align="right",
        ),
        Text(
            blurb.cut_top(42)[0], _(spec.blurb), theme.SMALL, theme.MUTED, anchor="top", smallest=theme.TINY
        ),
        button(
            f"play/{game}",
            alone,
            _("Play against bots"),
            partial(opener, alone=True),
            "primary",
            hotkey=hotkey,
            first=first,
        ),
        button(f"host/{game}", friends, _("Open a table"), partial(opener, alone=False)),
    )


def _joining(context: Context, rect: Rect) -> Elements:
    desk = context.desk
    head, body = rect.inset(20, 14).cut_top(28, 4)
    foot, body = body.cut_bottom(42, 10)
    go, foot = foot.cut_right(80, theme.GAP)
    paste, foot = foot.cut_right(96, theme.GAP)
    typed = desk.texts.get("where", "").strip()
    join = partial(context.client.join, typed) if typed else None

    def take_clipboard() -> None:
        if text := desk.pasted():
            desk.texts["where"], desk.focus_request = text[:_INVITE_LIMIT], "where"
        else:
            desk.toast(_("There is no text on the clipboard. Copy the invite first."))

    rows = body.rows(3, 6)
    listed: list[Nearby | RecentHost] = [*context.state.nearby, *context.state.hosts]
    tables, pager = paged(desk, "nearby", listed, len(rows), head, wheel=False)
    title = _("Tables nearby, and recent hosts") if context.state.hosts else _("Tables nearby")
    parts: list[Element] = [panel(rect), caption(head.cut_right(124)[1], title), *pager]
    for index, (table, row) in enumerate(zip(tables, rows, strict=False)):
        if isinstance(table, Nearby):
            parts += _nearby(context, f"nearby/{index}", row, table)
        else:
            parts += _recent_host(context, f"recent/{index}", row, table)
    if not tables:
        parts += empty(
            body,
            "signal",
            _("Tables on this network appear here by themselves.\nOver a VPN, paste an invite below."),
        )
    return (
        *parts,
        field(
            "where",
            foot,
            desk.entry("where", _INVITE_LIMIT, join),
            _("Invite, address or table name"),
            hotkey="j",
        ),
        button("paste", paste, _("Paste"), take_clipboard, symbol="copy"),
        button("join", go, _("Join"), join, "primary"),
    )


def _row(rect: Rect, room: Rect, heading: str, detail: str) -> Elements:
    above, below = room.centred(room.width, 41).cut_top(22)
    return (
        Box(rect, theme.faded(theme.RAISED, 0.6)),
        Text(above, heading, face=Face.STRONG, elide=True),
        Text(below, detail, theme.TINY, theme.MUTED, elide=True),
    )


def _nearby(context: Context, key: str, rect: Rect, table: Nearby) -> Elements:
    sit, room = rect.inset(12, 10).cut_right(104, theme.GAP)
    watch, room = room.cut_right(40, theme.GAP)
    stage = table_status(table)
    obstacle = obstacle_text(table)
    detail = obstacle or f"{title_of(table.game)} · {stage}"
    join = None if obstacle else partial(context.client.join, table.invite)
    onlook = partial(join, role="spectator") if join else None
    label = _("Join next") if table.playing else _("Sit down")
    return (
        *_row(rect, room, table.label, detail),
        button(f"{key}/watch", watch, "", onlook, symbol="eye", tip=obstacle or _("Watch without a seat")),
        button(
            f"{key}/join",
            sit,
            _("Private") if table.private and not join else label,
            join,
            "primary",
            tip=obstacle,
        ),
    )


def _recent_host(context: Context, key: str, rect: Rect, host: RecentHost) -> Elements:
    client = context.client
    go, room = rect.inset(12, 10).cut_right(104, theme.GAP)
    drop, room = room.cut_right(40, theme.GAP)
    ask = None if host.answer == "asking" else partial(client.ask_host, host.fingerprint)
    forget = partial(client.forget_host, host.fingerprint)
    return (
        *_row(rect, room, host.name, host_status(host)),
        button(f"{key}/forget", drop, "", forget, "quiet", symbol="cross", tip=_("Forget this host")),
        button(f"{key}/go", go, _("Sit down"), partial(client.join, host.invite), "primary")
        if host.answer == "open"
        else button(f"{key}/go", go, _("Check"), ask, tip=_("See whether they have a table open")),
    )


def _past(context: Context, rect: Rect) -> Elements:
    state = context.state
    head, body = rect.inset(20, 14).cut_top(28, 4)
    parts: list[Element] = [panel(rect), *_past_heading(context, head.cut_right(124)[1])]
    rows = body.rows(4, 6)
    if state.resumable:
        parts += _offer(context, rows.pop(0), state.resumable)
    others = [match for match in state.past if not state.resumable or match.record != state.resumable.record]
    matches, pager = paged(context.desk, "past", others, len(rows), head)
    for index, (match, row) in enumerate(zip(matches, rows, strict=False)):
        parts += _past_match(context, f"past/{index}", row, match)
    if not matches and not state.resumable:
        parts += empty(
            body,
            "mask",
            _("Every match is kept here, checked from end to end.\nReplay one to see who was bluffing."),
        )
    return (*parts, *pager)


def _past_heading(context: Context, rect: Rect) -> Elements:
    def recap() -> None:
        context.client.show_standings("", SeasonFilter(last_evening=True), save=(".html", recap_of))

    def pick() -> None:
        context.desk.open(FilePicker(context))

    opening, rect = rect.cut_right(130, 4)
    recapping, rect = rect.cut_right(110, 4)
    look = partial(button, style="quiet", size=theme.SMALL)
    return (
        caption(rect, _("Past matches")),
        look(
            "past/recap",
            recapping,
            _("Recap"),
            recap if context.state.past else None,
            symbol="star",
            tip=_("Make a web page about your last evening"),
        ),
        look(
            "past/open",
            opening,
            _("Open a file"),
            pick,
            symbol="plus",
            tip=_("Open a friend’s record or archive"),
        ),
    )


def _when(match: PastMatch) -> str:
    return time.strftime("%d %b, %H:%M", time.localtime(match.played_at)).lstrip("0")


def _past_match(context: Context, key: str, rect: Rect, match: PastMatch) -> Elements:
    client = context.client
    export, room = rect.inset(12, 10).cut_right(40, theme.GAP)
    replay, room = room.cut_right(80, theme.GAP)
    verdict, room = room.cut_right(112, theme.GAP)
    winners = all_of([match.names[seat] for seat in match.winners])
    game = title_of(match.game)
    heading = _("{game}: {names} won").format(game=game, names=winners) if winners else game
    show = None if match.verdict in ("damaged", "newer") else partial(client.load_replay, match.record)
    label, press = (
        (_("Resume"), partial(client.resume, match.record)) if match.resumable else (_("Replay"), show)
    )
    detail = Minority.LABEL.text if match.rests_on_minority else series(match.names) or match.why
    return (
        *_row(rect, room, heading, f"{_when(match)} · {detail}"),
        verdict_tag(f"{key}/verdict", verdict, match),
        button(f"{key}/replay", replay, label, press, size=theme.SMALL),
        button(
            f"{key}/export",
            export,
            "",
            partial(client.export, match.record),
            symbol="export",
            tip=_("Export the record, for anyone to audit"),
        ),
    )


def _offer(context: Context, rect: Rect, match: PastMatch) -> Elements:
    drop, room = rect.inset(12, 10).cut_right(84, theme.GAP)
    resume, room = room.cut_right(130, theme.GAP)
    forget = partial(context.client.give_up, match.record)
    return (
        *_row(
            rect,
            room,
            _("Your seat at {game} is waiting").format(game=title_of(match.game)),
            f"{_when(match)} · {series(match.names)}",
        ),
        Box(rect, None, border=theme.BRASS, border_width=1.5),
        button(
            "resume",
            resume,
            _("Resume"),
            partial(context.client.resume, match.record),
            "primary",
            hotkey="r",
            first=True,
        ),
        button(
            "give-up",
            drop,
            _("Give up"),
            partial(confirm, context.desk, putting_away(), forget),
            size=theme.SMALL,
        ),
    )
