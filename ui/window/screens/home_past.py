"""The home screen's past matches."""

import time
from functools import partial

from p2pliar.client.season import SeasonFilter
from p2pliar.client.state import PastMatch, ReplayState
from p2pliar.standings.files import may_hold_matches
from ui.present.corroboration import Minority, minority_warning
from ui.present.language import N_, NC_, _, all_of, series
from ui.present.reasons import reason_text
from ui.present.table.confirmations import putting_away
from ui.season_files import recap_of
from ui.window.desk import Context
from ui.window.kit import theme
from ui.window.kit.elements import Box, Control, Element, Elements
from ui.window.kit.forms import confirm, empty, paged
from ui.window.kit.geometry import Rect
from ui.window.kit.widgets import button, caption, panel, tag, tag_width
from ui.window.screens.file_picker import FilePicker, Sought
from ui.window.screens.home_rows import listed_row, title_of

_VERDICTS = {
    "valid": (N_("Verified"), theme.TRUTH, "shield"),
    "cheating": (N_("Cheating"), theme.LIE, "warning"),
    "damaged": (N_("Damaged"), theme.LIE, "cross"),
    "incomplete": (N_("Unfinished"), theme.BRASS, "pause"),
    "newer": (NC_("needs a newer p2pliar", "Upgrade"), theme.BRASS, "warning"),
}


def verdict_tag(key: str, rect: Rect, match: PastMatch | ReplayState) -> Control:
    """Sits at the right of its rectangle."""
    words, colour, symbol = _VERDICTS.get(match.verdict or "", (N_("Checking"), theme.MUTED, "clock"))
    words, tip = _(words), reason_text(match.why)
    if match.rests_on_minority and match.verdict == "valid":
        words, colour, symbol, tip = Minority.TAG.text, theme.BRASS, "warning", minority_warning()
    elif match.rests_on_minority:
        tip = f"{tip}\n{minority_warning()}"
    width = tag_width(words, symbol)
    look = tag(rect.cut_right(width)[0].centred(width, 24), words, colour, symbol)
    return Control(key, rect, look, None, tip=tip)


def past_panel(context: Context, rect: Rect) -> Elements:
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
        title, none = _("Open a friend’s record or archive"), _("No record or archive is in this folder.")
        sought = Sought(title, none, may_hold_matches, whole_folders=True)
        show, desk = context.client.show_standings, context.desk
        desk.open(FilePicker(context, sought, lambda path: show(str(path)), desk.close))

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
    played = time.localtime(match.played_at)
    # Translators: the twelve months in short, with a space between. Put a month’s number if that is usual.
    months = _("Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec").split()
    month = dict(enumerate(months, start=1)).get(played.tm_mon, played.tm_mon)
    # Translators: when a match was played, as in "6 Mar, 20:15".
    return _("{day} {month}, {time}").format(
        day=played.tm_mday, month=month, time=time.strftime("%H:%M", played)
    )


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
    detail = Minority.LABEL.text if match.rests_on_minority else series(match.names) or reason_text(match.why)
    return (
        *listed_row(rect, room, heading, f"{_when(match)} · {detail}"),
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
        *listed_row(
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
