"""What home, lobby and match share: a menu on offer, and commands that work at any time."""

import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass

from languages import _, sentences
from p2pliar.client.state import Alert, State
from p2pliar.desktop.client import DesktopClient
from p2pliar.errors import UserError
from p2pliar.games.spelling import did_you_mean, quoted
from p2pliar.games.values import Move
from ui.present.guide.staged_match import StagedMatch
from ui.present.table.alerts import alert_text
from ui.terminal.display import Display
from ui.terminal.keyboard import Typed
from ui.terminal.menu import Menu, Outcome
from ui.terminal.text import TextLine, Tone, heading

_KEYS = {"?": "help", "h": "help", "r": "rules", "t": "table", "n": "notebook", "o": "odds", "q": "quit"}
_SYNONYMS = {"exit": "quit", "chat": "say", "start": "ready", "look": "table"}


class Quit(Exception):
    """The player is done."""


@dataclass(frozen=True)
class TypedCommand:
    usage: str
    """Its name, then what follows in capitals, or in brackets if it may be left out."""
    meaning: str
    run: Callable[[str], None]

    @property
    def name(self) -> str:
        return self.usage.partition(" ")[0]


class Screen(ABC):
    def __init__(self, client: DesktopClient, display: Display, state: State) -> None:
        self.client = client
        self.display = display
        self.state = state
        self.menus: list[Menu] = []
        """The menu on offer, after those that led to it."""
        self.guide: StagedMatch | None = None
        """Set it, and a staged match takes this screen's place."""
        self._offered_at = 0.0

    @abstractmethod
    def catch_up(self) -> None:
        """Prints what is new in `state`."""

    def tell(self, alert: Alert) -> None:
        self.display.say(alert_text(alert), Tone.BAD if alert.exit_code else Tone.WARNING)

    def own_commands(self) -> list[TypedCommand]:
        return []

    def status(self) -> str:
        """A few words to stand before the cursor."""
        return ""

    def play(self, move: Move) -> None:
        raise UserError(_("There is no move to make now."))

    def quit(self) -> None:
        raise Quit

    @property
    def needs_answer(self) -> bool:
        """Whether nothing will happen until a line is typed. Piped input is read only then."""
        return bool(self.menus)

    def offer(self, menu: Menu, *, in_brief: bool = False) -> None:
        self.menus = [menu]
        self._offered_at = time.monotonic()
        if in_brief:
            first = menu.choices[0].line.text
            said = _("{question} 1) {choice}, or Enter for more").format(question=menu.question, choice=first)
            self.display.show([TextLine(), TextLine(said, Tone.QUESTION)])
        else:
            self.ask_again()

    def ask_again(self) -> None:
        if self.menus:
            self.display.show([TextLine(), *self.menus[-1].lines()])

    def back(self) -> None:
        self.menus = self.menus[:-1]
        self.ask_again()

    def follow(self, outcome: Outcome) -> None:
        if isinstance(outcome, Menu):
            self.menus.append(outcome)
            self.ask_again()
        elif isinstance(outcome, Move):
            self.play(outcome)
        else:
            outcome()

    def take(self, typed: Typed) -> None:
        try:
            self._take(typed)
        except UserError as error:
            self.display.say(str(error), Tone.BAD)
            if self.menus:
                self.display.say(self.menus[-1].question, Tone.QUESTION)

    def _take(self, typed: Typed) -> None:
        menu = self.menus[-1] if self.menus else None
        word, _space, rest = typed.text.removeprefix("/").partition(" ")
        name = (_SYNONYMS if rest else _SYNONYMS | _KEYS).get(word.lower(), word.lower())
        commands = {command.name: command for command in self._commands()}
        outcome = menu.pick(typed.text) if menu else None
        if not typed.text:
            return self.ask_again()
        if outcome is None and name == "back" and len(self.menus) > 1:
            return self.back()
        if outcome is None and name in commands:
            return self._run(commands[name], rest.strip())
        if outcome is None and menu and menu.read:
            outcome = menu.read(typed.text)
        if outcome is None:
            hint = did_you_mean(word, commands) if len(word) > 2 else ""
            if menu:
                raise UserError(sentences(str(menu.refusal(typed.text)), hint))
            unknown = _("Nothing is asked of you now, and {word} is no command.").format(word=quoted(word))
            raise UserError(sentences(unknown, hint, _("? lists them.")))
        if typed.begun < self._offered_at:
            raise UserError(_("You began typing before this question was asked. Please choose again."))
        return self.follow(outcome)

    def _run(self, command: TypedCommand, rest: str) -> None:
        wanted = command.usage.partition(" ")[2]
        if bool(rest) != bool(wanted) and not wanted.startswith("["):
            raise UserError(_("Type it as: {usage}").format(usage=command.usage))
        command.run(rest)

    def _commands(self) -> list[TypedCommand]:
        return [
            *self.own_commands(),
            TypedCommand("help", _("this list"), lambda _: self._help()),
            TypedCommand("quit", _("close p2pliar"), lambda _: self.quit()),
        ]

    def _help(self) -> None:
        keys = {name: key for key, name in reversed(_KEYS.items())}
        rows = [
            (f"{each.usage}, {keys[each.name]}" if each.name in keys else each.usage, each.meaning)
            for each in self._commands()
        ]
        width = max(len(usage) for usage, _meaning in rows) + 2
        self.display.show(heading(_("Commands")))
        self.display.show(TextLine(f"  {usage:{width}}{meaning}", hang=width + 2) for usage, meaning in rows)
        # Translators: Enter is the key. back is a command, and stays English.
        self.display.say(
            _("Enter alone repeats the question, and back returns to the one before."), Tone.FAINT
        )
