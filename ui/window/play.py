"""One match as this window follows it: what is shown, what is asked, and what has been taught."""

from functools import partial

from languages import _
from p2pliar.client.state import MatchState, Question
from p2pliar.games import spec_of
from p2pliar.games.values import Move
from ui.present.playback import NORMAL_PAUSE_MS, Playback
from ui.present.table.match import MatchWords
from ui.present.tips import Tips
from ui.present.wording import wording_of
from ui.window.desk import Context
from ui.window.kit.actions import Choose, EditNote, Remember, SceneAction, SetNote
from ui.window.kit.forms import question
from ui.window.scene import Lesson, SceneInput, Sitter
from ui.window.scenes import SCENES
from ui.window.screens.bars import short_names
from ui.window.screens.notes import open_note


class MatchOnScreen:
    def __init__(self, context: Context, match: MatchState) -> None:
        self.context = context
        self.match = match
        self.spec = spec_of(match.game)
        self.wording = wording_of(match.game)
        self.names = short_names(match.names)
        self.scene = SCENES[match.game]
        self.guide = context.guide
        """Set if the match is a staged one, which no client knows of."""
        self.tips = Tips(match.game, context.state.settings, context.client.change_settings)
        self.playback = Playback(self.wording.pause, patient=self.guide is not None)
        self.asked: Question | None = None
        """The question on screen, which waits until all before it has been shown."""
        self.lesson: Lesson | None = None
        self.over = False
        self.result_hidden = False
        self.chat_open = False
        self.findings_read = 0
        self._local: object = None
        self._answered: int | None = None
        self._taught: set[str] = set()
        self._confirming: object = None
        self._reported = -1
        self._empty_table = self.spec.begin(len(match.seats), match.options).view(match.me, lambda _: None)

    @property
    def alone(self) -> bool:
        table = self.context.state.table
        return table is None or not table.invite

    @property
    def skipping(self) -> bool:
        return self.match.sidelines.skipping

    @property
    def words(self) -> MatchWords:
        return MatchWords(self.match, self.names)

    @property
    def said(self) -> str:
        """What just happened, with the outcome held back until the scene has shown it."""
        history, desk = self.match.moments[: self.playback.shown], self.context.desk
        words, seconds = self.scene.suspense(history[-1]) if history else ("", 0)
        if (
            desk.now < self.playback.since + seconds
            and words
            and not self.context.state.settings.reduced_motion
        ):
            desk.wake(self.playback.since + seconds)
            return words
        return self.wording.latest(history, self.names)

    def follow(self, match: MatchState, *, typing: bool) -> None:
        self.match = match
        desk = self.context.desk
        self._advance()
        caught_up = self.playback.caught_up(match, desk.now)
        if not caught_up and not self.lesson:
            desk.wake(self.playback.until)
        due = match.question if match.question and match.question.id != self._answered else None
        if due and self.asked and due.id == self.asked.id:
            self.asked = due
        else:
            self._ask(due if caught_up else None, typing=typing)
        self.lesson = self.lesson or self._next_lesson()
        if caught_up and self._reported != self.playback.shown:
            self._reported = self.playback.shown
            self.context.client.shown(self._reported)
        if match.result is None:
            self.over = False
        elif caught_up and not self.over and not self.lesson:
            self._finish(won=match.me in match.result.winners)

    def sitting(self, pointed: str | None = None) -> SceneInput:
        match, history = self.match, self.match.moments[: self.playback.shown]
        latest = next((moment.view for moment in reversed(history) if moment.view), self._empty_table)
        return SceneInput(
            view=self.asked.prompt.view if self.asked else latest,
            sitters=tuple(
                Sitter(seat.name, seat.bot is not None or number in match.sidelines.away, seat.unreachable)
                for number, seat in enumerate(match.seats)
            ),
            options=match.options,
            seat=match.me,
            history=history,
            moves=self.asked.prompt.moves if self.asked else (),
            notes=match.notes,
            hints=match.terms.hints,
            local=self._local,
            prompt_number=self.asked.id if self.asked else -1,
            pointed=pointed,
            committed=None if self.asked else self.playback.committed,
        )

    def act(self, action: SceneAction) -> None:
        match action:
            case Remember(local):
                self._local = local
            case SetNote(card, text):
                (self.guide or self.context.client).set_note(card, text)
            case EditNote(card, words):
                open_note(self.context, card, words, self.match.notes.get(card, ""))
            case Choose(move) if self.guide and self.asked and not self.guide.accepts(move):
                self.context.desk.toast(self.guide.refusal)
            case Choose(move) if self.asked and move in self.asked.prompt.moves:
                view = self.asked.prompt.view
                answer = partial(self._answer, self.asked, move)
                warning = self.wording.warning(move, view, self.match.terms.hints)
                if not warning:
                    answer()
                    return
                words = f"{self.wording.confirm(move, view)}\n{warning}"
                question(self.context.desk, _("Are you sure?"), words, _("Do it"), answer, "primary")
                self._confirming = self.context.desk.dialog

    def learn(self) -> None:
        if self.lesson:
            self._taught.add(self.lesson.key)
        self.lesson = None
        self.context.desk.guard()
        self.context.desk.focus_request = ""

    def end_guide(self, *, play_on: bool = False) -> None:
        context = self.context
        context.guide = None
        if play_on and context.after_guide:
            context.client.play_bots(context.after_guide)

    def _advance(self) -> None:
        desk = self.context.desk
        pace = 0 if self.skipping else self.context.state.settings.bot_pause_ms / NORMAL_PAUSE_MS
        while not self.lesson and (moment := self.playback.advance(self.match, desk.now, pace)):
            if sound := self.scene.sound(moment):
                desk.sounds.append(sound)
            self.lesson = self._next_lesson()

    def _ask(self, due: Question | None, *, typing: bool) -> None:
        desk, self.asked = self.context.desk, due
        if self._confirming is not None and desk.dialog is self._confirming:
            desk.close()
        if due:
            desk.sounds.append("turn")
        if due and desk.dialog is None:
            desk.guard()
            desk.focus_request = None if typing else ""

    def _answer(self, asked: Question, move: Move) -> None:
        self._answered = asked.id
        self.playback.commit(move)
        if not self.guide:
            self.tips.answered(asked.prompt.moves)
        (self.guide or self.context.client).answer(asked.id, asked.prompt.moves.index(move))

    def _next_lesson(self) -> Lesson | None:
        if not self.guide or not self.playback.shown:
            return None
        lesson = next(
            (each for each in self.scene.lessons(self.sitting()) if each.key not in self._taught), None
        )
        if lesson:
            self.context.desk.guard()
        return lesson

    def _finish(self, *, won: bool) -> None:
        self.over = True
        if self.guide:
            self.context.client.change_settings(tutorials_seen=self.guide.seen(self.context.state.settings))
        self.context.desk.guard()
        self.context.desk.sounds.append("win" if won else "tick")
