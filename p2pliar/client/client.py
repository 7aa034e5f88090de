"""The one object that every front end talks to: one identity, any number of tables, and one `State`."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from crypto.signing import fingerprint
from p2pliar.bots import LEVELS
from p2pliar.client.alerts import Alerts
from p2pliar.client.commands import TableCommands
from p2pliar.client.house_rules import LAST_PLAYED, HouseRules, with_rules, without_rules
from p2pliar.client.names import checked_name
from p2pliar.client.ports import Ports
from p2pliar.client.runner import TableRunner
from p2pliar.client.settings import Settings
from p2pliar.client.state import Busy, State
from p2pliar.client.table_view import TablePainter
from p2pliar.client.tournament_view import TournamentPainter
from p2pliar.plain_text import NAMELESS, harmless
from p2pliar.protocol.charter import MAX_NAME
from p2pliar.table.events import Command
from p2pliar.table.lobby.plan import known_level
from p2pliar.table.setup import Preferences, Role, Setup
from p2pliar.table.table import Table


class Client(TableCommands):
    """Commands may come from any thread and return at once. What comes of them shows in `state`.

    Going to a table leaves the one that is shown, unless the new one is to be `beside` it.
    """

    def __init__(
        self,
        ports: Ports,
        name: str | None,
        drop_after: float,
        unattended: bool = False,
        autoplay: str | None = None,
        phones: bool = True,
    ) -> None:
        """A `name` replaces the stored one. Raises `UserError` if it or the store cannot be used."""
        given = {} if name is None else {"name": checked_name(name, "player")}
        self._asked = Preferences("", drop_after, unattended, autoplay, phones=phones)
        self._ports = ports
        self._subscribers: tuple[Callable[[], None], ...] = ()
        self._publishing = True
        self._alerts = Alerts(self._changed)
        self._home = State(fingerprint=fingerprint(ports.store.first_key()))
        self._tables: dict[TableRunner, TablePainter] = {}
        """The last is the one that is shown."""
        self._leaving: list[TableRunner] = []
        self._after_leaving: list[Callable[[], None]] = []
        self._closing = False
        self._settings = Settings()
        with self._alerts.going_on_regardless():
            self._settings = ports.store.load_settings()
        names = (
            harmless(each).strip()[:MAX_NAME]
            for each in (self._settings.name, ports.store.login_name(), NAMELESS)
        )
        level = self._settings.bot_level if self._settings.bot_level in LEVELS else Settings.bot_level
        self._settings = replace(self._settings, name=next(filter(None, names)), bot_level=level)
        self._change_settings(given)
        self.state = self._snapshot()
        self._publishing = False

    def subscribe(self, notify: Callable[[], None]) -> Callable[[], None]:
        """`notify` runs on the client's thread after `state` changes. Returns the way to unsubscribe."""

        def unsubscribe() -> None:
            self._subscribers = tuple(each for each in self._subscribers if each is not notify)

        self._subscribers += (notify,)
        return unsubscribe

    def change_settings(self, **changes: Any) -> None:
        self._do(lambda: self._change_settings(changes))

    def name_rules(self, name: str) -> None:
        """Keeps the rules on offer in the lobby under this name."""
        self._do(lambda: self._keep_rules(checked_name(name, "rules")))

    def forget_rules(self, game: str, name: str) -> None:
        self._do(
            lambda: self._change_settings(
                {"house_rules": without_rules(self._settings.house_rules, game, name)}
            )
        )

    def welcome_phones(self, welcome: bool) -> None:
        def change() -> None:
            self._asked = replace(self._asked, phones=welcome)
            self._change_settings({})

        self._do(change)

    def leave_after(self, round: int) -> None:
        """At a tournament, this player withdraws once that round's match is over."""

        def change() -> None:
            self._asked = replace(self._asked, leave_after=round)
            self._change_settings({})

        self._do(change)

    def withdraw(self) -> None:
        """Leaves the tournament for good, and resigns the match in hand. `leave` keeps both resumable."""
        self._in_tournament(lambda tournament: tournament.withdraw())
        self.leave()

    def host(self, setup: Setup, *, beside: bool = False) -> None:
        self._go("opening", lambda runner: runner.host(setup), beside)

    def play_bots(self, setup: Setup, *, beside: bool = False) -> None:
        self._go("seating-bots", lambda runner: runner.host(setup, alone=True), beside)

    def join(self, where: str | None, role: Role = "player", *, beside: bool = False) -> None:
        self._go("looking", lambda runner: runner.join(where, role), beside)

    def resume(self, record: str | None = None, *, beside: bool = False) -> None:
        self._go("returning", lambda runner: runner.resume(record), beside)

    def show_table(self, index: int) -> None:
        """Brings one of `state.beside` to the front."""

        def show() -> None:
            for runner in list(self._tables)[index : index + 1]:
                self._tables[runner] = self._tables.pop(runner)

        self._do(show)

    def set_note(self, card: str, text: str) -> None:
        self._at_shown(lambda runner: runner.set_note(card, text))

    def leave(self) -> None:
        self._at_shown(TableRunner.leave)

    def close(self) -> None:
        """The screen is `closed` once the others have what they need of this peer. Matches stay resumable."""

        def close() -> None:
            self._closing = True
            for runner in self._tables:
                runner.leave()

        self._do(close)

    def _do(self, command: Callable[[], object]) -> None:
        def run() -> None:
            try:
                if not self._closing:
                    command()
            except Exception as error:
                self._alerts.refuse(self._ports.store.explain(error))
            self._sort_tables()
            self._changed()

        self._ports.worker.soon(run)

    def _at_shown(self, command: Callable[[TableRunner], None]) -> None:
        self._do(lambda: command(list(self._tables)[-1]) if self._tables else None)

    def _at_table(self, command: Callable[[Table], None]) -> None:
        self._at_shown(lambda runner: runner.hear(Command(command)) if runner.table else None)

    def _go(self, busy: Busy, way: Callable[[TableRunner], None], beside: bool) -> None:
        def go() -> None:
            if self._tables and not beside:
                list(self._tables)[-1].leave()
            runner = TableRunner(self._ports, self._preferences, self._alerts, self._changed)
            runner.busy, self._home = busy, replace(self._home, failure=None)
            self._tables[runner] = TournamentPainter(runner, self._ports.store)
            self._after_leaving.append(lambda: runner.guarded(lambda: way(runner)))

        self._do(go)

    def _sort_tables(self) -> None:
        for runner in [each for each in self._tables if each.leaving]:
            del self._tables[runner]
            self._leaving.append(runner)
            self._home = replace(self._home, failure=runner.failure or self._home.failure)
        was_leaving, self._leaving = self._leaving, [each for each in self._leaving if not each.gone]
        # A table that is being left must first give back its port and its files.
        while self._after_leaving and not self._leaving:
            self._after_leaving.pop(0)()
        if was_leaving and not (self._leaving or self._tables or self._closing):
            self._came_home()

    def _came_home(self) -> None:
        """For a client with a home screen to bring it up to date."""

    @property
    def _preferences(self) -> Preferences:
        settings = self._settings
        pause = 0 if self._asked.unattended else settings.bot_pause_ms / 1000
        return replace(self._asked, name=settings.name, bot_level=settings.bot_level, bot_pause=pause)

    def _change_settings(self, changes: Mapping[str, Any]) -> None:
        if "name" in changes:
            changes = {**changes, "name": checked_name(changes["name"], "player")}
        known_level(changes.get("bot_level", self._settings.bot_level))
        self._settings = replace(self._settings, **changes)
        for runner in self._tables:
            runner.prefer(self._preferences)
        if changes:
            with self._alerts.going_on_regardless():
                self._ports.store.save_settings(changes)

    def _keep_rules(self, name: str) -> None:
        if lobby := self.state.lobby:
            rules = HouseRules.of(name, lobby.game, lobby.options, lobby.terms, lobby.party)
            self._change_settings({"house_rules": with_rules(self._settings.house_rules, rules)})

    def _changed(self) -> None:
        if not self._publishing:
            self._publishing = True
            self._ports.worker.soon(self._publish)

    def _publish(self) -> None:
        self._publishing = False
        self._sort_tables()
        if (state := self._snapshot()) != self.state:
            led = self.state.lobby and self.state.lobby.leading and not self._asked.unattended
            if led and state.match and state.table and state.table.invite:
                self._keep_rules(LAST_PLAYED)
                self._changed()
            self.state = state
            for notify in self._subscribers:
                notify()

    def _snapshot(self) -> State:
        if self._home.settings is not self._settings or self._home.alerts is not self._alerts.kept:
            self._home = replace(self._home, settings=self._settings, alerts=self._alerts.kept)
        home = self._home
        if not self._tables:
            return replace(home, screen="closed") if self._closing and not self._leaving else home
        *beside, shown = (painter.paint(home) for painter in self._tables.values())
        return replace(shown, beside=tuple(beside)) if beside else shown
