"""The loop: print what is new, wait for keys, and hand each typed line to the screen."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import closing

from languages import _
from p2pliar.client.state import Alert, State
from p2pliar.desktop.client import DesktopClient
from ui.present.table.alerts import alert_text
from ui.present.table.confirmations import leaving_with_a_vote
from ui.present.table.lobby import warnings
from ui.present.table.sidelines import reaction_line
from ui.terminal.display import Display, wants_colour
from ui.terminal.guide import GuideScreen
from ui.terminal.home import Connecting, HomeScreen
from ui.terminal.keyboard import Keyboard, PlainKeyboard
from ui.terminal.lobby import LobbyScreen
from ui.terminal.match import MatchScreen
from ui.terminal.screen import Quit, Screen
from ui.terminal.text import Tone
from ui.terminal.tournament import TournamentScreen

_SCREENS: dict[str, type[Screen]] = {
    "home": HomeScreen,
    "connecting": Connecting,
    "lobby": LobbyScreen,
    "tournament": TournamentScreen,
    "match": MatchScreen,
}
_TICK_SECONDS = 0.25
_AWAY_SECONDS = 15
_REPLY_SECONDS = 2


def run(client: DesktopClient) -> int:
    colour = sys.stdout.isatty() and wants_colour(os.environ)
    live = bool(sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()) and os.environ.get("TERM") != "dumb"
    with closing(_editor(colour) if live else PlainKeyboard(sys.stdin)) as keyboard:
        display = Display(sys.stdout, live=live, colour=colour, make_room=keyboard.make_room)
        unsubscribe = client.subscribe(keyboard.wake)
        try:
            return TerminalApp(client, display, keyboard).run()
        finally:
            unsubscribe()


def _editor(colour: bool) -> Keyboard:
    """Imported only here, since it is slow to load and a pipe has no use for it."""
    from prompt_toolkit.input import create_input
    from prompt_toolkit.output import create_output

    from ui.terminal.editor import Editor

    return Editor(create_input(sys.stdin), create_output(sys.stdout), colour=colour)


class TerminalApp:
    def __init__(self, client: DesktopClient, display: Display, keyboard: Keyboard) -> None:
        self._client = client
        self._display = display
        self._keyboard = keyboard
        self._has_home = client.state.screen == "home" and client.state.failure is None
        self._screen: Screen | None = None
        self._place: tuple[str, str] | None = None
        self._last_alert = -1
        self._last_chat = self._last_reaction = -1
        self._warnings: tuple[str, ...] = ()
        self._question: int | None = None
        self._unanswered: tuple[int, float] = (-1, 0.0)

    def run(self) -> int:
        while True:
            state = self._client.state
            if state.screen == "closed" or (state.screen == "home" and not self._has_home):
                return self._sent_away(state)
            screen = self._catch_up(state)
            try:
                if not self._take_line(screen):
                    self._keyboard.wait(self._display.legible(screen.status()), _TICK_SECONDS)
            except Quit:
                return 0
            except EOFError:
                if self._keyboard.attended:
                    if state.match and state.match.breaks_ties:
                        self._display.say(leaving_with_a_vote().reason, Tone.WARNING)
                    return 0
                if state.match and state.match.can_resign:
                    raise
                self._display.say(_("The input has ended."))
                return 0

    def _catch_up(self, state: State) -> Screen:
        place: tuple[str, str] = (
            state.screen,
            state.match.id if state.match and state.screen == "match" else "",
        )
        if guide := self._screen and self._screen.guide:
            place = ("guide", guide.match.id)
        if guide and place != self._place:
            self._screen, self._place = GuideScreen(self._client, self._display, state, guide), place
        elif self._screen is None or place != self._place:
            self._screen = _SCREENS[state.screen](self._client, self._display, state)
            self._place = place
        self._screen.state = state
        for alert in self._new_alerts(state):
            self._screen.tell(alert)
            if alert.about == "nudged" and not state.settings.muted:
                self._display.ring()
        self._screen.catch_up()
        self._show_table_talk(state)
        self._ring_for_a_new_question(state)
        return self._screen

    def _take_line(self, screen: Screen) -> bool:
        """Piped lines are all there at once, so each waits until the last has had its effect."""
        display = self._display
        said, since = self._unanswered
        awaiting_reply = display.lines_said == said and time.monotonic() - since < _REPLY_SECONDS
        if not self._keyboard.attended and (awaiting_reply or not screen.needs_answer):
            return False
        typed = self._keyboard.next_line()
        if typed is None:
            return False
        display.say(f"> {typed.text}", Tone.FAINT)
        said = display.lines_said
        screen.take(typed)
        self._unanswered = (said if screen.menus else -1, time.monotonic())
        return True

    def _new_alerts(self, state: State) -> Iterator[Alert]:
        for alert in state.alerts:
            if alert.number > self._last_alert and (self._has_home or alert != state.failure):
                self._last_alert = alert.number
                yield alert

    def _show_table_talk(self, state: State) -> None:
        if state.table is None:
            self._last_chat, self._last_reaction, self._warnings = -1, -1, ()
            return
        standing = warnings(state.table, state.lobby)
        for warning in standing:
            if warning not in self._warnings:
                self._display.say(warning, Tone.WARNING)
        self._warnings = standing
        for line in state.table.chat:
            if line.number > self._last_chat:
                self._last_chat = line.number
                self._display.say(
                    _("[chat] {name}: {text}").format(name=line.name, text=line.text), Tone.CHAT
                )
        for reaction in state.table.reactions:
            if reaction.number > self._last_reaction:
                self._last_reaction = reaction.number
                self._display.say(reaction_line(reaction), Tone.CHAT)

    def _ring_for_a_new_question(self, state: State) -> None:
        question = state.match.question.id if state.match and state.match.question else None
        away = time.monotonic() - self._keyboard.last_pressed > _AWAY_SECONDS
        if question not in (None, self._question) and away and not state.settings.muted:
            self._display.ring()
        self._question = question

    def _sent_away(self, state: State) -> int:
        """The command line named one table, so leaving it or losing it ends the program."""
        for alert in self._new_alerts(state):
            self._display.say(alert_text(alert), Tone.WARNING)
        if state.failure is None:
            return 0
        self._keyboard.make_room()
        print(self._display.legible(alert_text(state.failure)), file=sys.stderr)
        return state.failure.exit_code
