"""After a match: who won, who bluffed, the evening's score, and what next."""

from collections import Counter
from functools import partial

from p2pliar.client.state import Result, TableState
from p2pliar.games.values import End, is_abandoned
from ui.present.corroboration import Minority, caution_about
from ui.present.endings import ResultLabel, result_headline, times
from ui.present.language import _
from ui.present.sharing import result_to_copy
from ui.present.table.confirmations import putting_away
from ui.present.table.queue import after_the_match, waiting
from ui.window.kit import theme
from ui.window.kit.elements import Box, Element, Elements, Glow, Group, Layer, Text
from ui.window.kit.forms import confirm, empty, paged
from ui.window.kit.geometry import STAGE, Rect
from ui.window.kit.icons import icon
from ui.window.kit.theme import Face
from ui.window.kit.widgets import avatar, button, caption, nameplate, panel
from ui.window.play import MatchOnScreen
from ui.window.scene import BOT_SUFFIX
from ui.window.screens.scoreboard import scoreboard
from ui.window.screens.sidelines import side_score, sideline_of
from ui.window.screens.tournament import after_match, standings_in_brief

_SPARKS = ((-250, 10, 14), (-170, -14, 22), (-92, 8, 12), (96, -10, 16), (168, 12, 22), (252, -8, 12))


def result_layer(play: MatchOnScreen, result: Result) -> Layer:
    undecided = _is_undecided(result)
    rect = STAGE.centred(940, 304 if undecided else 690)
    head, body = rect.inset(32, 24).cut_top(176, 8)
    foot, body = body.cut_bottom(48, 16)
    table = play.context.state.table or TableState("")
    onward = "" if undecided else after_the_match(table, play.match.sidelines.in_lobby)
    remark, body = body.cut_bottom(28 * bool(onward), 8 * bool(onward))
    banner, body = body.cut_top(100, 10) if caution_about(result) else (None, body)

    def copy() -> None:
        play.context.desk.copy(result_to_copy(play.match, result))
        play.context.desk.toast(_("The result is copied. Paste it into a chat."))

    hide = partial(setattr, play, "result_hidden", True)
    corner = Rect(rect.right - 58, rect.y + 20, 38, 38)
    parts = (
        panel(rect, shadow=24),
        *_headline(play, head, result),
        *(_caution(banner) if banner else ()),
        *(() if undecided else _reckoning(play, body, result)),
        Text(remark, onward, theme.BODY, theme.BRASS, Face.STRONG, "centre", smallest=theme.TINY, elide=True),
        *_choices(play, foot, result),
        button(
            "result/copy",
            Rect(rect.x + 20, corner.y, 190, 38),
            _("Copy the result"),
            copy,
            "quiet",
            symbol="copy",
        ),
        button(
            "result/hide",
            corner,
            "",
            hide,
            "quiet",
            symbol="cross",
            hotkey="escape",
            tip=_("Look at the table"),
        ),
    )
    return Layer(rect, parts, modal=True)


def _is_undecided(result: Result) -> bool:
    return result.resumable or is_abandoned(result.why)


def _caution(rect: Rect) -> Elements:
    mark, room = rect.inset(16, 6).cut_left(26, 14)
    what, remedy = room.rows(2)
    return (
        Box(rect, theme.faded(theme.BRASS, 0.1), border=theme.BRASS),
        icon("warning", mark, theme.BRASS),
        Text(what, Minority.EXPLANATION.text, theme.SMALL, theme.BRASS, smallest=theme.TINY),
        Text(remedy, Minority.NEXT_STEP.text, theme.SMALL, smallest=theme.TINY),
    )


def _reckoning(play: MatchOnScreen, rect: Rect, result: Result) -> Elements:
    score, bluffs = rect.cut_right(290, 16)
    table = play.context.state.table or TableState("")
    points, tournament = sideline_of(play).score(table), play.context.state.tournament
    side, wins = score.inset(16, 8).cut_bottom(34 + 24 * min(3, len(points)) if points else 0)
    return (
        Box(bluffs, theme.faded(theme.NIGHT, 0.55)),
        *_bluffs(play, bluffs.inset(16, 8), result),
        Box(score, theme.faded(theme.NIGHT, 0.55)),
        *(standings_in_brief(wins, tournament) if tournament else scoreboard(wins, table)),
        *(side_score(side, points) if points else ()),
    )


