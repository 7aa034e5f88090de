"""What opens over the table: the menu, the history, the checks, and news of cheating."""

from functools import partial

from p2pliar.games.spelling import listed
from ui.present.endings import leaving
from ui.present.table.confirmations import leaving_with_a_vote
from ui.window.kit import theme
from ui.window.kit.elements import Box, Element, Elements, Layer, Text
from ui.window.kit.forms import Press, confirm, dialog, empty, paged, paragraphs, question
from ui.window.kit.geometry import Rect
from ui.window.kit.theme import Face
from ui.window.kit.widgets import avatar, button, caption
from ui.window.paint.typeset import height_of
from ui.window.play import MatchOnScreen
from ui.window.screens.company import open_people
from ui.window.screens.settings import open_settings


def open_menu(play: MatchOnScreen) -> None:
    context, desk = play.context, play.context.desk
    resign = partial(
        question,
        desk,
        "Resign?",
        "You and any bots that you run are out of this match for good.",
        "Resign",
        context.client.resign,
    )
    away = "Your seat is kept, and the home screen offers to resume."
    away += "" if play.alone else " The others have to wait, and may drop you after a while."
    leave: Press = context.client.leave
    if play.match.can_resign and not play.alone:
        leave = partial(question, desk, "Leave in mid-match?", away, "Leave", leave)
    elif play.match.breaks_ties:
        leave = partial(confirm, desk, leaving_with_a_vote(), leave)
    items: list[tuple[str, str, Press | None]] = [
        ("back", "Back to the table", desk.close),
        ("settings", "Settings", partial(open_settings, context)),
        ("people", "People and invite", None if play.alone else partial(open_people, context)),
        ("resign", "Resign", resign if play.match.can_resign else None),
        ("leave", "Leave for now" if play.match.can_resign else "Leave the table", leave),
    ]
    offered = [item for item in items if item[2]]

    def fill(body: Rect) -> Elements:
        return tuple(
            button(
                f"menu/{key}", row, label, press, "primary" if key == "back" else "plain", first=key == "back"
            )
            for (key, label, press), row in zip(offered, body.stack(46, 10), strict=False)
        )

    desk.open(lambda: dialog("Menu", 380, 92 + 56 * len(offered), desk.close, fill))


def open_history(play: MatchOnScreen) -> None:
    desk = play.context.desk
    desk.pages["history"] = 0

    def fill(body: Rect) -> Elements:
        foot, body = body.cut_bottom(30, 6)
        moments = play.match.moments[: play.playback.shown]
        told = [words for moment in moments if (words := play.wording.narrate(moment, play.names))]
        rows = body.stack(40, 2)
        page, pager = paged(desk, "history", list(enumerate(told, 1))[::-1], len(rows), foot)
        parts: list[Element] = [] if page else [*empty(body, "clock", "Nothing has happened yet.")]
        for (number, words), row in zip(page, rows, strict=False):
            count, room = row.inset(10, 1).cut_left(36, 14)
            parts += [
                Box(row, theme.faded(theme.RAISED, 0.6 if number % 2 else 0.2), 6),
                Text(count, str(number), theme.TINY, theme.MUTED, align="right"),
                Text(room, words, theme.SMALL, smallest=theme.TINY, elide=True),
            ]
        return (*parts, *pager)

    desk.open(lambda: dialog("What has happened, newest first", 860, 680, desk.close, fill))


def open_checks(play: MatchOnScreen) -> None:
    def fill(body: Rect) -> Elements:
        match = play.match
        players, room = body.cut_right(330, 28)
        findings, room = paragraphs(room, play.words.findings(), "warning", theme.LIE, theme.BODY)
        details, _ = paragraphs(room, play.words.verified(), "tick", theme.TRUTH, theme.BODY)
        head, players = players.cut_top(20, 6)
        parts: list[Element] = [*findings, *details, caption(head, "Who signed")]
        for index, (seat, row) in enumerate(zip(match.seats, players.stack(39, 7), strict=False)):
            face, room = row.cut_left(30, 10)
            above, below = room.cut_top(20)
            name = leaving(play.names[index], seat.left) if seat.left else seat.name
            ink = theme.LIE if seat.left == "cheated" else theme.TEXT
            parts += [
                *avatar(face, index, seat.name, bot=seat.bot is not None),
                Text(above, name, theme.SMALL, ink, Face.STRONG, elide=True),
                Text(below, seat.fingerprint, theme.TINY, theme.MUTED),
            ]
        return tuple(parts)

    def layer() -> Layer:
        seats = zip(play.match.seats, play.names, strict=True)
        cheats = listed(
            [name for seat, name in seats if seat.left == "cheated" and not seat.bot] or ["Somebody"], "and"
        )
        title = (
            f"{cheats} cheated, and here is the proof"
            if play.match.findings
            else "Every step so far is verified"
        )
        said = (*play.words.findings(), *play.words.verified())
        words = sum(height_of(each, 480, theme.BODY) + theme.GAP for each in said)
        height = min(760, 100 + max(words, 26 + 46 * len(play.match.seats)))
        return dialog(title, 920, height, play.context.desk.close, fill)

    play.context.desk.open(layer)
