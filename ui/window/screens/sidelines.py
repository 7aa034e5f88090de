"""Calls, reactions, nudges and stand-ins. They keep to the bars, so that they never cover the table."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from p2pliar.client.party_state import SidePoints
from p2pliar.client.state import TableState
from p2pliar.table.setup import Reaction
from ui.present.language import _
from ui.present.table import sidelines as words
from ui.present.table.sidelines import SideAct, SideLabel, Sideline, SideOffer
from ui.window.desk import Context
from ui.window.kit import theme
from ui.window.kit.elements import Element, Elements, Group, Layer, Text
from ui.window.kit.forms import dialog
from ui.window.kit.geometry import Rect
from ui.window.kit.theme import Face
from ui.window.kit.widgets import Style, button, caption, tag, tag_width
from ui.window.paint.typeset import shortened, width_of
from ui.window.play import MatchOnScreen
from ui.window.screens.bars import Tool
from ui.window.screens.scoreboard import ranking

_WORDS_WIDTH = 330
_LEAST_NEWS = 300


def sideline_of(play: MatchOnScreen) -> Sideline:
    return Sideline(play.match, play.playback.shown, play.names)


def react_tool(play: MatchOnScreen) -> Tool:
    return Tool("react", "", "spark", partial(open_sidelines, play), "f6", SideLabel.TITLE.text)


def side_strip(play: MatchOnScreen, rect: Rect) -> tuple[Elements, Rect]:
    """At the right of the bottom bar, and the room that is left."""
    desk, sideline = play.context.desk, sideline_of(play)
    if idle := play.match.sidelines.idle:
        desk.wake(idle.since + math.floor(desk.now - idle.since) + 1)
    own, hurrying = sideline.own_seat(desk.now), sideline.hurrying(desk.now)
    offer = own or sideline.skipping() or (hurrying if hurrying and hurrying.words else sideline.truth())
    acts = [*offer.acts] if offer else []
    if sideline.may_call and not play.alone:
        winner = sideline.winner()
        label = SideLabel.WHO_WINS.text if winner and winner.acts else SideLabel.SCORE.text
        acts.append(SideAct("sidelines", label, lambda _client: open_sidelines(play)))
    parts, rect = _buttons(play, rect, acts, "primary" if offer and offer.urgent else "plain")
    # These come and go by the clock, so they stand where they push no other button aside.
    more = hurrying.acts if hurrying and not own and hurrying is not offer else ()
    if said := offer.words if offer else sideline.verdict():
        free = rect.width - _LEAST_NEWS - 110 * len(more)
        width = max(100, min(_WORDS_WIDTH, free, width_of(said, theme.SMALL, Face.STRONG) + 2))
        place, rect = rect.cut_right(4)[1].cut_right(width, 16)
        parts += (
            Text(
                place,
                said,
                theme.SMALL,
                theme.BRASS,
                Face.STRONG,
                "right",
                smallest=theme.TINY,
                elide=True,
                leading=1.1,
            ),
        )
    nudging, rect = _buttons(play, rect, more, "plain")
    return (*nudging, *parts), rect


def _buttons(play: MatchOnScreen, rect: Rect, acts: Sequence[SideAct], style: Style) -> tuple[Elements, Rect]:
    parts: Elements = ()
    for act in reversed(acts):
        place, rect = rect.cut_right(max(76, width_of(act.label, theme.SMALL, Face.STRONG) + 26), 6)
        press = partial(act.do, play.context.client)
        parts = (
            button(f"side/{act.key}", place.inset(0, 3), act.label, press, style, size=theme.SMALL),
            *parts,
        )
    return parts, rect


def reaction_pills(context: Context, rect: Rect) -> Elements:
    """The newest that fit, from the left."""
    parts: list[Element] = []
    for each in reversed(words.fresh_reactions(context.state.table, context.desk.now)):
        context.desk.wake(each.at + words.REACTION_SECONDS)
        said = words.reaction_line(replace(each, name=shortened(each.name, 110, theme.TINY)))
        if tag_width(said) <= rect.width:
            place, rect = rect.cut_left(tag_width(said), theme.GAP)
            pill = tag(place.inset(0, 2), said, theme.BRASS, solid=True)
            parts.append(Group(f"reaction/{each.number}", place, pill, enter="pop"))
    return tuple(parts)


def side_score(rect: Rect, points: Sequence[SidePoints]) -> Elements:
    rows = [
        (each.name, str(each.points), each.me, bool(each.points) and each.points == points[0].points)
        for each in points
    ]
    return ranking(rect, SideLabel.SCORE.text, rows, _("Nobody has made a call yet."))


def open_sidelines(play: MatchOnScreen) -> None:
    context = play.context

    def react(reaction: Reaction) -> None:
        context.client.react(reaction)
        context.desk.close()

    def fill(body: Rect) -> Elements:
        sideline = sideline_of(play)
        score, body = body.cut_right(280, 32)
        head, body = body.cut_top(26, 6)
        row, body = body.cut_top(48, 18)
        how, body = body.cut_bottom(104, 8)
        parts: list[Element] = [caption(head, SideLabel.REACT.text)]
        for number, ((reaction, label), place) in enumerate(
            zip(words.REACTIONS.items(), row.columns(4, 8), strict=True)
        ):
            press = partial(react, reaction)
            parts.append(
                button(f"react/{reaction}", place, _(label), press, hotkey=str(number + 1), first=not number)
            )
        return (
            *parts,
            *_winner(context, body, sideline.winner()),
            Text(how, words.how_calls_work(), theme.SMALL, theme.MUTED, anchor="bottom", smallest=theme.TINY),
            *side_score(score, sideline.score(context.state.table or TableState(""))),
        )

    def layer() -> Layer:
        winner = sideline_of(play).winner()
        rows = math.ceil(len(winner.acts) / 2) if winner else 0
        return dialog(SideLabel.TITLE.text, 920, 380 + 50 * rows, context.desk.close, fill)

    context.desk.open(layer)


def _winner(context: Context, rect: Rect, offer: SideOffer | None) -> Elements:
    if offer is None:
        return ()

    def call(act: SideAct) -> None:
        act.do(context.client)
        context.desk.close()

    head, body = rect.cut_top(34, 6)
    places = (place for row in body.stack(42, 8) for place in row.columns(2, 8))
    return (
        Text(head, offer.words, theme.LARGE, face=Face.SERIF, elide=True),
        *(
            button(f"side/{act.key}", place, act.label, partial(call, act))
            for act, place in zip(offer.acts, places, strict=False)
        ),
    )
