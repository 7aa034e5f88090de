"""The home screen's ways to a table: those nearby, recent hosts, and an invite."""

from functools import partial

from p2pliar.client.season import RecentHost
from p2pliar.client.state import Nearby
from ui.present.hosts import host_status, table_status
from ui.present.language import _, pgettext
from ui.present.table.alerts import obstacle_text
from ui.window.desk import Context
from ui.window.kit import theme
from ui.window.kit.elements import Element, Elements
from ui.window.kit.forms import empty, field, paged
from ui.window.kit.geometry import Rect
from ui.window.kit.widgets import button, caption, panel
from ui.window.screens.home_rows import listed_row, title_of

_INVITE_LIMIT = 2000


def tables_panel(context: Context, rect: Rect) -> Elements:
    desk = context.desk
    head, body = rect.inset(20, 14).cut_top(28, 4)
    foot, body = body.cut_bottom(42, 10)
    go, foot = foot.cut_right(96, theme.GAP)
    paste, foot = foot.cut_right(116, theme.GAP)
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
        *listed_row(rect, room, table.label, detail),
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
        *listed_row(rect, room, host.name, host_status(host)),
        button(f"{key}/forget", drop, "", forget, "quiet", symbol="cross", tip=_("Forget this host")),
        button(f"{key}/go", go, _("Sit down"), partial(client.join, host.invite), "primary")
        if host.answer == "open"
        else button(
            f"{key}/go", go, pgettext("ask a host", "Check"), ask, tip=_("See whether they have a table open")
        ),
    )
