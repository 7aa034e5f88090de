"""The home menu, and the wait on the way to a table."""

import time
from collections.abc import Callable
from functools import cached_property, partial

from p2pliar.bots import LEVELS
from p2pliar.client.season import RecentHost
from p2pliar.client.state import Alert, Nearby, PastMatch, Setup
from p2pliar.errors import UserError
from p2pliar.games import GAME_NAMES, all_specs, spec_of
from p2pliar.games.options import find_game
from ui.present.corroboration import minority_warning
from ui.present.guide.staged_match import StagedMatch
from ui.present.hosts import host_status, table_status
from ui.present.language import _, all_of, series
from ui.present.reasons import verdict_word
from ui.present.standings import progress_text
from ui.present.table.alerts import busy_text, obstacle_text
from ui.present.table.confirmations import Confirmation, putting_away, renewing_key
from ui.present.table.rules import level_label
from ui.terminal.home_standings import StandingsCommands
from ui.terminal.menu import Choice, Menu, choice, confirming
from ui.terminal.pages import rules_page
from ui.terminal.screen import Screen, TypedCommand
from ui.terminal.text import TextLine, Tone, heading

_MOST_PAST_MATCHES = 10


def game_menu(start: Callable[[str], None]) -> Menu:
    specs = all_specs()
    return Menu(
        _("Which game?"),
        tuple(
            choice(f"{_(spec.title)}: {_(spec.blurb)}", partial(start, spec.name), spec.name)
            for spec in specs
        ),
    )


class HomeScreen(Screen):
    _listed: list[TextLine] | None = None
    _key_in_use = False

    @cached_property
    def _standings(self) -> StandingsCommands:
        return StandingsCommands(self)

    def tell(self, alert: Alert) -> None:
        if alert.exit_code:
            self._standings.awaited = None
        if alert.about == "key-in-use":
            self._key_in_use = True
        else:
            super().tell(alert)

    def catch_up(self) -> None:
        if self._listed is None:
            self.client.browse()
            self.display.show(heading("p2pliar"))
            self.display.say(_("Type a number and press Enter. ? lists the commands."), Tone.FAINT)
        self._standings.catch_up()
        menu = self._menu()
        if menu.lines() != self._listed and len(self.menus) <= 1:
            self._listed = menu.lines()
            self.offer(menu)
        if self._key_in_use:
            self._key_in_use = False
            self.follow(self._asking_first(renewing_key(), self.client.renew_key))

    def status(self) -> str:
        view = self.state.season
        return progress_text(*view.progress) if view and not view.season else busy_text(self.state.busy)

    @property
    def needs_answer(self) -> bool:
        return super().needs_answer and not self._standings.awaited

    def own_commands(self) -> list[TypedCommand]:
        return [
            TypedCommand("join WHERE", _("a table's name, an invite or an address"), self.client.join),
            TypedCommand(
                "watch WHERE", _("the same, as a spectator"), partial(self.client.join, role="spectator")
            ),
            TypedCommand(
                "witness WHERE", _("the same, as a witness"), partial(self.client.join, role="witness")
            ),
            TypedCommand(
                "name NAME", _("change your name"), lambda name: self.client.change_settings(name=name)
            ),
            *self._standings.commands(),
            TypedCommand("forget NAME", _("take a recent host off the list"), self._forget),
            TypedCommand("rules [GAME]", _("how to play"), self._rules),
            TypedCommand("learn GAME", _("a practice match that shows every kind of decision"), self._learn),
        ]

    def _learn(self, game: str) -> None:
        self.guide = StagedMatch(find_game(game).name, self.state.settings.name)

    def _menu(self) -> Menu:
        """What comes and goes is listed last, so that the other numbers stay put."""
        settings = self.state.settings
        levels = tuple(choice(level_label(level), partial(self._set_level, level), level) for level in LEVELS)
        where = Menu(_("Paste an invite, or type a name or an address."), read=self._joining)
        choices = [
            choice(_("Play against bots"), game_menu(partial(self._start, self.client.play_bots)), "bots"),
            choice(_("Open a table"), game_menu(partial(self._start, self.client.host)), "host", "open"),
            choice(_("Join by invite or address"), where, "join"),
            choice(
                _("Choose the bots' level (now {level})").format(level=level_label(settings.bot_level)),
                Menu(_("Which level?"), levels),
                "level",
            ),
            choice(_("Past matches"), self._past, "past"),
            choice(_("Standings"), partial(self._standings.show, "")),
        ]
        if unfinished := self.state.resumable:
            choices.append(
                choice(
                    _("Resume {match}").format(match=_match_words(unfinished)), self.client.resume, "resume"
                )
            )
            put_away = self._asking_first(putting_away(), partial(self.client.give_up, unfinished.record))
            choices.append(choice(_("Give that match up"), put_away))
        choices += [*map(self._recent_host, self.state.hosts), *map(self._nearby, self.state.nearby)]
        return Menu(_("What would you like to do, {name}?").format(name=settings.name), tuple(choices))

    def _recent_host(self, host: RecentHost) -> Choice:
        named = {"name": host.name, "status": host_status(host)}
        if host.answer == "open":
            return choice(_("Join {name} ({status})").format(**named), self._joining(host.invite))
        ask = partial(self.client.ask_host, host.fingerprint)
        return choice(_("See whether {name} has a table open ({status})").format(**named), ask)

    def _forget(self, name: str) -> None:
        host = next((each for each in self.state.hosts if each.name.casefold() == name.casefold()), None)
        if host is None:
            raise UserError(_("No recent host has that name. Type it as the menu shows it."))
        self.client.forget_host(host.fingerprint)

    def _asking_first(self, asked: Confirmation, act: Callable[[], None]) -> Menu:
        def agreed() -> None:
            self.menus.pop()
            act()

        return confirming(asked, agreed, self.back)

    def _nearby(self, table: Nearby) -> Choice:
        now = obstacle_text(table) or table_status(table)
        return choice(
            _("Join {table} ({game}, {status})").format(
                table=table.label, game=_title(table.game), status=now
            ),
            self._joining(table.invite),
        )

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
        self.display.show(heading(_("Past matches")))
        for past in self.state.past[:_MOST_PAST_MATCHES]:
            day = time.strftime("%Y-%m-%d %H:%M", time.localtime(past.played_at))
            won = all_of([past.names[seat] for seat in past.winners])
            said = _("{match}, won by {names}: {verdict}") if won else _("{match}: {verdict}")
            verdict = verdict_word(past.verdict) if past.verdict else _("being checked")
            self.display.say(f"{day}  {said.format(match=_match_words(past), names=won, verdict=verdict)}")
            if past.rests_on_minority:
                self.display.say(f"  {minority_warning()}")
            self.display.say(f"  {past.record}", Tone.FAINT)
        if not self.state.past:
            self.display.say(_("None yet."))
        self.ask_again()


class Connecting(Screen):
    _said = ""

    def catch_up(self) -> None:
        if self.state.busy and self.state.busy != self._said:
            self._said = self.state.busy
            self.display.say(busy_text(self.state.busy))

    def own_commands(self) -> list[TypedCommand]:
        return [TypedCommand("leave", _("stop trying"), lambda _: self.client.leave())]

    def status(self) -> str:
        return _("Connecting; type leave to stop")


def _title(game: str) -> str:
    return _(spec_of(game).title) if game in GAME_NAMES else game


def _match_words(past: PastMatch) -> str:
    return _("{game} with {names}").format(game=_title(past.game), names=series(past.names))
