"""The projector's frame: whose turn it is, the seats, the news, the join code and the evening's score."""

import math
from collections.abc import Callable, Sequence
from typing import Any

from p2pliar.client.state import LobbyState, Result, State, TableState
from p2pliar.client.tournament_state import TournamentState
from p2pliar.games import spec_of
from p2pliar.games.dice.view import DiceView
from p2pliar.games.lair.view import LairView
from p2pliar.games.poker.view import PokerView
from p2pliar.games.topics import out_seats
from p2pliar.games.values import End, is_abandoned
from ui.present.cast import CastList
from ui.present.corroboration import Minority, caution_about
from ui.present.endings import result_headline
from ui.present.figures import countdown
from ui.present.language import _, all_of, ngettext
from ui.present.table import rules
from ui.present.table.lobby import waiting_for
from ui.present.table.phones import PhoneLabel, no_code
from ui.present.table.queue import queue_line
from ui.present.table.sidelines import ranked
from ui.present.tournament import heading, status
from ui.window.desk import Context
from ui.window.kit import theme
from ui.window.kit.elements import Box, Element, Elements, Felt, Glow, Text
from ui.window.kit.geometry import STAGE
from ui.window.kit.icons import icon
from ui.window.kit.theme import Face
from ui.window.kit.widgets import avatar, panel
from ui.window.play import MatchOnScreen
from ui.window.projector import dice, lair, poker, tournament
from ui.window.projector.side import side_column
from ui.window.projector.spectacle import PLAIN, SMALLEST, Spectacle, said, shout
from ui.window.screens.sidelines import sideline_of

RESULT_SECONDS = 12.0
_SIDE, _MAIN = STAGE.inset(16).cut_right(300, 16)
_HEAD, _REST = _MAIN.cut_top(70, 8)
_NEWS, _REST = _REST.cut_bottom(76, 10)
_SEATS, _FELT = _REST.cut_bottom(138, 12)
_SHOW = _FELT.inset(40, 28)
_SPECTACLES: dict[type, Callable[[Any, Any, CastList], Spectacle]] = {
    DiceView: dice.spectacle,
    LairView: lair.spectacle,
    PokerView: poker.spectacle,
}


def is_projector(state: State) -> bool:
    """Never for someone with a hand, which the room would see."""
    people = state.table.people if state.table else ()
    return any(each.me and each.screen for each in people) and not (
        state.match and state.match.me is not None
    )


class Projector:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._watched = ""
        self._ended: tuple[str, float] | None = None

    def draw(self, table: TableState, lobby: LobbyState | None, play: MatchOnScreen | None) -> Elements:
        context = self._context
        points = sideline_of(play).score(table) if play else ranked(table.side_points)
        if play:
            main = (Felt(_FELT, 48), *self._match(table, play))
        elif context.state.tournament:
            main = self._tournament(context.state.tournament)
        else:
            main = (Felt(_FELT, 48), *(_lobby(table, lobby) if lobby else ()))
        return (panel(_NEWS), *main, *side_column(context, _SIDE, table, points))

    def _tournament(self, state: TournamentState) -> Elements:
        if (match := tournament.last_table(state)) and match != self._watched:
            self._watched = match
            self._context.client.watch_table(match)
        return (*_head(heading(state), ""), *tournament.standings(_REST, state), _news(status(state)))

    def _match(self, table: TableState, play: MatchOnScreen) -> Elements:
        match, sitting = play.match, play.sitting()
        show = _SPECTACLES.get(type(sitting.view))
        spectacle = show(sitting.view, sitting.event, CastList(play.names)) if show else None
        caught_up, out = play.playback.shown == len(match.moments), out_seats(sitting.history)
        awaited = match.wait.seats if match.wait and match.wait.about == "choice" and caught_up else ()
        notes = spectacle.seats if spectacle else ("",) * len(match.seats)
        bots = [seat.bot is not None or n in match.sidelines.away for n, seat in enumerate(match.seats)]
        seats = _seats(
            [(play.names[n], notes[n], bots[n], n in awaited, n in out) for n in range(len(notes))]
        )
        if play.over and match.result:
            self._go_on(match.id)
            return (
                *_head(_(play.spec.title), ""),
                *_result(play, match.result),
                *seats,
                _news(queue_line(table) or _(play.spec.blurb)),
            )
        wait, words, now = match.wait, play.words, self._context.desk.now
        turn = ngettext("{names} to play", "{names} to play", len(awaited)).format(
            names=all_of([play.names[n] for n in awaited])
        )
        title = _("{game} · {round}").format(
            game=_(play.spec.title), round=spectacle.title if spectacle else ""
        )
        if clock := countdown(wait.deadline, now) if wait else "":
            self._context.desk.wake(math.floor(now) + 1)
        trouble = words.wait(wait) if wait and wait.trouble else next(iter(words.findings()), "")
        news = trouble or play.wording.latest(sitting.history, play.names) or words.doing()
        return (
            *_head(turn if 0 < len(awaited) <= 2 else title, clock),
            *(spectacle.draw(_SHOW) if spectacle else ()),
            *seats,
            _news(news),
        )

    def _go_on(self, match_id: str) -> None:
        """Nobody is there to press a button."""
        desk = self._context.desk
        if self._ended is None or self._ended[0] != match_id:
            self._ended = match_id, desk.now + RESULT_SECONDS
        if desk.now >= self._ended[1]:
            self._ended = match_id, math.inf
            self._context.client.to_lobby()
        elif self._ended[1] < math.inf:
            desk.wake(self._ended[1])


