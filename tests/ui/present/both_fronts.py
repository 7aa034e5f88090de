"""One prompt, put before a player in the window and in the terminal."""

from dataclasses import replace

from p2pliar.client.state import Question, TableTerms
from p2pliar.games.values import Prompt
from tests.ui.terminal.stage import MatchStage, Stage
from tests.ui.window.staging import FRIENDS, Visitor, match_state
from ui.terminal.match import MatchScreen
from ui.window.kit.actions import Choose


class BothFronts:
    def __init__(self, game, prompt: Prompt, seats, hints):
        state = MatchStage(game, seats, me=prompt.seat).screen.state
        match = replace(state.match, question=Question(1, prompt), terms=TableTerms(hints=hints))
        self.terminal = Stage(MatchScreen, replace(state, match=match))
        self.printed = _one_line(self.terminal.read())
        state = match_state(game, FRIENDS[:seats], 0)
        self.window = Visitor(replace(state, match=replace(match, seats=state.match.seats)))

    def warns(self, move, sentence):
        """Whether both ask first, with this sentence."""
        self.terminal.screen.play(move)
        self.window.app.play.act(Choose(move))
        self.window.app.refresh(self.window.app.context.desk.now)
        return sentence in _one_line(self.terminal.read()) and sentence in _one_line(self.window.words)

    def plays_at_once(self, move):
        self.terminal.screen.play(move)
        self.window.app.play.act(Choose(move))
        return self.terminal.client.answer.called and self.window.app.context.desk.dialog is None


def _one_line(text):
    return " ".join(text.split())
