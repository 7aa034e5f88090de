"""The standings: this player's own, or those of a file that a friend sent."""

import time
import webbrowser
from dataclasses import replace
from functools import partial
from pathlib import Path

from p2pliar.client.season import Season, SeasonRow, SeasonView
from p2pliar.games import all_specs
from p2pliar.plain_text import harmless
from ui.present.language import _, ngettext, pgettext
from ui.present.standings import COLUMNS, cautions, omissions, progress_text, summary
from ui.season_files import recap_of, table_of
from ui.window.desk import Context, Desk
from ui.window.kit import theme
from ui.window.kit.elements import Box, Control, Element, Elements, Layer, Text
from ui.window.kit.forms import Press, choices, dialog, empty, paged, switch
from ui.window.kit.geometry import STAGE, Rect
from ui.window.kit.icons import icon
from ui.window.kit.theme import Face
from ui.window.kit.widgets import avatar, button, panel

_ROWS = 11
_NOTES_A_PAGE = 6
_WIDTHS = {"places": 140}
_DAY = 24 * 60 * 60
_SEASON_DAYS = 90


def standings_screen(context: Context, view: SeasonView) -> Elements:
    head, rest = STAGE.inset(40, 28).cut_top(48, 12)
    filters, rest = rest.cut_top(38, 14)
    foot, body = rest.cut_bottom(theme.CONTROL_HEIGHT, 14)
    back, title = head.cut_left(130, 20)
    heading = harmless(Path(view.shared).name) if view.shared else _("Standings")
    leave = context.client.close_standings
    return (
        button(
            "standings/back",
            back.inset(0, 3),
            pgettext("screen", "Home"),
            leave,
            symbol="left",
            hotkey="escape",
        ),
        Text(title, heading, theme.TITLE, face=Face.SERIF, smallest=theme.LARGE, elide=True),
        *_filters(context, filters, view),
        panel(body),
        *_body(context, body.inset(20, 12), view),
        *_actions(context, foot, view),
    )


def _filters(context: Context, rect: Rect, view: SeasonView) -> Elements:
    chosen, choose = view.chosen, context.client.choose_standings
    periods, rest = rect.cut_left(440, 40)

    def pick_period(period: str) -> None:
        since = time.time() - _SEASON_DAYS * _DAY if period == "season" else 0
        choose(replace(chosen, since=since, last_evening=period == "evening"))

    spans = (
        ("all", _("All time")),
        ("season", _("Last {count} days").format(count=_SEASON_DAYS)),
        ("evening", _("Last evening")),
    )
    period = "evening" if chosen.last_evening else "season" if chosen.since else "all"
    games = (("", _("All games")), *((spec.name, _(spec.title)) for spec in all_specs()))
    return (
        *choices("standings/period", periods, spans, period, pick_period),
        *choices("standings/game", rest, games, chosen.game, lambda game: choose(replace(chosen, game=game))),
    )


def _body(context: Context, rect: Rect, view: SeasonView) -> Elements:
    season = view.season
    if season is None:
        done, total = view.progress
        track = rect.centred(400, 8).moved(0, 56)
        filled = Box(track.cut_left(max(8, 400 * done / max(1, total)))[0], theme.BRASS, 4)
        return (*empty(rect, "shield", progress_text(done, total)), Box(track, theme.NIGHT, 4), filled)
    foot, rect = rect.cut_bottom(34, 6)
    head, rect = rect.cut_top(32, 2)
    turning, foot = foot.cut_right(130, theme.GAP)
    rows, pager = paged(context.desk, "standings", season.players, _ROWS, turning)
    parts: list[Element] = [*_remarks(context, foot, view, season), *pager]
    if not rows:
        notes = omissions(season, _file_name)
        words = notes[0] if notes else _("No match counts here yet. Play one, or open a friend’s record.")
        room = rect.centred(760, 120)
        return (
            *parts,
            Text(room, words, colour=theme.MUTED, align="centre", smallest=theme.TINY, elide=True),
        )
    for (key, column), place in zip(COLUMNS.items(), _cells(head)[1], strict=True):
        label = Text(place, _(column.label), theme.TINY, theme.MUTED, Face.STRONG, "right", elide=True)
        parts.append(Control(f"standings/column/{key}", place, (label,), None, tip=_(column.meaning)))
    for row, place in zip(rows, rect.rows(_ROWS, 3), strict=False):
        parts += _player(place, row, season.players.index(row), row.fingerprint == context.state.fingerprint)
    return tuple(parts)


def _cells(rect: Rect) -> tuple[Rect, list[Rect]]:
    """The room for a player's name, and a place for each column."""
    rect, places = rect.inset(12, 0), []
    for key in reversed(COLUMNS):
        place, rect = rect.cut_right(_WIDTHS.get(key, 88), 6)
        places.append(place)
    return rect, places[::-1]


