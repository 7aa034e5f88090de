"""The home menu, and the wait on the way to a table."""

import time
from collections.abc import Callable
from functools import partial

from p2pliar.bots import LEVELS
from p2pliar.client.state import Alert, Nearby, PastMatch, Setup
from p2pliar.games import GAME_NAMES, all_specs, spec_of
from p2pliar.games.options import find_game
from ui.present.corroboration import minority_warning
from ui.present.table.alerts import busy_text, obstacle_text
from ui.present.table.confirmations import Confirmation, putting_away, renewing_key
from ui.terminal.menu import Choice, Menu, choice, confirming
from ui.terminal.pages import rules_page
from ui.terminal.screen import Screen, TypedCommand
from ui.terminal.text import TextLine, Tone, heading

_MOST_PAST_MATCHES = 10


def game_menu(start: Callable[[str], None]) -> Menu:
    specs = all_specs()
    return Menu(
        "Which game?",
        tuple(choice(f"{spec.title}: {spec.blurb}", partial(start, spec.name), spec.name) for spec in specs),
    )


class HomeScreen(Screen):
    _listed: list[TextLine] | None = None
    _key_in_use = False

    def tell(self, alert: Alert) -> None:
        if alert.about == "key-in-use":
            self._key_in_use = True
        else:
            super().tell(alert)

    def catch_up(self) -> None:
        if self._listed is None:
            self.client.browse()
            self.display.show(heading("p2pliar"))
            self.display.say("Type a number and press Enter. ? lists the commands.", Tone.FAINT)
        menu = self._menu()
        if menu.lines() != self._listed and len(self.menus) <= 1:
            self._listed = menu.lines()
            self.offer(menu)
        if self._key_in_use:
            self._key_in_use = False
            self.follow(self._asking_first(renewing_key(), self.client.renew_key))

    def status(self) -> str:
        return busy_text(self.state.busy)

    def own_commands(self) -> list[TypedCommand]:
        return [
            TypedCommand("join WHERE", "a table's name, an invite or an address", self.client.join),
            TypedCommand(
                "watch WHERE", "the same, as a spectator", partial(self.client.join, role="spectator")
            ),
            TypedCommand(
                "witness WHERE", "the same, as a witness", partial(self.client.join, role="witness")
            ),
            TypedCommand(
                "name NAME", "change your name", lambda name: self.client.change_settings(name=name)
            ),
            TypedCommand("rules [GAME]", "how to play", self._rules),
        ]

    def _menu(self) -> Menu:
        """What comes and goes is listed last, so that the other numbers stay put."""
        settings = self.state.settings
        levels = tuple(choice(level, partial(self._set_level, level), level) for level in LEVELS)
        where = Menu("Paste an invite, or type a name or an address.", read=self._joining)
        choices = [
            choice("Play against bots", game_menu(partial(self._start, self.client.play_bots)), "bots"),
            choice("Open a table", game_menu(partial(self._start, self.client.host)), "host", "open"),
            choice("Join by invite or address", where, "join"),
            choice(
                f"Choose the bots' level (now {settings.bot_level})", Menu("Which level?", levels), "level"
            ),
            choice("Past matches", self._past, "past"),
        ]
        if unfinished := self.state.resumable:
            choices.append(choice(f"Resume {_match_words(unfinished)}", self.client.resume, "resume"))
            put_away = self._asking_first(putting_away(), partial(self.client.give_up, unfinished.record))
            choices.append(choice("Give that match up", put_away))
        return Menu(
            f"What would you like to do, {settings.name}?", (*choices, *map(self._nearby, self.state.nearby))
        )

    def _asking_first(self, asked: Confirmation, act: Callable[[], None]) -> Menu:
        def agreed() -> None:
            self.menus.pop()
            act()

        return confirming(asked, agreed, self.back)

    def _nearby(self, table: Nearby) -> Choice:
        now = obstacle_text(table) or (
            "playing" if table.playing else f"{table.taken} of {table.seats} seats taken"
        )
        return choice(f"Join {table.label} ({_title(table.game)}, {now})", self._joining(table.invite))

    def _joining(self, where: str) -> Callable[[], None]:
        return partial(self.client.join, where)

    def _start(self, start: Callable[[Setup], None], game: str) -> None:
        start(Setup(game))

    def _set_level(self, level: str) -> None:
        self.client.change_settings(bot_level=level)
        self.menus.pop()
        if level == self.state.settings.bot_level:
            self.ask_again()

    def _rules(self, game: str) -> None:
        if game:
            self.display.show(rules_page(find_game(game)))
        else:
            self.menus = self.menus[:1]
            self.follow(game_menu(self._rules_then_back))

    def _rules_then_back(self, game: str) -> None:
        self._rules(game)
        self.back()

    def _past(self) -> None:
        self.display.show(heading("Past matches"))
        for past in self.state.past[:_MOST_PAST_MATCHES]:
            day = time.strftime("%Y-%m-%d %H:%M", time.localtime(past.played_at))
            won = "".join(f", won by {name}" for seat, name in enumerate(past.names) if seat in past.winners)
            self.display.say(f"{day}  {_match_words(past)}{won}: {past.verdict or 'being checked'}")
            if past.rests_on_minority:
                self.display.say(f"  {minority_warning()}")
            self.display.say(f"  {past.record}", Tone.FAINT)
        if not self.state.past:
            self.display.say("None yet.")
        self.ask_again()


class Connecting(Screen):
    _said = ""

    def catch_up(self) -> None:
        if self.state.busy and self.state.busy != self._said:
            self._said = self.state.busy
            self.display.say(busy_text(self.state.busy))

    def own_commands(self) -> list[TypedCommand]:
        return [TypedCommand("leave", "stop trying", lambda _: self.client.leave())]

    def status(self) -> str:
        return "Connecting; type leave to stop"


def _title(game: str) -> str:
    return spec_of(game).title if game in GAME_NAMES else game


def _match_words(past: PastMatch) -> str:
    return f"{_title(past.game)} with {', '.join(past.names)}"
