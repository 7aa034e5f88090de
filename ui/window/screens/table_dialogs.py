"""What opens over the table: the menu, the history, the checks, and news of cheating."""

from functools import partial

from ui.present.endings import leaving
from ui.present.language import _, all_of
from ui.present.table.confirmations import leaving_with_a_vote
from ui.present.table.sidelines import SideLabel, bots_go_too, leaving_mid_match, may_go_away, resigning
from ui.window.kit import theme
from ui.window.kit.elements import Box, Element, Elements, Layer, Text
from ui.window.kit.forms import Press, confirm, dialog, empty, paged, paragraphs, question
from ui.window.kit.geometry import Rect
from ui.window.kit.theme import Face
from ui.window.kit.widgets import avatar, button, caption
from ui.window.paint.typeset import height_of
from ui.window.play import MatchOnScreen
from ui.window.screens.people import open_people
from ui.window.screens.settings import open_settings


def open_menu(play: MatchOnScreen) -> None:
    context, desk = play.context, play.context.desk
    client, match = context.client, play.match

    def hand_over() -> None:
        desk.close()
        client.set_away(True)

    asked, instead = resigning(match), (SideLabel.AWAY.text, hand_over)
    resign = partial(
        question, desk, asked.question, asked.reason, asked.yes, client.resign, otherwise=instead
    )
    leave: Press = client.leave
    if (match.can_resign or bots_go_too(match)) and not (play.alone or match.result):
        leave = partial(confirm, desk, leaving_mid_match(match), leave)
    elif match.breaks_ties:
        leave = partial(confirm, desk, leaving_with_a_vote(), leave)
    items: list[tuple[str, str, Press | None]] = [
        ("back", _("Back to the table"), desk.close),
        ("settings", _("Settings"), partial(open_settings, context)),
        ("people", _("People and invite"), None if play.alone else partial(open_people, context)),
        ("away", SideLabel.AWAY.text, hand_over if may_go_away(match) else None),
        ("resign", _("Resign"), resign if match.can_resign else None),
        ("leave", _("Leave for now") if match.can_resign else _("Leave the table"), leave),
    ]
    offered = [item for item in items if item[2]]

    def fill(body: Rect) -> Elements:
        return tuple(
            button(
                f"menu/{key}", row, label, press, "primary" if key == "back" else "plain", first=key == "back"
            )
            for (key, label, press), row in zip(offered, body.stack(46, 10), strict=False)
        )

    desk.open(lambda: dialog(_("Menu"), 420, 92 + 56 * len(offered), desk.close, fill))


def open_history(play: MatchOnScreen) -> None:
    desk = play.context.desk
    desk.pages["history"] = 0

    def fill(body: Rect) -> Elements:
        foot, body = body.cut_bottom(30, 6)
        moments = play.match.moments[: play.playback.shown]
        told = [words for moment in moments if (words := play.wording.narrate(moment, play.names))]
        rows = body.stack(40, 2)
        page, pager = paged(desk, "history", list(enumerate(told, 1))[::-1], len(rows), foot)
        parts: list[Element] = [] if page else [*empty(body, "clock", _("Nothing has happened yet."))]
        for (number, words), row in zip(page, rows, strict=False):
            count, room = row.inset(10, 1).cut_left(36, 14)
            parts += [
                Box(row, theme.faded(theme.RAISED, 0.6 if number % 2 else 0.2), 6),
                Text(count, str(number), theme.TINY, theme.MUTED, align="right"),
                Text(room, words, theme.SMALL, smallest=theme.TINY, elide=True),
            ]
        return (*parts, *pager)

    desk.open(lambda: dialog(_("What has happened, newest first"), 860, 680, desk.close, fill))


def open_checks(play: MatchOnScreen) -> None:
    def fill(body: Rect) -> Elements:
        match = play.match
        players, room = body.cut_right(330, 28)
        findings, room = paragraphs(room, play.words.findings(), "warning", theme.LIE, theme.BODY)
        details = paragraphs(room, play.words.verified(), "tick", theme.TRUTH, theme.BODY)[0]
        head, players = players.cut_top(20, 6)
        parts: list[Element] = [*findings, *details, caption(head, _("Who signed"))]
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
        cheats = all_of([name for seat, name in seats if seat.left == "cheated" and not seat.bot])
        proved = (
            _("{names} cheated, and here is the proof")
            if cheats
            else _("Somebody cheated, and here is the proof")
        )
        title = proved.format(names=cheats) if play.match.findings else _("Every step so far is verified")
        said = (*play.words.findings(), *play.words.verified())
        words = sum(height_of(each, 480, theme.BODY) + theme.GAP for each in said)
        height = min(760, 100 + max(words, 26 + 46 * len(play.match.seats)))
        return dialog(title, 920, height, play.context.desk.close, fill)

    play.context.desk.open(layer)
