"""The frame round a scene: what just happened, what is asked, and whom the table waits for."""

import math
from collections.abc import Sequence
from functools import cache, partial

from p2pliar.games import spec_of
from p2pliar.games.base import GameSpec
from p2pliar.games.values import Moment
from ui.window.kit import theme
from ui.window.kit.elements import Box, Element, Elements, Felt, Layer, Text, walk
from ui.window.kit.forms import paragraphs
from ui.window.kit.geometry import Rect
from ui.window.kit.icons import icon
from ui.window.kit.theme import Face
from ui.window.kit.widgets import button, panel, tag
from ui.window.paint.typeset import height_of
from ui.window.play import Play
from ui.window.scene import SCENE, Sitter, Sitting
from ui.window.scenes import SCENES
from ui.window.screens import table_dialogs
from ui.window.screens.bars import BOTTOM, Tool, bottom_bar, duration, top_bar
from ui.window.screens.company import chat
from ui.window.screens.lesson import lesson_layer
from ui.window.screens.result import result_layer
from ui.window.screens.rules import rules_tool

_CHAT = Rect(SCENE.right - 372, SCENE.y + 4, 360, 420)
_QUIET_SECONDS = 2


def table_screen(play: Play, pointed: str | None = None) -> Elements:
    parts: list[Element] = [*_top(play), *play.scene.draw(play.sitting(pointed)), *_bottom(play)]
    match, table = play.match, play.context.state.table
    if match.result is None:
        parts += _trouble(play)
    if play.lesson:
        parts.append(lesson_layer(play, play.lesson))
    elif play.over and match.result and not play.result_hidden:
        parts.append(result_layer(play, match.result))
    elif play.chat_open and table:
        talk = chat(
            play.context, _CHAT.inset(18, 14), table, close=partial(setattr, play, "chat_open", False)
        )
        parts.append(Layer(_CHAT, (panel(_CHAT, shadow=20), *talk)))
    return tuple(parts)


@cache
def felt_of(game: str) -> Elements:
    spec = spec_of(game)
    view = spec.begin(spec.default_seats, spec.defaults).view(None, lambda _: None)
    empty = SCENES[game].draw(Sitting(view, (Sitter(""),) * spec.default_seats, spec.defaults))
    return tuple(element for element in walk(empty) if isinstance(element, Felt))


def latest_words(spec: GameSpec, history: Sequence[Moment], names: Sequence[str]) -> str:
    return next(filter(None, (spec.narrate(moment, names) for moment in reversed(history[-12:]))), "")


def _top(play: Play) -> Elements:
    context, match = play.context, play.match
    desk, muted = context.desk, context.state.settings.muted
    lines = context.state.table.chat if context.state.table else ()
    if play.chat_open and lines:
        play.chat_read = lines[-1].number
    unread = [line for line in lines if line.number > play.chat_read and not line.mine]

    def flip_chat() -> None:
        play.chat_open = not play.chat_open
        desk.focus_request = "chat/say" if play.chat_open else ""

    label, symbol, colour = (
        ("Cheating found", "warning", theme.LIE) if match.findings else ("Verified", "shield", theme.TRUTH)
    )
    talk = Tool(
        "chat",
        f"Chat ({len(unread)})" if unread else "Chat",
        "chat",
        flip_chat,
        "t",
        "Talk to the table",
        theme.BRASS if unread else theme.TEXT,
    )
    offered = [
        Tool(
            "verified",
            label,
            symbol,
            partial(table_dialogs.open_checks, play),
            "f2",
            "What this computer has checked",
            colour,
        ),
        Tool(
            "history",
            "History",
            "clock",
            partial(table_dialogs.open_history, play),
            "h",
            "All that has happened",
        ),
        rules_tool(desk, match.game, match.options),
        *(() if play.alone else (talk,)),
        Tool(
            "mute",
            "",
            "muted" if muted else "sound",
            partial(context.client.change_settings, muted=not muted),
            "m",
            "Sound on" if muted else "Mute",
        ),
        Tool("menu", "", "menu", partial(table_dialogs.open_menu, play), "f10", "Menu"),
    ]
    bar, room = top_bar(play.spec.title + " · watching" * (match.me is None), offered)
    if unread:
        words = f"{unread[-1].name}: {unread[-1].text}"
        bar += (Text(room.inset(10, 8), words, theme.SMALL, theme.FOCUS, align="right", elide=True),)
    return bar


