"""The frame round a scene: what just happened, what is asked, and whom the table waits for."""

import math
from dataclasses import replace
from functools import cache, partial

from p2pliar.games import spec_of
from ui.present.figures import countdown, time_left, time_waited
from ui.present.guide.staged_match import GuideLabel
from ui.present.language import _, pgettext
from ui.present.table.roles import match_title
from ui.present.tips import NO_MORE_TIPS
from ui.window.kit import theme
from ui.window.kit.elements import Box, Element, Elements, Felt, Layer, Text, walk
from ui.window.kit.forms import paragraphs
from ui.window.kit.geometry import Rect
from ui.window.kit.icons import icon
from ui.window.kit.look import roomy
from ui.window.kit.theme import Face
from ui.window.kit.widgets import button, tag, tag_width
from ui.window.paint.typeset import height_of
from ui.window.play import MatchOnScreen
from ui.window.scene import SCENE, SceneInput, Sitter
from ui.window.scenes import SCENES
from ui.window.screens import table_dialogs
from ui.window.screens.bars import BOTTOM, Tool, bottom_bar, top_bar
from ui.window.screens.lesson import ask_to_end_guide, guide_over
from ui.window.screens.phones import phones_tool
from ui.window.screens.result import result_layer
from ui.window.screens.rules import rules_tool
from ui.window.screens.sidelines import react_tool, side_strip
from ui.window.screens.table_chat import chat_strip, flip_chat
from ui.window.screens.tournament import standings_tools


def table_screen(play: MatchOnScreen, pointed: str | None = None) -> Elements:
    scene = play.scene.draw(play.sitting(pointed))
    parts: list[Element] = [*_top(play), *scene, *_bottom(play)]
    result = play.match.result
    if result is None:
        parts += _trouble(play)
    if play.guide:
        parts += guide_over(play, scene)
    elif play.over and result and not play.result_hidden:
        parts.append(result_layer(play, result))
    return tuple(parts)


def open_menu(play: MatchOnScreen) -> None:
    (ask_to_end_guide if play.guide else table_dialogs.open_menu)(play)


@cache
def felt_of(game: str) -> Elements:
    spec = spec_of(game)
    view = spec.begin(spec.default_seats, spec.defaults).view(None, lambda _: None)
    empty = SCENES[game].draw(SceneInput(view, (Sitter(""),) * spec.default_seats, spec.defaults))
    return tuple(element for element in walk(empty) if isinstance(element, Felt))


def _top(play: MatchOnScreen) -> Elements:
    context, match = play.context, play.match
    desk, muted = context.desk, context.state.settings.muted
    label, symbol, colour = (
        (_("Cheating found"), "warning", theme.LIE)
        if match.findings
        else (_("Verified"), "shield", theme.TRUTH)
    )
    talk = Tool("chat", _("Chat"), "chat", partial(flip_chat, play), "t", _("Talk to the table"))
    offered = [
        *standings_tools(context),
        Tool(
            "verified",
            label,
            symbol,
            partial(table_dialogs.open_checks, play),
            "f2",
            _("What this computer has checked"),
            colour,
        ),
        Tool(
            "history",
            _("History"),
            "clock",
            partial(table_dialogs.open_history, play),
            "h",
            _("All that has happened"),
        ),
        rules_tool(desk, match.game, match.options),
        *(() if play.alone else (talk, react_tool(play), phones_tool(context))),
        Tool(
            "mute",
            "",
            "muted" if muted else "sound",
            partial(context.client.change_settings, muted=not muted),
            "m",
            _("Sound on") if muted else pgettext("sound", "Mute"),
        ),
        Tool("menu", "", "menu", partial(open_menu, play), "f10", _("Menu")),
    ]
    title = match_title(_(play.spec.title), match)
    if play.guide:  # Nothing in a staged match is verified.
        offered[0] = Tool(
            "guide/end",
            GuideLabel.END.text,
            "cross",
            partial(open_menu, play),
            "f2",
            GuideLabel.PRACTICE.text,
        )
        title = f"{title} · {GuideLabel.PRACTICE.text}"
    if play.chat_open:
        title, offered = "", [replace(tool, label="") for tool in offered]
    bar, room = top_bar(title, offered)
    return (*bar, *chat_strip(play, room))