def _headline(play: MatchOnScreen, rect: Rect, result: Result) -> Elements:
    match = play.match
    emblem, room = rect.cut_top(64, 4)
    title, sentence = room.inset(40, 0).cut_top(60, 2)
    words = result_headline(result.winners, play.names, match.me, undecided=_is_undecided(result))
    mark = emblem.centred(60, 60)
    parts: list[Element] = [
        Glow(rect.centred(700, 220), theme.faded(theme.BRASS, 0.2 if result.winners else 0.06)),
        Group(
            "result/crown",
            mark,
            (icon("crown" if result.winners else "mask", mark, theme.BRASS),),
            enter="pop",
        ),
        Text(title, words, 48, face=Face.DISPLAY, align="centre", smallest=theme.HEADING, elide=True),
        Text(
            sentence,
            _how_it_ended(play, result),
            colour=theme.MUTED,
            align="centre",
            anchor="top",
            smallest=theme.TINY,
            elide=True,
        ),
    ]
    for index, (across, down, side) in enumerate(_SPARKS if match.me in result.winners else ()):
        place = mark.moved(across, down).centred(side, side)
        parts.append(
            Group(f"result/spark/{index}", place, (icon("spark", place, theme.BRASS),), mark, "fade", 0.15)
        )
    return tuple(parts)


def _how_it_ended(play: MatchOnScreen, result: Result) -> str:
    """The game's own words say why, where the result says only who."""
    told = play.wording.ending(play.match.moments, End(result.winners, result.why), play.names)
    return told or play.words.result(result)


def _bluffs(play: MatchOnScreen, rect: Rect, result: Result) -> Elements:
    match = play.match
    head, body = rect.cut_top(30, 4)
    parts: list[Element] = [caption(head.cut_left(200)[0], ResultLabel.BLUFFS.text)]
    if not result.bluffs:
        return (*parts, *empty(body, "mask", play.words.hidden_hands(result) or ResultLabel.NO_BLUFFS.text))
    counts = Counter(marked.bluff.seat for marked in result.bluffs)
    tally, body = body.cut_top(44, 8)
    for (seat, count), place in zip(counts.most_common(), tally.columns(4, 6), strict=False):
        bot = match.seats[seat].bot is not None
        name = match.names[seat].removesuffix(BOT_SUFFIX) if bot else match.names[seat]
        parts += nameplate(place, seat, name, times(count), bot=bot)
    rows = body.stack(38, 6)
    page, pager = paged(play.context.desk, "bluffs", result.bluffs, len(rows), head)
    for marked, row in zip(page, rows, strict=False):
        seat = marked.bluff.seat
        face, room = row.cut_left(28, 10)
        parts += avatar(face, seat, match.names[seat], bot=match.seats[seat].bot is not None)
        parts.append(
            Text(
                room,
                play.wording.bluff(marked.bluff, play.names[seat]),
                theme.SMALL,
                smallest=theme.TINY,
                elide=True,
            )
        )
    return (*parts, *pager)


def _choices(play: MatchOnScreen, rect: Rect, result: Result) -> Elements:
    if tournament := play.context.state.tournament:
        return after_match(play.context, rect, tournament)
    client = play.context.client
    leave, replay, other, again = rect.columns(4, 10)
    watch = partial(client.load_replay, result.record) if result.settled or result.resumable else None
    queueing = bool(play.context.state.table and waiting(play.context.state.table))
    onward = (
        (_("Try to resume"), partial(client.resume, result.record))
        if result.resumable
        else (_("Rematch") if play.match.me is not None and not queueing else _("Next match"), client.rematch)
    )
    put_away = partial(confirm, play.context.desk, putting_away(), partial(client.give_up, result.record))
    return (
        button("result/leave", leave, _("Leave the table"), client.leave, hotkey="l"),
        button("result/replay", replay, _("Replay"), watch, symbol="eye", hotkey="p"),
        button("result/give-up", other, putting_away().yes, put_away)
        if result.resumable and result.unreached
        else button("result/lobby", other, _("Another game"), client.to_lobby, hotkey="g"),
        button("result/rematch", again, *onward, "primary", hotkey="r", first=True, size=theme.LARGE),
    )
