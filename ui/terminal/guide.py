"""The staged first match, as text."""

from p2pliar.client.state import State
from p2pliar.desktop.client import DesktopClient
from p2pliar.errors import UserError
from p2pliar.games import spec_of
from p2pliar.games.values import Move
from ui.present.guide.staged_match import GuideLabel, StagedMatch
from ui.present.wording import wording_of
from ui.terminal.boards import BOARDS
from ui.terminal.display import Display
from ui.terminal.pages import rules_page
from ui.terminal.screen import Screen, TypedCommand
from ui.terminal.text import Tone, heading


class GuideScreen(Screen):
    def __init__(self, client: DesktopClient, display: Display, state: State, guide: StagedMatch) -> None:
        super().__init__(client, display, state)
        self.guide = self._staged = guide
        match = guide.match
        self._board = BOARDS[match.game](wording_of(match.game), match.names, match.me, True)
        self._told = 0
        display.show([*rules_page(spec_of(match.game)), *heading(GuideLabel.PRACTICE.text)])

    def catch_up(self) -> None:
        match = self._staged.match
        if self._told == len(match.moments):
            return
        for moment in match.moments[self._told :]:
            self.display.show(self._board.moment(moment))
        self._told = len(match.moments)
        if match.question:
            self.display.show(self._board.before_question(match.question.prompt))
            self.display.say(self._staged.instruction, Tone.GOOD)
            self.offer(self._board.menu(match.question.prompt))
        else:
            self.display.say(GuideLabel.DONE_WORDS.text, Tone.GOOD)
            self.client.change_settings(tutorials_seen=self._staged.seen(self.state.settings))
            self._end()

    def play(self, move: Move) -> None:
        question = self._staged.match.question
        assert question is not None
        if not self._staged.accepts(move):
            self.menus = self.menus[:1]
            raise UserError(self._staged.refusal)
        self._staged.answer(question.id, question.prompt.moves.index(move))

    def own_commands(self) -> list[TypedCommand]:
        return [TypedCommand("leave", GuideLabel.END.text, lambda _typed: self._end())]

    def _end(self) -> None:
        self.guide, self.menus = None, []
