"""Calls, nudges and stand-ins. They are commands, so that they never stand in the way of a question."""

import time
from collections.abc import Callable, Iterator, Sequence

from p2pliar.client.commands import TableCommands
from p2pliar.client.state import MatchState, TableState
from p2pliar.errors import UserError
from p2pliar.games.spelling import quoted
from ui.present.language import N_, _, sentences, series
from ui.present.table.sidelines import SideLabel, Sideline, SideOffer, how_calls_work, may_go_away
from ui.terminal.screen import TypedCommand
from ui.terminal.text import TextLine, Tone, heading

_HOW = {
    "call": N_("Type true or false."),
    "back": N_("Type here to take your seat back."),
    "here": N_("Type here if you are thinking."),
    "skip": N_("Type skip to skip to the end."),
    "move-on": N_("Type nudge, or moveon to have a bot take over if they do not answer."),
}


class SideTalk:
    def __init__(
        self,
        client: TableCommands,
        match: MatchState,
        names: Sequence[str],
        show: Callable[[list[TextLine]], None],
    ) -> None:
        self._client = client
        self._match = match
        self._names = names
        self._show = show
        self._sideline = Sideline(match, len(match.moments), names)

    def news(self) -> Iterator[tuple[object, TextLine]]:
        """Each with a key by which it is said only once."""
        sideline, now, idle = self._sideline, time.monotonic(), self._match.sidelines.idle
        if (winner := sideline.winner()) and winner.acts:
            yield (
                "winner",
                TextLine(sentences(winner.words, _("Type winner NAME to call it.")), Tone.QUESTION),
            )
        for offer in filter(
            None, (sideline.own_seat(now), sideline.skipping(), sideline.truth(), sideline.hurrying(now))
        ):
            for act in offer.acts:
                if how := _HOW.get(kind := act.key.partition("/")[0]):
                    key = (
                        act.key.rpartition("/")[0]
                        if kind == "call"
                        else (kind, kind in ("here", "move-on") and idle and idle.since)
                    )
                    yield (
                        key,
                        TextLine(
                            sentences(offer.words, _(how)), Tone.WARNING if offer.urgent else Tone.FAINT
                        ),
                    )
        if verdict := sideline.verdict():
            yield (
                ("verdict", len([it for it in self._match.sidelines.outcomes if it.caller.me])),
                TextLine(verdict, Tone.GOOD),
            )

    def commands(self, table: TableState) -> list[TypedCommand]:
        match = self._match
        commands = [
            TypedCommand(
                "here", _("take your seat back, or say that you are thinking"), lambda _text: self._here()
            ),
            TypedCommand(
                "skip", _("agree to skip to the end, once only bots are left"), lambda _text: self._skip()
            ),
        ]
        if may_go_away(match):
            commands.append(TypedCommand("away", _("let a bot play for you"), lambda _text: self._go_away()))
        if table.invite:
            commands += [
                TypedCommand(
                    "moveon", _("go on without a player who has walked away"), lambda _text: self._move_on()
                ),
                TypedCommand(
                    "true", _("when out or watching: call a bid or card true"), lambda _text: self._call(0)
                ),
                TypedCommand("false", _("or call it false"), lambda _text: self._call(1)),
                TypedCommand("winner NAME", _("call the winner"), self._call_winner),
                TypedCommand(
                    "calls", _("the side score"), lambda _text: self._show(self.score(table, explained=True))
                ),
            ]
        return commands

    def score(self, table: TableState, *, explained: bool = False) -> list[TextLine]:
        points = series([f"{each.name} {each.points}" for each in self._sideline.score(table)])
        if explained:
            return [*heading(SideLabel.SCORE.text), TextLine(points), TextLine(how_calls_work(), Tone.FAINT)]
        return [TextLine(_("Side score: {points}").format(points=points))] if points else []

    def _go_away(self) -> None:
        self._client.set_away(True)
        self._show([TextLine(_("Handing your seat to a bot."), Tone.FAINT)])

    def _here(self) -> None:
        self._do(self._sideline.own_seat(time.monotonic()), 0, _("The seat is yours already."))

    def _skip(self) -> None:
        self._do(
            self._sideline.skipping(),
            0,
            _("A match can be skipped only when every player is out but the bots."),
        )

    def _move_on(self) -> None:
        refusal = _("A player can ask to move on after half a minute’s wait, at a table with no clock.")
        self._do(self._sideline.hurrying(time.monotonic()), 1, refusal)

    def _call(self, index: int) -> None:
        self._do(self._sideline.truth(), index, _("There is nothing for you to call now."))

    def _call_winner(self, name: str) -> None:
        offer = self._sideline.winner()
        labels = [act.label.casefold() for act in offer.acts] if offer else []
        found = [n for n, label in enumerate(labels) if label == name.casefold()]
        found = found or [n for n, label in enumerate(labels) if label.startswith(name.casefold())]
        if labels and len(found) != 1:
            raise UserError(
                _("No one player who is still in is called {name}. Type more of the name.").format(
                    name=quoted(name)
                )
            )
        self._do(offer, found[0] if found else 0, _("There is nothing for you to call now."))

    def _do(self, offer: SideOffer | None, index: int, refusal: str) -> None:
        if offer is None or index >= len(offer.acts):
            raise UserError(refusal)
        offer.acts[index].do(self._client)
        self._show([TextLine(sentences(offer.words, offer.acts[index].label), Tone.FAINT)])