def _bottom(play: Play) -> Elements:
    match, desk = play.match, play.context.desk
    said = latest_words(play.spec, match.moments[: play.playback.shown], play.names)
    room = BOTTOM.inset(14, 4)
    parts: list[Element] = [bottom_bar(lit=play.asked is not None)]
    wait, ask = match.wait, ""
    if play.over:
        place, room = room.cut_right(170, 12)
        show = partial(setattr, play, "result_hidden", False)
        parts.append(button("result/show", place.inset(0, 3), "Show the result", show, "primary", first=True))
    elif wait and (wait.deadline or not play.asked) and desk.now - wait.since >= _QUIET_SECONDS:
        place, room = room.cut_right(96, 12)
        clock = (
            f"{duration(wait.deadline - desk.now + 1)} left"
            if wait.deadline
            else duration(desk.now - wait.since)
        )
        parts += tag(place.centred(96, 26), clock, theme.BRASS if wait.deadline else theme.MUTED, "clock")
    if wait and not play.over and (wait.deadline or not play.asked):
        desk.wake(wait.since + math.floor(desk.now - wait.since) + 1)
    if match.progress is not None and match.result is None:
        place, room = room.cut_right(400, 16)
        parts += _deal_progress(place.moved(-8, 0), match.progress)
    if play.asked:
        place, room = room.cut_left(96, 14)
        parts += tag(place.centred(96, 28), "Your turn", theme.BRASS, "play", solid=True)
        ask = play.spec.ask(play.asked.prompt.view, play.asked.prompt.moves)
    elif not play.over and play.playback.caught_up(match, desk.now):
        ask = wait.sentence if wait else match.doing[:1].upper() + match.doing[1:]
    above, below = room.cut_top(22)
    lead, follow = (ask, said) if play.asked else (said, ask)
    if not lead:
        lead, follow = follow, ""
    return (
        *parts,
        Text(above if follow else room, lead, theme.BODY, face=Face.STRONG, smallest=theme.TINY, elide=True),
        Text(below, follow, theme.SMALL, theme.MUTED, smallest=theme.TINY, elide=True),
    )


def _deal_progress(rect: Rect, progress: float) -> Elements:
    words, track = rect.inset(0, 6).cut_top(20, 3)
    return (
        Text(words, "Dealing together, so that nobody can cheat", theme.SMALL, theme.MUTED),
        Text(words, f"{progress:.0%}", theme.SMALL, theme.BRASS, Face.STRONG, "right"),
        Box(track, theme.EDGE, 5),
        Box(track.cut_left(max(10, track.width * min(1, progress)))[0], theme.BRASS, 5),
    )


def _trouble(play: Play) -> Elements:
    wait = play.match.wait
    if wait is None or not wait.trouble or play.asked:
        return ()
    sentences = [wait.sentence, *play.match.votes[:5]]
    height = min(360, sum(height_of(each, 486, theme.BODY) + theme.GAP for each in sentences))
    rect = SCENE.centred(560, height + 84).moved(0, 70)
    head, room = rect.inset(24, 18).cut_top(34, 12)
    mark, head = head.cut_left(26, 12)
    parts = (
        Box(rect, theme.PANEL, 14, theme.BRASS, 1.5, shadow=20),
        icon("signal", mark, theme.BRASS),
        Text(head, "Play is paused", theme.HEADING, face=Face.SERIF),
        *paragraphs(room, sentences, "clock", theme.MUTED, theme.BODY)[0],
    )
    return (Layer(rect, parts),)
