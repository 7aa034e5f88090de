"""Playing by JSON lines: events on standard output, moves on standard input, and words on standard error."""

import json
import sys
import time
from collections import deque
from contextlib import suppress
from dataclasses import replace
from math import ceil
from queue import Empty, SimpleQueue

from languages import _
from p2pliar.client.state import MatchState, Question, Result, State
from p2pliar.client.tournament_state import Finish, TournamentState
from p2pliar.desktop.client import DesktopClient
from p2pliar.errors import UserError
from p2pliar.games.values import End, Start, as_json, is_abandoned
from ui.json_moves import BackgroundLines, move_index
from ui.present.corroboration import caution_about
from ui.present.table.alerts import alert_text, busy_text
from ui.present.table.lobby import waiting_for, warnings
from ui.present.table.match import MatchWords
from ui.present.tournament import ending, status

_POLL = 0.5
_QUIET_WAIT = 2.0
_REMIND_EVERY = 30.0


def run(client: DesktopClient, *, hosting: bool) -> int:
    """Returns when the match or the tournament has ended. With a bot playing, the client asks nothing."""
    return _Lines(client, hosting).run()


class _Lines:
    def __init__(self, client: DesktopClient, hosting: bool) -> None:
        self._client = client
        self._lobby_due = hosting
        self._wake: SimpleQueue[bytes | None] = SimpleQueue()
        self._input: BackgroundLines | None = None
        # Every `ask` takes one line, in order, even if the match has moved on meanwhile.
        self._asked: deque[Question] = deque()
        self._latest_question = 0
        self._started = ""
        self._ended = 0
        self._printed = 0
        self._history = 0
        self._voice = _Voice()

    def run(self) -> int:
        unsubscribe = self._client.subscribe(lambda: self._wake.put(None))
        try:
            while True:
                state = self._client.state
                self._voice.speak(state)
                if state.failure:
                    return state.failure.exit_code
                self._print_lobby(state)
                if state.tournament:
                    self._print_own(state.own_matches)
                    if state.tournament.settled:
                        return _standings(state.tournament)
                elif state.match:
                    self._print(state.match)
                    if state.match.result and state.match.result.settled:
                        return self._end(state.match, state.match.result)
                self._sleep()
        finally:
            unsubscribe()

    def _sleep(self) -> None:
        try:
            woken = [self._wake.get(timeout=_POLL)]
        except Empty:
            return
        woken += [self._wake.get() for _each in range(self._wake.qsize())]
        for line in woken:
            if line is not None:
                self._answer(line)

    def _print_lobby(self, state: State) -> None:
        if self._lobby_due and state.table:
            self._lobby_due = False
            table = state.table
            pages = {"url": table.url, "far_url": table.far_url} if table.phones else {}
            given = {name: url for name, url in pages.items() if url}
            _emit({"event": "lobby", "invite": table.invite, "port": table.port} | given)

    def _print_own(self, matches: tuple[MatchState, ...]) -> None:
        for match in matches[self._ended :]:
            self._print(match)
            if match.result:
                self._ended += 1
                self._end(match, replace(match.result, resumable=False))

    def _print(self, match: MatchState) -> None:
        # `start` promises a match that outlives any one player, which takes everybody's signature.
        if not (match.begun or match.result):
            return
        if self._started != match.id:
            self._started, self._printed, self._history = match.id, 0, 0
            head = {"event": "start", "game": match.game, "seats": len(match.seats), "options": match.options}
            keys = [seat.fingerprint for seat in match.seats]
            players = {"names": match.signed_names, "you": match.me}
            _emit(head | players | {"match": match.id, "fingerprints": keys})
        if match.history != self._history:
            self._history, self._printed = match.history, 0
            _emit({"event": "rewind"})
        for moment in match.moments[self._printed :]:
            if moment.event.streamed and not isinstance(moment.event, Start | End):
                _emit(moment.event)
        self._printed = len(match.moments)
        if match.question and match.question.id != self._latest_question:
            self._latest_question = match.question.id
            self._ask(match.question)

    def _ask(self, question: Question) -> None:
        _emit({"event": "ask", "view": question.prompt.view, "moves": question.prompt.moves})
        self._asked.append(question)
        self._input = self._input or BackgroundLines(self._wake.put)
        self._input.want_line()

    def _answer(self, line: bytes) -> None:
        question, match = self._asked.popleft(), self._client.state.match
        if match is None or match.question is None or match.question.id != question.id:
            if line:
                _say(_("That move came after the match had moved on, so it was ignored."))
            return
        if not line:
            raise EOFError
        try:
            self._client.answer(question.id, move_index(line, question.prompt.moves))
        except UserError as error:
            _say(str(error))
            self._ask(question)

    def _end(self, match: MatchState, result: Result) -> int:
        outcome = {"event": "end", "winners": result.winners, "why": result.why}
        _emit(outcome | {"match": match.id, "record": result.record})
        if is_abandoned(result.why):
            _say(MatchWords(match).result(result))
        if result.resumable and result.unreached:
            _say(_("To put it away for good, run `p2pliar resume --give-up`."))
        if caution := caution_about(result):
            _say(caution)
        return int(result.unreached)


class _Voice:
    """Tells whoever runs the program about trouble, and about any wait that lasts."""

    def __init__(self) -> None:
        self._alert = 0
        self._said: set[str] = set()
        self._waiting = ("", 0.0)
        self._remind_at = 0.0

    def speak(self, state: State) -> None:
        for alert in state.alerts:
            if alert.number > self._alert:
                self._alert = alert.number
                _say(alert_text(alert))
        words = MatchWords(state.match) if state.match else None
        facts = (
            *(warnings(state.table, state.lobby) if state.table else ()),
            *(words.findings() + words.votes() if words else ()),
        )
        for sentence in facts:
            if sentence not in self._said:
                self._said.add(sentence)
                _say(sentence)
        self._mention_wait(state)

    def _mention_wait(self, state: State) -> None:
        now, wait = time.monotonic(), state.match.wait if state.match else None
        if state.match and wait:
            sentence = MatchWords(state.match).wait(wait)
        elif state.tournament:
            sentence = status(state.tournament)
        else:
            sentence = (
                waiting_for(state.table, state.lobby)
                if state.table and state.lobby
                else busy_text(state.busy)
            )
        waiting = (sentence, wait.since if wait else 0.0)
        if waiting != self._waiting:
            thinking = wait is not None and not wait.trouble
            self._waiting, self._remind_at = waiting, now + (_REMIND_EVERY if thinking else _QUIET_WAIT)
        if sentence and now >= self._remind_at:
            self._remind_at = now + _REMIND_EVERY
            if wait and wait.deadline:
                left = max(ceil(wait.deadline - now), 0)
                sentence = _("{sentence} ({seconds} s left)").format(sentence=sentence, seconds=left)
            _say(sentence)


def _standings(tournament: TournamentState) -> int:
    players = [
        {"name": row.signed_name, "fingerprint": row.fingerprint}
        | {"played": row.played, "points": row.points, "place": row.place}
        for row in tournament.rows
    ]
    head = {"event": "standings", "players": players, "archive": tournament.archive}
    _emit(head | {"tournament": tournament.id, "rounds": tournament.round, "finish": tournament.finish})
    if tournament.finish is not Finish.COMPLETE:
        _say(ending(tournament))
    return int(tournament.finish in (Finish.NO_QUORUM, Finish.FORKED))


def _emit(value: object) -> None:
    print(json.dumps(as_json(value)), flush=True)


def _say(sentence: str) -> None:
    with suppress(OSError):  # A program that does not care for words may still be playing.
        print(sentence, file=sys.stderr, flush=True)
