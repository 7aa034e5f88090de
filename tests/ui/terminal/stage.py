"""A screen fed from the open referee, with a client that only records its commands."""

import io
import time
from dataclasses import replace
from random import Random
from unittest.mock import create_autospec

from p2pliar.bots import decide, strategy_of
from p2pliar.client.state import MatchSeat, MatchState, Person, Question, State, TableState, TableTerms
from p2pliar.desktop.client import DesktopClient
from p2pliar.games import spec_of
from p2pliar.referee.base import Viewpoint
from p2pliar.referee.open import OpenReferee, SeededChance
from ui.terminal.display import Display
from ui.terminal.keyboard import Typed
from ui.terminal.match import MatchScreen

NAMES = ("Ann", "李明", "王明", "Zoë", "🎲", "W" * 64, "Bo", "Cy", "Di", "Ed")
TABLE = TableState("Den", "the-invite", people=(Person("1", "Ann", "aa", me=True), Person("2", "Bob", "bb")))


class Stage:
    def __init__(self, screen_type, state, encoding="utf-8"):
        self.client = create_autospec(DesktopClient, instance=True)
        self.output = io.TextIOWrapper(io.BytesIO(), encoding, newline="")
        self.screen = screen_type(self.client, Display(self.output, live=True, colour=False), state)
        self.screen.catch_up()

    def read(self):
        """What was printed since the last call."""
        self.output.seek(0)
        text = self.output.read()
        self.output.seek(0)
        self.output.truncate()
        return text

    def type(self, text, begun=None):
        self.read()
        self.screen.take(Typed(text, time.monotonic() if begun is None else begun))
        return self.read()

    def change(self, part, **changes):
        state = self.screen.state
        self.screen.state = replace(state, **{part: replace(getattr(state, part), **changes)})
        self.screen.catch_up()


class MatchStage(Stage):
    def __init__(self, game, seats=None, options=(), me=0, hints=True, encoding="utf-8", seed=1):
        spec = spec_of(game)
        seats, options = seats or spec.default_seats, spec.defaults | dict(options)
        self.referee = OpenReferee(spec, seats, options, SeededChance(seed), Viewpoint(me))
        self.random = Random(seed)
        self.strategy = strategy_of(game, "casual")
        self.me = me
        people = tuple(MatchSeat(name, "ff") for name in NAMES[:seats])
        match = MatchState(
            "id", game, options, TableTerms(hints=hints), people, me, NAMES[:seats], can_resign=me is not None
        )
        super().__init__(MatchScreen, State("match", table=TABLE, match=match), encoding)

    def prompts(self):
        """Shows each of my prompts in turn. A bot answers it unless a move was typed."""
        run, index, asked = self.referee.run(), None, 0
        while True:
            try:
                prompt = run.send(index)
            except StopIteration:
                return self.change("match", moments=tuple(self.referee.moments), question=None)
            index = decide(self.strategy, prompt, self.random)
            if prompt.seat == self.me:
                asked += 1
                self.client.answer.reset_mock()
                self.change("match", moments=tuple(self.referee.moments), question=Question(asked, prompt))
                yield prompt
                if self.client.answer.called:
                    index = self.client.answer.call_args.args[1]

    def until(self, condition):
        return next(prompt for prompt in self.prompts() if condition(prompt))

    @property
    def answered(self):
        if not self.client.answer.called:
            return None
        question = self.screen.match.question
        self.client.answer.assert_called_once()
        assert self.client.answer.call_args.args[0] == question.id
        return question.prompt.moves[self.client.answer.call_args.args[1]]
