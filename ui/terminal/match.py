"""A match: what happened, what is asked, and whom the table waits for."""

import time
from collections.abc import Callable
from functools import partial

from p2pliar.client.state import Alert, MatchState, State
from p2pliar.desktop.client import DesktopClient
from p2pliar.errors import UserError
from p2pliar.games import spec_of
from p2pliar.games.values import End, Move, Out, View
from p2pliar.plain_text import distinct_names
from ui.present.corroboration import caution_about
from ui.present.endings import ResultLabel, leaving
from ui.present.figures import QUIET_SECONDS, time_left, time_waited
from ui.present.language import _, ngettext, sentences, series
from ui.present.sharing import result_to_copy
from ui.present.table.confirmations import leaving_with_a_vote, playing_on, putting_away
from ui.present.table.match import MatchWords
from ui.present.table.queue import after_the_match
from ui.present.table.roles import match_title
from ui.present.table.sidelines import bots_go_too, resigning
from ui.present.tips import Tips
from ui.present.wording import wording_of
from ui.terminal.boards import BOARDS
from ui.terminal.boards.base import Page
from ui.terminal.company import TableScreen
from ui.terminal.display import Display
from ui.terminal.menu import Menu, choice, confirmation, confirming
from ui.terminal.pages import score_lines, terms_lines, with_you
from ui.terminal.screen import TypedCommand
from ui.terminal.sidelines import SideTalk
from ui.terminal.text import TextLine, Tone, heading
from ui.terminal.tournament import after_match, standings_commands

_RECAP_MOMENTS = 12
_FIRST_BLUFFS = 8
_OPENING_SECONDS = 3


