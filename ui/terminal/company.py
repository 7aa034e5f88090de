"""The commands of anyone at a table, in the lobby or in a match."""

from abc import ABC

from p2pliar.client.state import Person, TableState
from p2pliar.errors import UserError
from p2pliar.games.base import GameSpec
from p2pliar.games.spelling import quoted
from p2pliar.games.values import Options
from ui.present.language import _, one_of
from ui.present.table.sidelines import REACTIONS
from ui.terminal.arguments import switched_on
from ui.terminal.pages import options_page, people_page, rules_page
from ui.terminal.phones import phones_page
from ui.terminal.screen import Screen, TypedCommand


class TableScreen(Screen, ABC):
    @property
    def table(self) -> TableState:
        assert self.state.table is not None
        return self.state.table

    def table_commands(self, spec: GameSpec, options: Options) -> list[TypedCommand]:
        show = self.display.show
        commands = [
            TypedCommand("rules", _("how to play; F1 too"), lambda _: show(rules_page(spec))),
            TypedCommand(
                "options", _("the options, and what they mean"), lambda _: show(options_page(spec, options))
            ),
        ]
        if self.table.invite:
            commands += [
                TypedCommand("say TEXT", _("say something in the chat"), self.client.say),
                TypedCommand(f"react {'|'.join(REACTIONS)}", _("send a reaction"), self._react),
                TypedCommand("nudge", _("ring whoever keeps the table waiting"), lambda _text: self._nudge()),
                TypedCommand(
                    "who", _("who is here, with their keys"), lambda _: show(people_page(self.table))
                ),
                TypedCommand("mute NAME", _("hide somebody's chat"), lambda name: self._mute(name, True)),
                TypedCommand("unmute NAME", _("show their chat again"), lambda name: self._mute(name, False)),
                TypedCommand("invite", _("print the invite"), lambda _: self.display.say(self.table.invite)),
                TypedCommand("phones [on|off]", _("show the code that phones scan"), self._phones),
            ]
        return [
            *commands,
            TypedCommand("bell on|off", _("ring when your turn comes after a wait"), self._bell),
        ]

    def person_named(self, name: str) -> Person:
        """By name, by the start of one, or by number in the `who` list."""
        people = (*self.table.people, *self.table.banned)
        for found in (
            [each for each in people if each.name.casefold() == name.casefold()],
            [each for number, each in enumerate(people, start=1) if str(number) == name],
            [each for each in people if each.name.casefold().startswith(name.casefold())],
        ):
            if len(found) == 1:
                return found[0]
        # Translators: who is a command, and stays English.
        raise UserError(
            _("No one person here is called {name}. Type who, and use their number.").format(
                name=quoted(name)
            )
        )

    def _nudge(self) -> None:
        self.client.nudge()
        self.display.say(_("Whoever keeps the table waiting has been nudged."))

    def _react(self, word: str) -> None:
        reaction = next((each for each in REACTIONS if each == word.lower()), None)
        if reaction is None:
            raise UserError(_("A reaction is one of {reactions}.").format(reactions=one_of(list(REACTIONS))))
        self.client.react(reaction)

    def _mute(self, name: str, muted: bool) -> None:
        person = self.person_named(name)
        self.client.mute(person.id, muted)
        said = _("{name} is muted.") if muted else _("{name} is no longer muted.")
        self.display.say(said.format(name=person.name))

    def _phones(self, switch: str) -> None:
        if switch:
            self.client.welcome_phones(switched_on(switch))
        else:
            self.display.show(phones_page(self.table))

    def _bell(self, switch: str) -> None:
        ringing = switched_on(switch)
        self.client.change_settings(muted=not ringing)
        self.display.say(_("The bell is on.") if ringing else _("The bell is off."))
