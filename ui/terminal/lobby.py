"""The lobby: who sits where, under what rules, and who is ready."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property, partial
from typing import Any

from languages import as_sentence
from p2pliar.client.house_rules import rules_for
from p2pliar.client.state import LobbyState, Role
from p2pliar.errors import UserError
from p2pliar.games import spec_of
from p2pliar.games.options import find_game, parse_option_flags, resolve_options, spelled_out
from p2pliar.games.spelling import OFF, quoted
from p2pliar.simulation import levels_by_seat
from ui.present.language import _, one_of, pgettext, sentences, series
from ui.present.table.entrance import invite_holds
from ui.present.table.lobby import notes, waiting_for
from ui.present.table.queue import ROTATIONS, queue_line
from ui.present.table.roles import changing_role, onlookers, other_roles, role_label, witness_offer
from ui.present.table.rules import PRESETS, estimate, level_label
from ui.present.table.terms import TermMeaning
from ui.terminal.arguments import number, switched_on
from ui.terminal.company import TableScreen
from ui.terminal.decks import DeckCommands
from ui.terminal.home import game_menu
from ui.terminal.keyboard import Typed
from ui.terminal.menu import Choice, Menu, choice, yes_words
from ui.terminal.pages import score_lines, terms_lines, with_you
from ui.terminal.screen import TypedCommand
from ui.terminal.text import TextLine, Tone, heading

_ROLE_WORDS: dict[Role, str] = {"player": "sit", "spectator": "watch", "witness": "witness"}


class LobbyScreen(TableScreen):
    _shown: tuple[object, ...] = (None, None, None)
    _offered: object = None
    _role: object = None

    @property
    def lobby(self) -> LobbyState:
        assert self.state.lobby is not None
        return self.state.lobby

    @cached_property
    def _decks(self) -> DeckCommands:
        return DeckCommands(self.client, self.display)

    def _take(self, typed: Typed) -> None:
        if not self._decks.takes(typed):
            super()._take(typed)

    @property
    def needs_answer(self) -> bool:
        return (self.lobby.seated or self.lobby.leading) and not self.lobby.ready

    def catch_up(self) -> None:
        """Prints each part again only when it has changed."""
        lobby = self.lobby
        parts = (self._head(), self._terms(), self._seats())
        for part, before in zip(parts, self._shown, strict=True):
            if part != before:
                self.display.show(part)
        self._shown = parts
        self._decks.catch_up(lobby.cards)
        if self.menus and changing_role(self.table, lobby):
            return
        role = (lobby.seated, lobby.leading, other_roles(self.table, lobby), witness_offer(self.table, lobby))
        offer = (lobby.revision, lobby.ready, role)
        if offer != self._offered:
            self.offer(self._menu(), in_brief=self._role == role)
            self._role, self._offered = role, offer

    def status(self) -> str:
        return waiting_for(self.table, self.lobby)

    def own_commands(self) -> list[TypedCommand]:
        client, lobby = self.client, self.lobby
        commands = [
            TypedCommand("table", _("show the lobby again"), lambda _: self._show_all()),
            TypedCommand("name NAME", _("change your name"), lambda name: client.change_settings(name=name)),
            TypedCommand("keep NAME", _("remember these rules under a name"), self._keep_rules),
        ]
        if lobby.leading:
            commands += [
                TypedCommand(
                    "game GAME", _("another game"), lambda name: client.set_game(find_game(name).name)
                ),
                TypedCommand("set NAME=VALUE", _("change an option, or several"), self._set_options),
                TypedCommand("seats N", _("how many seats"), lambda text: client.set_seats(number(text))),
                TypedCommand("bot [LEVEL]", _("add a bot"), lambda text: client.add_bot(self._level(text))),
                TypedCommand("fill [LEVEL]", _("bots in all free seats"), self._fill),
                TypedCommand("level SEAT LEVEL", _("change a bot's level"), self._set_level),
                TypedCommand(
                    "remove SEAT", _("free a seat"), lambda text: client.remove_seat(self._seat(text))
                ),
                TypedCommand(
                    "preset NAME", _("party, classic, or rules that you have kept"), self._set_preset
                ),
                TypedCommand("clock SECONDS", _("time for a move; 0 is none"), self._set_clock),
                self._switch("hints", "hints", TermMeaning.HINTS),
                self._switch("strict", "strict", TermMeaning.STRICT),
                self._switch("sealed", "sealed", TermMeaning.SEALED),
            ]
        if lobby.leading and self.table.invite:
            commands += [
                TypedCommand("witnesses N", TermMeaning.WITNESSES.text, self._set_witnesses),
                self._switch("quorum", "full_quorum", TermMeaning.FULL_QUORUM),
                TypedCommand(
                    "stay on|off",
                    _("the winner keeps their seat; off is everyone in turn"),
                    lambda text: client.set_rotation(switched_on(text)),
                ),
                self._about("stand", _("take somebody out of their seat or the queue"), client.stand_up),
                self._about("reseat", _("undo that"), client.seat_again),
                self._about("kick", _("send somebody away; they can join again"), client.send_away),
                self._about("ban", _("send somebody away, and keep them out"), client.ban),
                self._about("unban", _("lift a ban"), client.lift_ban),
            ]
        commands += self._decks.commands(lobby)
        leave = TypedCommand("leave", _("leave the table"), lambda _: client.leave())
        return [*commands, *self.table_commands(spec_of(lobby.game), lobby.options), leave]

    def _menu(self) -> Menu:
        client, lobby = self.client, self.lobby
        roles = other_roles(self.table, lobby)
        if not lobby.seated:
            offer = witness_offer(self.table, lobby)
            question = offer or _("You have no seat.")
            first = self._taking_up(roles.pop(-1 if offer else 0))
        elif lobby.ready:
            question = _("You are ready.")
            first = choice(
                _("Not ready after all"), partial(client.set_ready, False, lobby.revision), "unready"
            )
        else:
            question = _("Ready to play by these rules?")
            first = choice(
                pgettext("button", "Ready"),
                partial(client.set_ready, True, lobby.revision),
                "ready",
                "start",
                *yes_words(),
            )
        choices = [first]
        if lobby.leading:
            choices += [
                choice(_("Add a bot"), partial(client.add_bot, self._level(""))),
                choice(_("Fill the free seats with bots"), partial(self._fill, "")),
                choice(_("Change the game"), game_menu(self._set_game)),
            ]
        choices += map(self._taking_up, roles)
        tips = [
            # Translators: "set NAME=VALUE" is typed. This is an item of the list after "Also:".
            *[_("set NAME=VALUE changes an option")] * lobby.leading,
            # Translators: "say TEXT" is typed. This is an item of the list after "Also:".
            *[_("say TEXT chats")] * bool(self.table.invite),
            _("r shows the rules"),
            _("? lists all"),
        ]
        return Menu(question, tuple(choices), _("Also: {commands}.").format(commands=series(tips)))

    def _taking_up(self, role: Role) -> Choice:
        return choice(role_label(role), partial(self.client.set_role, role), _ROLE_WORDS[role])

    def _head(self) -> list[TextLine]:
        name = self.table.name
        lines = heading(_("{table} (private)").format(table=name) if self.table.private else name)
        if self.table.invite:
            lines += [TextLine(_("Others can join with this invite:")), TextLine(self.table.invite)]
            lines += [TextLine(held)] if (held := invite_holds(self.table)) else []
        if self.table.phones and self.table.url:
            lines += [
                # Translators: phones, after "Type", is a command and stays English.
                TextLine(_("Phones open this address. Type phones for its code:")),
                TextLine(self.table.url),
            ]
        return lines + score_lines(self.table)

    def _terms(self) -> list[TextLine]:
        spec = spec_of(self.lobby.game)
        return [
            TextLine(),
            TextLine(f"{_(spec.title)}: {_(spec.blurb)}", Tone.STRONG),
            *terms_lines(spec, self.lobby.options, self.lobby.terms),
            TextLine(estimate(self.lobby.game, len(self.lobby.seats), self.lobby.options)),
        ]

    def _seats(self) -> list[TextLine]:
        lines = [TextLine()]
        for place, seat in enumerate(self.lobby.seats, start=1):
            if seat is None:
                lines.append(TextLine("  " + _("Seat {number}: free").format(number=place), Tone.FAINT))
                continue
            ready = _("ready") if seat.ready else _("not ready")
            mark = level_label(seat.bot) if seat.bot else ready
            if not seat.bot and any(each.leads and each.id == seat.person for each in self.table.people):
                mark = series([mark, _("leads the table")])
            name = with_you(seat.name, seat.me and not seat.bot)
            said = _("Seat {number}: {name}, {status}").format(number=place, name=name, status=mark)
            lines.append(TextLine(f"  {said}", Tone.GOOD if seat.ready else Tone.PLAIN))
        if queue := queue_line(self.table):
            rotation = as_sentence(_(ROTATIONS[self.table.winner_stays][1]))
            lines.append(TextLine(f"  {sentences(queue, rotation)}"))
        if standing := onlookers(self.table):
            lines.append(TextLine(f"  {standing}"))
        return lines + [TextLine(note, Tone.FAINT) for note in notes(self.table, self.lobby)]

    def _show_all(self) -> None:
        self.display.show([*self._head(), *self._terms(), *self._seats()])
        self.ask_again()

    def _set_game(self, game: str) -> None:
        self.client.set_game(game)
        self.menus.pop()
        if game == self.lobby.game:
            self.ask_again()

    def _set_options(self, text: str) -> None:
        spec = spec_of(self.lobby.game)
        pairs = "=".join(part.strip() for part in text.split("=")).split()
        if "=" not in text:
            pairs = ["=".join(pairs)] if len(pairs) == 2 else []
        if not pairs or not all(pair.strip("=").count("=") for pair in pairs):
            # Translators: set and options are commands, and stay English.
            raise UserError(_("Type it as: set NAME=VALUE. Type options to see the names."))
        changes = spelled_out(spec, parse_option_flags(pairs))
        resolve_options(spec, {**self.lobby.options, **changes})
        self.client.set_options(changes)

    def _level(self, text: str) -> str:
        return levels_by_seat(text or self.state.settings.bot_level, 1)[0]

    def _seat(self, text: str) -> int:
        seat = number(text) - 1
        if not 0 <= seat < len(self.lobby.seats) or self.lobby.seats[seat] is None:
            raise UserError(
                # Translators: table, after "Type", is a command and stays English.
                _("Nobody sits in seat {number}. Type table to see the seats.").format(number=seat + 1)
            )
        return seat

    def _fill(self, level: str) -> None:
        if all(self.lobby.seats):
            raise UserError(_("Every seat is taken. Add more with: seats N"))
        self.client.fill_with_bots(self._level(level))

    def _set_level(self, text: str) -> None:
        seat, _space, level = text.partition(" ")
        self.client.set_bot_level(self._seat(seat), self._level(level))

    def _about(self, command: str, meaning: str, take: Callable[[str], None]) -> TypedCommand:
        return TypedCommand(f"{command} NAME", meaning, lambda name: take(self.person_named(name).id))

    def _keep_rules(self, name: str) -> None:
        self.client.name_rules(name)
        self.display.say(_("To play by them again, type: preset {name}").format(name=name), Tone.FAINT)

    def _set_preset(self, text: str) -> None:
        kept = rules_for(self.lobby.game, self.state.settings.house_rules)
        named = {name.casefold(): rules for name, rules in kept.items() if name}
        if preset := next((each for each in PRESETS if each == text.lower()), None):
            self.client.set_preset(preset)
        elif text.casefold() in named:
            self.client.set_rules(named[text.casefold()])
        else:
            names = one_of([*PRESETS, *(rules.name for rules in named.values())])
            raise UserError(
                _("There are no rules called {name}. Choose {names}.").format(name=quoted(text), names=names)
            )

    def _set_clock(self, text: str) -> None:
        seconds = 0 if text.lower() in OFF else number(text)
        self.client.set_terms(replace(self.lobby.terms, turn_clock=seconds))

    def _set_witnesses(self, text: str) -> None:
        self.client.set_terms(replace(self.lobby.terms, witnesses=number(text)))

    def _switch(self, command: str, term: str, meaning: TermMeaning) -> TypedCommand:
        def run(switch: str) -> None:
            change: dict[str, Any] = {term: switched_on(switch)}
            self.client.set_terms(replace(self.lobby.terms, **change))

        return TypedCommand(f"{command} on|off", meaning.text, run)