class MatchScreen(TableScreen):
    def __init__(self, client: DesktopClient, display: Display, state: State) -> None:
        super().__init__(client, display, state)
        match = self.match
        self._spec = spec_of(match.game)
        # Two names that the terminal cannot spell must not both become "??".
        self._names = distinct_names(map(display.legible, match.names))
        self._wording = wording_of(match.game)
        self._board = BOARDS[match.game](self._wording, self._names, match.me, match.terms.hints)
        self._tips = Tips(match.game, state.settings, client.change_settings)
        self._told = 0
        self._ended_at = 0.0
        self._history = match.history
        self._question: int | None = None
        self._said: set[object] = set()
        self._unheeded: Alert | None = None
        self._introduce()

    @property
    def match(self) -> MatchState:
        assert self.state.match is not None
        return self.state.match

    def tell(self, alert: Alert) -> None:
        super().tell(alert)
        if alert.about == "going-on-without":
            self._unheeded = alert

    def catch_up(self) -> None:
        match = self.match
        self._board.notes = match.notes
        self._narrate()
        self._report_trouble()
        for key, line in self._side_talk.news():
            self._once(key, [line])
        question = match.question
        if match.result is not None:
            self._conclude()
        elif question is None and self._question is not None:
            self._question, self.menus = None, []
        elif question is not None and question.id != self._question:
            self._question = question.id
            self.display.show(self._board.before_question(question.prompt))
            if tip := self._tips.about(question.prompt.moves):
                self.display.say(tip, Tone.GOOD)
            self.offer(self._board.menu(question.prompt))

    @property
    def _words(self) -> MatchWords:
        return MatchWords(self.match)

    @property
    def _side_talk(self) -> SideTalk:
        return SideTalk(self.client, self.match, self._names, self.display.show)

    def status(self) -> str:
        match, now = self.match, time.monotonic()
        wait = match.wait
        if match.result is not None:
            return "" if match.result.settled else _("Closing the record")
        left = time_left(wait.deadline, now) if wait else ""
        if match.question is not None:
            return _in_a_row(_("Your turn"), left) if self.menus else ""
        if match.progress is not None and not (wait and wait.trouble):
            return series([self._words.doing() or _("Dealing"), f"{match.progress:.0%}"])
        if wait is None:
            return self._words.doing()
        return _in_a_row(self._words.wait(wait), time_waited(wait.since, now), left)

    def play(self, move: Move) -> None:
        question = self.match.question
        assert question is not None
        answer = partial(self._answer, question.id, question.prompt.moves.index(move))
        view = question.prompt.view
        if self._unheeded:
            # By now the recap may have pushed the warning off the screen.
            self.follow(confirming(playing_on(self._unheeded), partial(self._play_on, move), self.back))
        elif warning := self._wording.warning(move, view, self.match.terms.hints):
            self.follow(
                confirmation(sentences(self._wording.confirm(move, view), warning), answer, self.back)
            )
        else:
            answer()

    def quit(self) -> None:
        if self.match.can_resign and len(self.table.people) > 1:
            question = _("Quit? The others must wait for you. To go for good, type resign first.")
            question = sentences(question, bots_go_too(self.match))
            self.follow(confirmation(question, super().quit, self.back))
        else:
            self._go(super().quit)

    def own_commands(self) -> list[TypedCommand]:
        commands = [
            *(
                TypedCommand(page.name, page.meaning, partial(self._show_page, page))
                for page in self._board.pages()
            ),
            TypedCommand("note TEXT", _(self._board.note_meaning), self._note),
            TypedCommand("notes", _("your private notes"), lambda _: self._show_notes()),
            TypedCommand("no-tips", _("stop the tips for this game"), self._end_tips),
            TypedCommand("checks", _("what has been verified so far"), lambda _: self._show_checks()),
            *standings_commands(self),
            *self._side_talk.commands(self.table),
            *self.table_commands(self._spec, self.match.options),
        ]
        if self.match.result is not None:
            shared = [*map(TextLine, result_to_copy(self.match, self.match.result).splitlines())]
            commands.append(
                TypedCommand(
                    "result", _("the result, to copy into a chat"), lambda _text: self.display.show(shared)
                )
            )
            commands.append(
                TypedCommand("bluffs", _("every bluff of the match"), lambda _: self._show_bluffs(None))
            )
        if self.match.can_resign:
            return [
                *commands,
                TypedCommand("resign", _("give up this match"), lambda _: self._ask_to_resign()),
            ]
        return [*commands, TypedCommand("leave", _("leave the table"), lambda _: self._go(self.client.leave))]

    def _go(self, away: Callable[[], None]) -> None:
        self.follow(confirming(leaving_with_a_vote(), away, self.back) if self.match.breaks_ties else away)

    def _play_on(self, move: Move) -> None:
        self._unheeded = None
        self.menus.pop()
        self.play(move)

    def _introduce(self) -> None:
        match = self.match
        players = series([with_you(name, seat == match.me) for seat, name in enumerate(self._names)])
        self.display.show(heading(match_title(_(self._spec.title), match)))
        self.display.show(
            [
                TextLine(_("Clockwise: {players}").format(players=players)),
                *terms_lines(self._spec, match.options, match.terms),
            ]
        )
        self.display.say(_("Type r for the rules, t for the table, or ? for all commands."), Tone.FAINT)

    def _narrate(self) -> None:
        match = self.match
        if match.history != self._history:
            self._history, self._told = match.history, max(0, len(match.moments) - _RECAP_MOMENTS)
            self.display.say(
                _("The table went back to its last agreed step. This is how it stands:"), Tone.WARNING
            )
        if match.backlog - self._told > _RECAP_MOMENTS:
            self._told = match.backlog - _RECAP_MOMENTS
            self.display.say(_("The match is under way. Most recently:"), Tone.FAINT)
        for moment in match.moments[self._told :]:
            if not isinstance(moment.event, End):
                self.display.show(self._board.moment(moment))
        self._told = len(match.moments)

    def _report_trouble(self) -> None:
        match, wait = self.match, self.match.wait
        for finding in self._words.findings():
            self._once(
                finding,
                [
                    TextLine(),
                    TextLine(_("CHEATING PROVED: {finding}").format(finding=finding), Tone.BAD),
                    TextLine(),
                ],
            )
        for vote in self._words.votes():
            self._once((vote, len(match.moments)), [TextLine(vote, Tone.WARNING)])
        for number, (name, seat) in enumerate(zip(self._names, match.seats, strict=True)):
            if seat.left is None or seat.left == "out" or seat.bot:
                continue
            if all(moment.event != Out(number, seat.left) for moment in match.moments):
                self._once((name, seat.left), [TextLine(leaving(name, seat.left), Tone.WARNING)])
        if wait is not None and match.question is None:
            unseen = not self.display.live and time.monotonic() - wait.since >= QUIET_SECONDS
            if wait.trouble or unseen:
                said = self._words.wait(wait)
                self._once((said, wait.since), [TextLine(said, Tone.WARNING)])

    def _conclude(self) -> None:
        match, result = self.match, self.match.result
        assert result is not None
        tone = Tone.GOOD if match.me in result.winners else Tone.STRONG
        told = self._wording.ending(match.moments, End(result.winners, result.why), self._names)
        if self._once("result", [*heading(_("Result")), TextLine(told or self._words.result(result), tone)]):
            self.menus, self._ended_at = [], time.monotonic()
            said = ngettext(
                "{count} message was verified. The record is {path}",
                "{count} messages were verified. The record is {path}",
                match.verified,
            )
            self.display.say(said.format(count=match.verified, path=result.record), Tone.FAINT)
        if caution := caution_about(result):
            self._once("caution", [TextLine(caution, Tone.WARNING)])
        if result.opened and self._once("bluffs", []):
            self._show_bluffs(_FIRST_BLUFFS)
            self.ask_again()
        # The bluffs belong above the menu, but they may be slow to come, or never come.
        no_more = result.opened or match.terms.sealed or time.monotonic() - self._ended_at > _OPENING_SECONDS
        scores = [
            *(() if self.state.tournament else score_lines(self.table)),
            *self._side_talk.score(self.table),
        ]
        if (result.resumable or (result.settled and no_more)) and self._once("next", scores):
            self.offer(self._next_menu())
        if self.menus and (onward := after_the_match(self.table, match.sidelines.in_lobby)):
            self._once(onward, [TextLine(onward, Tone.FAINT)])

    def _next_menu(self) -> Menu:
        client, result = self.client, self.match.result
        if self.state.tournament:
            choices = [after_match(self)]
        elif result is not None and result.resumable:
            choices = [choice(_("Leave; the match can be resumed"), client.leave)]
            if result.unreached:
                put_away = confirming(putting_away(), partial(client.give_up, result.record), self.back)
                choices.append(choice(_("Give it up"), put_away))
        else:
            choices = [
                choice(_("Rematch"), client.rematch, "rematch"),
                choice(_("Another game, or other rules"), client.to_lobby, "lobby"),
                choice(_("Leave the table"), client.leave),
            ]
        return Menu(_("What next?"), (*choices, choice(_("Quit"), self.quit)))

    def _once(self, key: object, lines: list[TextLine]) -> bool:
        if key in self._said:
            return False
        self._said.add(key)
        self.display.show(lines)
        return True

    def _answer(self, question: int, index: int) -> None:
        self.menus = []
        if (asked := self.match.question) and asked.id == question:
            self._tips.answered(asked.prompt.moves)
            self.display.show(self._board.after_answer(asked.prompt, index))
        self.client.answer(question, index)

    def _end_tips(self, _typed: str) -> None:
        self._tips.end()
        self.display.say(_("There will be no more tips for this game."), Tone.FAINT)

    def _ask_to_resign(self) -> None:
        self.follow(confirming(resigning(self.match), self._resign, self.back))

    def _resign(self) -> None:
        self.menus = []
        self.client.resign()

    def _view(self) -> View:
        match = self.match
        views = (moment.view for moment in reversed(match.moments) if moment.view is not None)
        view = match.question.prompt.view if match.question else next(views, None)
        if view is None:
            raise UserError(_("Nothing has been dealt yet. Try again in a moment."))
        return view

    def _show_page(self, page: Page, _typed: str) -> None:
        if page.is_hint and not self.match.terms.hints:
            # Translators: notes, after "type", is a command and stays English.
            raise UserError(_("This table plays without hints. Your own notes still work: type notes."))
        self.display.show(page.lines(self._view()))
        self.ask_again()

    def _note(self, text: str) -> None:
        key, note = self._board.note(text, self._view())
        self.client.set_note(key, note)
        self.display.say(_("Noted.") if note else _("The note is gone."), Tone.FAINT)

    def _show_notes(self) -> None:
        notes = [TextLine(f"{self._board.note_label(key)}: {text}") for key, text in self.match.notes.items()]
        self.display.show([*heading(_("Your notes")), *(notes or [TextLine(_("None yet."))])])

    def _show_checks(self) -> None:
        match = self.match
        title = ngettext("{count} message verified", "{count} messages verified", match.verified)
        self.display.show(
            [*heading(title.format(count=match.verified)), *map(TextLine, self._words.verified())]
        )
        self.display.show(TextLine(finding, Tone.BAD) for finding in self._words.findings())

    def _show_bluffs(self, most: int | None) -> None:
        result = self.match.result
        assert result is not None
        if not result.opened:
            raise UserError(self._words.hidden_hands(result) or _("The hands have not been opened."))
        lines = [
            TextLine(f"  {self._wording.bluff(each.bluff, self._names[each.bluff.seat])}", hang=4)
            for each in result.bluffs
        ]
        self.display.show(
            [
                TextLine(ResultLabel.BLUFFS.text, Tone.STRONG),
                *(lines[:most] or [TextLine(f"  {ResultLabel.NO_BLUFFS.text}")]),
            ]
        )
        if most is not None and len(lines) > most:
            # Translators: bluffs is a command, and stays English. The count is at least 9.
            self.display.say("  " + _("Type bluffs for all {count}.").format(count=len(lines)), Tone.FAINT)


def _in_a_row(*parts: str) -> str:
    return " · ".join(filter(None, parts))