def _player(rect: Rect, row: SeasonRow, position: int, mine: bool) -> Elements:
    room, places = _cells(rect)
    rank, room = room.cut_left(40, 6)
    face, room = room.cut_left(30, 10)
    key, room = room.cut_right(104, theme.GAP)
    short = Text(key, row.fingerprint[:9], theme.TINY, theme.LIE if row.cheated else theme.MUTED, elide=True)
    parts: list[Element] = [
        Box(rect, theme.faded(theme.RAISED, 0.6), border=theme.BRASS if mine else None),
        icon("crown", rank.centred(20, 20), theme.BRASS)
        if row.place == 1
        else Text(rank, str(row.place), colour=theme.MUTED, align="centre", smallest=theme.TINY, elide=True),
        *avatar(face, position, row.name),
        Text(room.centred(room.width, 26), row.name, face=Face.STRONG, elide=True),
        Control(f"standings/key/{position}", key, (short,), None, tip=row.fingerprint),
    ]
    for (name, column), place in zip(COLUMNS.items(), places, strict=True):
        ink, weight = (theme.BRASS, Face.HEAVY) if name == "points" else (theme.TEXT, Face.REGULAR)
        parts.append(Text(place, column.cell(row), theme.BODY, ink, weight, "right", smallest=theme.TINY))
    return tuple(parts)


def _remarks(context: Context, rect: Rect, view: SeasonView, season: Season) -> Elements:
    words, rect = rect.cut_left(230, theme.GAP)
    more, rect = rect.cut_left(190, theme.GAP)
    parts: list[Element] = [Text(words, summary(season), theme.SMALL, theme.MUTED, elide=True)]
    if notes := [*cautions(season), *omissions(season, _file_name)]:
        label = ngettext("Read {count} note", "Read {count} notes", len(notes)).format(count=len(notes))
        read = partial(context.desk.open, partial(_notes, context.desk, notes))
        parts.append(button("standings/notes", more, label, read, symbol="warning", size=theme.SMALL))
    doubts = view.chosen.uncorroborated
    if doubts or any(why == "minority" for _match, why in season.left_out):
        flip = partial(context.client.choose_standings, replace(view.chosen, uncorroborated=not doubts))
        asked = _("Count results that rest on a minority")
        parts.append(Text(rect.cut_right(96)[1], asked, theme.SMALL, theme.MUTED, align="right", elide=True))
        parts.append(switch("standings/minority", rect, doubts, flip))
    return tuple(parts)


def _file_name(path: str) -> str:
    return Path(path).name


def _notes(desk: Desk, notes: list[str]) -> Layer:
    def fill(body: Rect) -> Elements:
        foot, body = body.cut_bottom(30, 6)
        page, pager = paged(desk, "standings-notes", notes, _NOTES_A_PAGE, foot)
        texts = (
            Text(row, note, theme.SMALL, anchor="top", smallest=theme.TINY, elide=True)
            for note, row in zip(page, body.stack(56, 8), strict=False)
        )
        return (*texts, *pager)

    return dialog(
        _("About these standings"), 900, 132 + 64 * min(len(notes), _NOTES_A_PAGE), desk.close, fill
    )


def _actions(context: Context, rect: Rect, view: SeasonView) -> Elements:
    client, season = context.client, view.season
    ready = season and season.players and not view.saving
    offered: list[tuple[str, str, Press | None]] = [
        ("recap", _("Make a recap"), partial(client.save_standings, ".html", recap_of) if ready else None),
        ("csv", _("Export as CSV"), partial(client.save_standings, ".csv", table_of) if ready else None),
    ]
    if view.shared and season:
        matches = [*season.counted, *(match for match, _why in season.left_out)]
        keep = client.keep_shared if matches and not view.kept else None
        offered.append(("keep", _("Added") if view.kept else _("Add to my standings"), keep))
        if len(matches) == 1 and not matches[0].copies[0].member:
            offered.append(("replay", _("Replay"), partial(client.load_replay, matches[0].copies[0].path)))
    parts: list[Element] = []
    for key, label, press in offered:
        place, rect = rect.cut_right(120 if key == "replay" else 180, theme.GAP)
        parts.append(
            button(f"standings/{key}", place, label, press, "primary" if key == "recap" else "plain")
        )
    if view.saved.endswith(".html"):
        place, rect = rect.cut_left(100, 12)
        show = partial(webbrowser.open, Path(view.saved).as_uri())
        parts.append(button("standings/open", place, _("Open"), show, symbol="eye"))
    if view.saved or view.saving:
        said = _("Saving.") if view.saving else _("Saved as {path}").format(path=harmless(view.saved))
        parts.append(Text(rect, said, theme.SMALL, theme.TRUTH, smallest=theme.TINY, elide=True))
    return tuple(parts)
