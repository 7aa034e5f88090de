"""A match's screen round its game's board: the news, the seats, the waits and the menu."""

import math
from collections.abc import Iterator
from functools import partial

from ui.present.figures import countdown, time_left
from ui.present.guide.staged_match import GuideLabel
from ui.present.language import _, sentences
from ui.present.table.confirmations import leaving_with_a_vote
from ui.present.table.match import MatchWords
from ui.present.table.roles import match_title
from ui.present.table.sidelines import SideLabel, may_go_away, resigning
from ui.present.tips import NO_MORE_TIPS
from ui.web.app import result, sheets, sidelines
from ui.web.app.boards import PhoneBoard, board_of
from ui.web.app.nodes import Content, Node, avatar, button, el, icon, line, lines
from ui.web.app.play import PhonePlay
from ui.web.app.tournament import standings_tool


def table_screen(play: PhonePlay) -> Node:
    phone, match, board = play.phone, play.match, board_of(play.match.game)
    ended = match.result if play.over and not play.guide else None
    notebook = board.notebook
    return el(
        ".screen",
        sheets.bar(
            phone,
            GuideLabel.PRACTICE.text if play.guide else match_title(_(play.spec.title), match),
            board.title(play.view),
            standings_tool(phone),
            notebook and sheets.tool(phone, "pencil", _("Notebook"), partial(notebook, play)),
            sheets.tool(phone, "menu", _("Menu"), partial(_menu, play)),
        ),
        el(
            "main.scroll",
            lines("p.warning", MatchWords(match).findings()),
            result.summary(play, ended) if ended else (_trouble(play), _advice(play)),
            el("section.felt", board.felt(play), _progress(play), aria_label=_("The table")),
            None if ended else el("p.news", play.wording.latest(play.history, match.names), role="status"),
            el("ul.seats", (_seat(play, board, seat) for seat in range(len(match.seats)))),
            tabindex="0",
            data_key=play.lesson.key if play.lesson else str(play.over),
        ),
        sidelines.reactions(play),
        el(
            f"footer.console.{'yours' * bool(play.asked)}",
            result.choices(play, ended)
            if ended
            else (_status(play), sidelines.offers(play), board.console(play)),
        ),
    )


def _seat(play: PhonePlay, board: PhoneBoard, number: int) -> Node:
    seat = play.match.seats[number]
    out = board.is_out(play.view, number)
    return el(
        f"li.plate.{'me' * seat.me}.{'awaited' * seat.awaited}.{'out' * out}",
        avatar(number, seat.name, bot=seat.bot is not None or number in play.match.sidelines.away),
        el(
            ".who",
            el("b", seat.name),
            el("small.bad", _("Cannot be reached")) if seat.unreachable else None,
            board.seat(play, number),
        ),
    )


def _progress(play: PhonePlay) -> Content:
    match = play.match
    if match.progress is None:
        return None
    return el("progress", value=f"{match.progress:.2f}", aria_label=MatchWords(match).doing())


def _status(play: PhonePlay) -> Node:
    phone, wait, words = play.phone, play.match.wait, MatchWords(play.match)
    said = words.wait(wait) if wait and not wait.trouble else words.doing()
    if play.match.question or (play.match.result and not play.over):
        said = ""  # Each is told once all before it has been shown.
    if play.asked:
        said = play.guide.instruction if play.guide else play.wording.ask(play.view, play.moves)
    clock = countdown(wait.deadline, phone.now) if wait and not wait.trouble else ""
    if wait and wait.deadline:
        phone.wake(math.floor(phone.now) + 1)
    peek = el("button.tool", icon("eye"), data_peek=True, aria_label=_("Hold to see your hand"))
    return el(
        ".status",
        el("p.ask", said),
        el("span.tag", icon("clock"), clock) if clock else None,
        peek if phone.shy else None,
    )


def _trouble(play: PhonePlay) -> Content:
    wait, words = play.match.wait, MatchWords(play.match)
    if not (wait and wait.trouble):
        return None
    outlook = words.outlook(wait, time_left(wait.deadline, play.phone.now))
    return el("p.warning", sentences(words.wait(wait), outlook, *words.votes()))


def _advice(play: PhonePlay) -> Content:
    """The guide's lesson, which a staged match waits for, or a tip, which nothing does."""
    if lesson := play.lesson:
        onward = button(f"lesson/{lesson.key}", partial(play.learn, lesson.key), _("Got it"), look="primary")
        return el("section.tip", el("h2", lesson.title), el("p", lesson.words), onward)
    if play.guide and play.over:
        back = button("guide/done", partial(_end_guide, play), _("Back to the lobby"), look="primary")
        return el("section.tip", el("h2", GuideLabel.DONE.text), el("p", GuideLabel.DONE_WORDS.text), back)
    if not play.guide and (tip := play.tips.about(play.moves)):
        shut = button("tips/end", play.tips.end, icon("cross"), look="tool", label=_(NO_MORE_TIPS))
        return el("section.tip.brief", el("p", tip), shut)
    return None


def _end_guide(play: PhonePlay) -> None:
    play.phone.guide = None


def _menu(play: PhonePlay) -> Iterator[Content]:
    phone, match = play.phone, play.match
    pages = (
        ("book", _("How to play"), partial(sheets.rules, match.game, match.options)),
        ("clock", _("What has happened"), partial(_history, play)),
        ("spark", SideLabel.TITLE.text, partial(sidelines.sheet, play)),
        ("shield", _("What was verified"), lambda: lines("p", MatchWords(play.match).verified())),
    )
    for symbol, title, body in pages[: 2 if play.guide else None]:  # Nothing in a staged match is verified.
        yield button(f"page/{symbol}", partial(phone.open, title, body), icon(symbol), title)

    def hand_over() -> None:
        phone.client.set_away(True)
        phone.close()

    def hide(wanted: bool) -> None:
        phone.client.store.note_hiding(wanted)
        phone.close()

    if match.me is not None:
        words = _("Always show my hand") if phone.shy else _("Show my hand only while I hold a button")
        yield button(f"shy/{phone.shy}", partial(hide, not phone.shy), icon("eye"), words)
    if may_go_away(match):
        yield button("away", hand_over, icon("bot"), SideLabel.AWAY.text)
    if match.can_resign:
        asked = resigning(match)
        resign = partial(phone.confirm, asked.question, asked.reason, asked.yes, phone.client.resign)
        yield button("resign", resign, _("Resign"))
    if play.guide:
        yield button("guide/end", partial(_end_guide, play), GuideLabel.END.text)
    else:
        yield button("leave", partial(_leave, play), _("Leave the table"))
    yield sheets.legibility(phone)


def _leave(play: PhonePlay) -> None:
    phone, match = play.phone, play.match

    def resign_and_leave() -> None:
        phone.client.resign()
        phone.leave()

    if match.can_resign:
        phone.confirm(_("Leave the table?"), _("Leaving resigns this match."), _("Leave"), resign_and_leave)
    elif match.breaks_ties and match.result is None:
        asked = leaving_with_a_vote()
        phone.confirm(asked.question, asked.reason, asked.yes, phone.leave)
    else:
        phone.leave()


def _history(play: PhonePlay) -> Content:
    told = (play.wording.narrate(moment, play.match.names) for moment in reversed(play.history))
    return line("p.muted", _("Latest first.")), lines("p", told)