def _bottom(play: MatchOnScreen) -> Elements:
    match, desk = play.match, play.context.desk
    said, tint = play.said, theme.MUTED
    room = BOTTOM.inset(14, 4)
    parts: list[Element] = [bottom_bar(lit=play.asked is not None)]
    wait, ask = match.wait, ""
    if not play.over and match.progress is None:
        strip, room = side_strip(play, room)
        parts += strip
    if play.over and match.result and not play.guide:
        said = said if match.result.winners else play.words.result(match.result)
        place, room = room.cut_right(170, 12)
        show = partial(setattr, play, "result_hidden", False)
        parts.append(
            button("result/show", place.inset(0, 3), _("Show the result"), show, "primary", first=True)
        )
    elif wait and (wait.deadline or not (play.asked or play.alone)):
        desk.wake(wait.since + math.floor(desk.now - wait.since) + 1)
        if waited := time_waited(wait.since, desk.now):
            place, room = room.cut_right(104, 12)
            left = time_left(wait.deadline, desk.now)
            clock, ink = (left, theme.BRASS) if left else (waited, theme.MUTED)
            parts += tag(place.centred(104, 26), clock, ink, "clock")
    if match.progress is not None and match.result is None:
        place, room = room.cut_right(400, 16)
        parts += _deal_progress(place.moved(-8, 0), match.progress)
    if play.asked:
        place, room = room.cut_left(tag_width(_("Your turn"), "play"), 14)
        parts += tag(place.inset(0, 8), _("Your turn"), theme.BRASS, "play", solid=True)
        ask = play.wording.ask(play.asked.prompt.view, play.asked.prompt.moves)
        if play.guide:
            ask = play.guide.instruction
        elif tip := play.tips.about(play.asked.prompt.moves):
            said, tint = tip, theme.FOCUS
            place, room = room.cut_right(roomy(140, 4), 8)
            parts.append(
                button("tips/end", place.inset(0, 5), _(NO_MORE_TIPS), play.tips.end, size=theme.SMALL)
            )
    elif not play.over and play.playback.caught_up(match, desk.now):
        ask = play.words.wait(wait) if wait else play.words.doing()
    above, below = room.centred(room.width, roomy(44, 0.5)).cut_top(roomy(22, 0.3))
    lead, follow = (ask, said) if play.asked else (said, ask)
    if not lead:
        lead, follow = follow, ""
    return (
        *parts,
        Text(above if follow else room, lead, theme.BODY, face=Face.STRONG, smallest=theme.TINY, elide=True),
        Text(below, follow, theme.SMALL, tint, smallest=theme.TINY, elide=True),
    )


def _deal_progress(rect: Rect, progress: float) -> Elements:
    words, track = rect.inset(0, 6).cut_top(20, 3)
    return (
        Text(words, _("Dealing together, so that nobody can cheat"), theme.SMALL, theme.MUTED),
        Text(words, f"{progress:.0%}", theme.SMALL, theme.BRASS, Face.STRONG, "right"),
        Box(track, theme.EDGE, 5),
        Box(track.cut_left(max(10, track.width * min(1, progress)))[0], theme.BRASS, 5),
    )


def _trouble(play: MatchOnScreen) -> Elements:
    wait = play.match.wait
    if wait is None or not wait.trouble or play.asked:
        return ()
    outlook = play.words.outlook(wait, countdown(wait.deadline, play.context.desk.now))
    sentences = [each for each in (play.words.wait(wait), *play.words.votes()[:5], outlook) if each]
    height = min(360, sum(height_of(each, 526, theme.LARGE) + theme.GAP for each in sentences))
    rect = Rect.around((SCENE.centre[0], 280), 600, max(190, height + 76))
    head, room = rect.centred(552, height + 42).cut_top(34, 12)
    mark, head = head.cut_left(26, 12)
    parts = (
        Box(rect, theme.PANEL, 14, theme.BRASS, 1.5, shadow=20),
        icon("signal", mark, theme.BRASS),
        Text(head, _("Play is paused"), theme.HEADING, face=Face.SERIF),
        *paragraphs(room, sentences, "clock", theme.MUTED, theme.LARGE)[0],
    )
    return (Layer(rect, parts),)
