"""The first screen: the games, tables to join, and past matches."""

import time
from functools import partial

from p2pliar.client.state import Nearby, PastMatch, ReplayState
from p2pliar.games import GAME_NAMES, all_specs, spec_of
from ui.present.corroboration import Minority, minority_warning
from ui.present.table.alerts import obstacle_text
from ui.present.table.confirmations import putting_away
from ui.window.desk import Context
from ui.window.kit import brand, theme
from ui.window.kit.elements import Box, Control, Element, Elements, Glow, Text
from ui.window.kit.forms import confirm, empty, field, paged
from ui.window.kit.geometry import STAGE, Rect
from ui.window.kit.theme import Face
from ui.window.kit.widgets import avatar, button, caption, panel, tag, tag_width
from ui.window.paint.typeset import width_of
from ui.window.scenes import SCENES
from ui.window.screens.bars import tools
from ui.window.screens.rules import rules_tool
from ui.window.screens.settings import open_settings, settings_tool
from ui.window.screens.setup import SetupDialog

_INVITE_LIMIT = 2000
_GAMES_IN_A_ROW = 3
_VERDICTS = {
    "valid": ("Verified", theme.TRUTH, "shield"),
    "cheating": ("Cheating", theme.LIE, "warning"),
    "damaged": ("Damaged", theme.LIE, "cross"),
    "incomplete": ("Unfinished", theme.BRASS, "pause"),
    "newer": ("Upgrade", theme.BRASS, "warning"),
}


def home(context: Context) -> Elements:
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
    return spec_of(game).title if game in GAME_NAMES else "Unknown game"


def verdict_tag(key: str, rect: Rect, match: PastMatch | ReplayState) -> Control:
    """Sits at the right of its rectangle."""
    words, colour, symbol = _VERDICTS.get(match.verdict or "", ("Checking", theme.MUTED, "clock"))
    tip = match.why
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
    words, rest = rest.cut_left(460)
    name, motto = words.moved(0, -4).cut_top(50, 8)
    game = settings.last_game if settings.last_game in GAME_NAMES else all_specs()[0].name
    chip, rest = rest.centred(rest.width, 44).cut_right(
        min(260, width_of(settings.name, theme.BODY, Face.STRONG) + 68), 12
    )
    controls, _ = tools(rest.inset(0, 4), [rules_tool(context.desk, game), settings_tool(context)])
    face, room = chip.inset(6).cut_left(32, 10)
    look = (
        Box(chip, theme.PANEL, 22, theme.EDGE),
        *avatar(face, 0, settings.name),
        Text(room.cut_right(10)[1], settings.name, face=Face.STRONG, elide=True),
    )
    return (
        *brand.badge(mark),
        *brand.wordmark(name),
        Text(motto.cut_top(20)[0], "Everybody lies. Nobody deals.", theme.BODY, theme.MUTED, Face.ITALIC),
        *controls,
        Control("name", chip, look, partial(open_settings, context), tip="Change your name", radius=22),
    )