def _lobby(table: TableState, lobby: LobbyState) -> Elements:
    scan = not no_code(table)
    how, rest = _SHOW.centred(_SHOW.width, 260 + 70 * scan).cut_bottom(70 * scan)
    title, rest = rest.cut_top(100, 8)
    length, rest = rest.cut_top(50, 8)
    taken = [seat for seat in lobby.seats if seat]
    seats = [
        (it.name, _("Ready") if it.ready else _("Not ready"), bool(it.bot), it.ready, False) for it in taken
    ]
    return (
        *_head(table.name, ""),
        Text(title, _(spec_of(lobby.game).title), 76, face=Face.DISPLAY, align="centre", smallest=PLAIN),
        said(length, rules.estimate(lobby.game, len(lobby.seats), lobby.options), 32, theme.ON_FELT),
        said(rest, _(spec_of(lobby.game).blurb)),
        *[said(how, PhoneLabel.HOW.text, 24, theme.BRASS)] * scan,
        *_seats(seats),
        _news(waiting_for(table, lobby)),
    )


def _result(play: MatchOnScreen, result: Result) -> Elements:
    crown, rest = _SHOW.cut_top(130, 4)
    title, rest = rest.cut_top(90, 4)
    undecided = result.resumable or is_abandoned(result.why)
    how = play.wording.ending(play.match.moments, End(result.winners, result.why), play.names)
    return (
        Glow(_SHOW, theme.faded(theme.BRASS, 0.25)),
        icon("crown" if result.winners else "mask", crown, theme.BRASS),
        shout(title, result_headline(result.winners, play.names, None, undecided=undecided), theme.TEXT),
        said(rest, Minority.EXPLANATION.text if caution_about(result) else how or play.words.result(result)),
    )


def _head(words: str, clock: str) -> Elements:
    place, room = _HEAD.cut_right(150, 12)
    return (
        Text(room, words, 50, face=Face.DISPLAY, smallest=PLAIN, elide=True),
        Text(place, clock, 50, theme.BRASS, Face.HEAVY, "right", smallest=PLAIN),
    )


def _news(words: str) -> Text:
    return said(_NEWS.inset(18, 4), words, PLAIN + 2)


def _seats(seats: Sequence[tuple[str, str, bool, bool, bool]]) -> Elements:
    """A seat is a name, a note, and whether it is a bot's, lit and out."""
    rows = _SEATS.centred(_SEATS.width, 90).rows(1) if len(seats) <= 4 else _SEATS.rows(2, 8)
    across = math.ceil(len(seats) / len(rows))
    places = (place for row in rows for place in row.line_up(across, 340, 8))
    parts: list[Element] = []
    for number, ((name, note, bot, lit, out), place) in enumerate(zip(seats, places, strict=False)):
        face, room = place.inset(8, 3).cut_left(min(60, place.width / 5), 8)
        above, below = room.rows(2)
        size = 32 if len(rows) == 1 else SMALLEST + 2
        parts += [
            Box(place, theme.RAISED, 14, theme.BRASS, 4, shadow=14, halo=theme.BRASS)
            if lit
            else panel(place, shadow=4),
            *avatar(face, number, name, bot=bot, out=out),
            Text(
                above,
                name,
                size,
                theme.MUTED if out else theme.TEXT,
                Face.STRONG,
                smallest=SMALLEST,
                elide=True,
            ),
            Text(
                below,
                note,
                max(SMALLEST, size - 6),
                theme.BRASS if lit else theme.MUTED,
                smallest=SMALLEST,
                elide=True,
            ),
        ]
    return tuple(parts)
