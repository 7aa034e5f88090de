"""Calls, reactions, nudges and stand-ins, which stand above the console."""

import math
from collections.abc import Iterator
from functools import partial

from p2pliar.client.state import TableState
from p2pliar.table.setup import Reaction
from ui.present.language import _
from ui.present.table import sidelines as words
from ui.present.table.sidelines import SideAct, SideLabel, Sideline, SideOffer
from ui.web.app.nodes import Content, Node, button, el, line
from ui.web.app.play import PhonePlay


def sideline_of(play: PhonePlay) -> Sideline:
    return Sideline(play.match, len(play.history), play.match.names)


def offers(play: PhonePlay) -> Iterator[Content]:
    phone, sideline = play.phone, sideline_of(play)
    if play.match.sidelines.idle:
        phone.wake(math.floor(phone.now) + 1)
    first = sideline.own_seat(phone.now) or sideline.skipping() or sideline.truth()
    # The console grows upwards, so what comes and goes by the clock stands on top.
    for offer in filter(None, (sideline.hurrying(phone.now), first)):
        yield _offer(play, offer)
    yield line("p.side", sideline.verdict())
    if sideline.may_call:
        winner = sideline.winner()
        label = SideLabel.WHO_WINS.text if winner and winner.acts else SideLabel.TITLE.text
        yield button("sidelines", partial(phone.open, SideLabel.TITLE.text, partial(sheet, play)), label)


def reactions(play: PhonePlay) -> Content:
    fresh = words.fresh_reactions(play.phone.state.table, play.phone.now)[-3:]
    for each in fresh:
        play.phone.wake(each.at + words.REACTION_SECONDS)
    return el(".reactions", (el("bdi", words.reaction_line(each)) for each in fresh), role="status")


def sheet(play: PhonePlay) -> Iterator[Content]:
    def react(reaction: Reaction) -> None:
        play.phone.client.react(reaction)
        play.phone.close()

    yield el(
        ".row", (button(f"react/{it}", partial(react, it), _(label)) for it, label in words.REACTIONS.items())
    )
    if winner := sideline_of(play).winner():
        yield _offer(play, winner)
    yield side_score(play)
    yield el("p.muted.small", words.how_calls_work())


def side_score(play: PhonePlay) -> Content:
    points = sideline_of(play).score(play.phone.state.table or TableState(""))
    rows = (el("li.split", el("bdi", each.name), el("b", str(each.points))) for each in points)
    return el("section.panel", el("h2", SideLabel.SCORE.text), el("ul", rows)) if points else None


def _offer(play: PhonePlay, offer: SideOffer) -> tuple[Node | None, Node]:
    def do(act: SideAct) -> None:
        act.do(play.phone.client)
        play.phone.close()

    look = "primary" * offer.urgent
    buttons = (button(f"side/{act.key}", partial(do, act), act.label, look=look) for act in offer.acts)
    return line("p.side", offer.words), el(".row.wrap", buttons)