def _game(context: Context, rect: Rect, game: str, hotkey: str) -> Elements:
    spec, desk = spec_of(game), context.desk
    cloth, rest = rect.inset(10).cut_top(166, 10)
    foot, rest = rest.inset(10, 0).moved(0, -8).cut_bottom(theme.CONTROL_HEIGHT, 6)
    heading, blurb = rest.moved(0, 8).cut_top(34, 2)
    counts = spec.seat_counts(spec.defaults)
    players = f"{counts[0]}–{counts[-1]} players" if len(counts) > 1 else f"{counts[0]} players"
    alone, friends = foot.cut_left(196, theme.GAP)

    def opener(*, alone: bool) -> None:
        desk.open(SetupDialog(context, game, alone=alone))

    first = game == context.state.settings.last_game and not context.state.resumable
    return (
        panel(rect),
        Box(cloth, theme.mixed(theme.FELT, theme.FELT_DEEP, 0.5), 8, fill_below=theme.FELT_DEEP),
        Glow(cloth, theme.faded(theme.TRUTH, 0.24)),
        *SCENES[game].emblem(cloth.centred(300, 150)),
        Text(heading, spec.title, theme.HEADING, face=Face.SERIF),
        Text(heading, players, theme.SMALL, theme.MUTED, align="right"),
        Text(blurb.cut_top(42)[0], spec.blurb, theme.SMALL, theme.MUTED, anchor="top", smallest=theme.TINY),
        button(
            f"play/{game}",
            alone,
            "Play against bots",
            partial(opener, alone=True),
            "primary",
            hotkey=hotkey,
            first=first,
        ),
        button(f"host/{game}", friends, "Open a table", partial(opener, alone=False)),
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
            desk.toast("There is no text on the clipboard. Copy the invite first.")

    rows = body.rows(3, 6)
    tables, pager = paged(desk, "nearby", context.state.nearby, len(rows), head, wheel=False)
    parts: list[Element] = [panel(rect), caption(head.cut_left(300)[0], "Tables nearby"), *pager]
    for index, (table, row) in enumerate(zip(tables, rows, strict=False)):
        parts += _nearby(context, f"nearby/{index}", row, table)
    if not tables:
        parts += empty(
            body,
            "signal",
            "Tables on this network appear here by themselves.\nOver a VPN, paste an invite below.",
        )
    return (
        *parts,
        field(
            "where",
            foot,
            desk.entry("where", _INVITE_LIMIT, join),
            "Invite, address or table name",
            hotkey="j",
        ),
        button("paste", paste, "Paste", take_clipboard, symbol="copy"),
        button("join", go, "Join", join, "primary"),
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
    stage = "playing now" if table.playing else f"{table.taken} of {table.seats} seats taken"
    obstacle = obstacle_text(table)
    detail = obstacle or f"{title_of(table.game)} · {stage}"
    join = None if obstacle else partial(context.client.join, table.invite)
    onlook = partial(join, role="spectator") if join else None
    label = "Join next" if table.playing else "Sit down"
    return (
        *_row(rect, room, table.label, detail),
        button(f"{key}/watch", watch, "", onlook, symbol="eye", tip=obstacle or "Watch without a seat"),
        button(
            f"{key}/join",
            sit,
            "Private" if table.private and not join else label,
            join,
            "primary",
            tip=obstacle,
        ),
    )


def _past(context: Context, rect: Rect) -> Elements:
    state = context.state
    head, body = rect.inset(20, 14).cut_top(28, 4)
    parts: list[Element] = [panel(rect), caption(head.cut_left(300)[0], "Past matches")]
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
            "Every match is kept here, checked from end to end.\nReplay one to see who was bluffing.",
        )
    return (*parts, *pager)


def _when(match: PastMatch) -> str:
    return time.strftime("%d %b, %H:%M", time.localtime(match.played_at)).lstrip("0")


def _past_match(context: Context, key: str, rect: Rect, match: PastMatch) -> Elements:
    client = context.client
    export, room = rect.inset(12, 10).cut_right(40, theme.GAP)
    replay, room = room.cut_right(80, theme.GAP)
    verdict, room = room.cut_right(112, theme.GAP)
    winners = " and ".join(match.names[seat] for seat in match.winners)
    heading = title_of(match.game) + (f": {winners} won" if winners else "")
    show = None if match.verdict in ("damaged", "newer") else partial(client.load_replay, match.record)
    label, press = ("Resume", partial(client.resume, match.record)) if match.resumable else ("Replay", show)
    detail = Minority.LABEL.text if match.rests_on_minority else ", ".join(match.names) or match.why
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
            tip="Export the record, for anyone to audit",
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
            f"Your seat at {title_of(match.game)} is waiting",
            f"{_when(match)} · {', '.join(match.names)}",
        ),
        Box(rect, None, border=theme.BRASS, border_width=1.5),
        button(
            "resume",
            resume,
            "Resume",
            partial(context.client.resume, match.record),
            "primary",
            hotkey="r",
            first=True,
        ),
        button(
            "give-up",
            drop,
            "Give up",
            partial(confirm, context.desk, putting_away(), forget),
            size=theme.SMALL,
        ),
    )
