"""A client on a desktop, with what its home screen needs: tables, past matches, standings and replays."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from crypto.signing import fingerprint
from net.discovery import Browser
from p2pliar.client.client import Client
from p2pliar.client.ports import LinkListener, Ports
from p2pliar.client.season import Season, SeasonFilter, SeasonView
from p2pliar.client.state import Alert, PastMatch, ReplayState
from p2pliar.desktop import library
from p2pliar.desktop.config import Config
from p2pliar.desktop.hosts import RecentHosts
from p2pliar.desktop.nearby import nearby_view
from p2pliar.desktop.replays import load_replay
from p2pliar.desktop.store import FolderStore
from p2pliar.desktop.transport import DesktopTransport
from p2pliar.desktop.worker import ThreadWorker
from p2pliar.errors import UserError
from p2pliar.storage.folder import DataFolder
from p2pliar.storage.identity import renew_key

if TYPE_CHECKING:
    from p2pliar.desktop.season import HomeSeason

_CLOSE_PATIENCE = 20.0


class DesktopClient(Client):
    def __init__(self, config: Config) -> None:
        self.config = config
        self._folder = DataFolder(config.data_dir)
        if config.new_key:
            renew_key(self._folder)
        self._worker = ThreadWorker()
        self._browser: Browser | None = None
        self._tasks: list[asyncio.Task[None]] = []
        self._browsing = False
        self._listing: object = None
        self._hosts = RecentHosts(self._folder, config.bind, self._show)
        self._season: HomeSeason | None = None
        try:
            ports = Ports(FolderStore(self._folder), self._worker, self._new_transport)
            super().__init__(
                ports, config.name, config.drop_after, config.unattended, config.autoplay, config.phones
            )
        except BaseException:
            self._worker.loop.close()
            raise
        self._stop_watching = self.subscribe(self._stop_once_closed)
        self.subscribe(self._follow_table)
        self._worker.loop.set_exception_handler(self._on_fault)
        self._worker.thread.start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Waits until it is closed."""
        super().close()
        self._worker.thread.join(_CLOSE_PATIENCE)

    def browse(self) -> None:
        def browse() -> None:
            if self.config.mdns and self._browser is None:
                self._browser = Browser(
                    lambda found: self._show(nearby=nearby_view(found)),
                    self._alerts.remark,
                    bind=self.config.bind,
                )
                self._tasks.append(asyncio.create_task(self._browser.start()))
            self._browsing = True
            self._came_home()

        self._do(browse)

    def give_up(self, record: str) -> None:
        """Leaves the match's table first, if this client is at it."""

        def leave() -> None:
            for runner in self._tables:
                if runner.record == record:
                    runner.leave()
            self._once_left(lambda: library.give_up(self._folder, record))

        self._do(leave)

    def export(self, record: str, folder: Path | None = None) -> None:
        self._do(
            lambda: self._alerts.add(Alert("exported", detail=str(library.export(Path(record), folder))))
        )

    def load_replay(self, record: str) -> None:
        def loaded(outcome: Callable[[], ReplayState]) -> None:
            self._show(busy="")
            self._do(lambda: self._show(replay=outcome()))

        self._do(lambda: self._show(busy="replaying"))
        self._worker.aside(partial(load_replay, record), loaded)

    def close_replay(self) -> None:
        self._do(lambda: self._show(replay=None))

    def show_standings(
        self,
        shared: str = "",
        chosen: SeasonFilter | None = None,
        save: tuple[str, Callable[[Season], bytes]] | None = None,
    ) -> None:
        """Of this player's own matches, or of the file or folder `shared`. See `save_standings`."""

        def show() -> None:
            from p2pliar.desktop.season import HomeSeason  # Most starts have no use for the ratings.

            if self._season:
                self._season.close()
            view = SeasonView(shared, chosen or SeasonFilter())
            self._season = HomeSeason(self._folder, self._worker, self._do, self._show, view)
            if save:
                self._season.save(*save)

        self._do(show)

    def choose_standings(self, chosen: SeasonFilter) -> None:
        self._with_season(lambda season: season.choose(chosen))

    def save_standings(self, suffix: str, make: Callable[[Season], bytes]) -> None:
        """Into Downloads. `make` runs aside."""
        self._with_season(lambda season: season.save(suffix, make))

    def keep_shared(self) -> None:
        self._with_season(lambda season: season.keep())

    def close_standings(self) -> None:
        self._with_season(lambda season: season.close())

    def ask_host(self, key: str) -> None:
        """Finds out whether the recent host with this fingerprint has a table open."""
        self._do(lambda: self._hosts.ask(key))

    def forget_host(self, key: str) -> None:
        self._do(lambda: self._hosts.forget(key))

    def renew_key(self) -> None:
        def renew() -> None:
            renew_key(self._folder)
            self._show(fingerprint=fingerprint(self._ports.store.first_key()), failure=None)
            self._alerts.add(Alert("key-renewed"))

        self._do(lambda: self._once_left(renew))

    def _with_season(self, command: Callable[["HomeSeason"], None]) -> None:
        self._do(lambda: command(self._season) if self._season else None)

    def _follow_table(self) -> None:
        """Audits for the standings give way to a table, and to closing."""
        if self._season and self.state.screen != "home":
            self._season.close()
        if self.state.table and self._tables:
            info = list(self._tables)[-1].info
            with suppress(UserError):  # The home screen says what is wrong with the file.
                self._hosts.note(info.table, self.state.table, info.book)

    def _once_left(self, change: Callable[[], object]) -> None:
        """A table holds its key and its files until it has been left."""

        def run() -> None:
            try:
                change()
            except Exception as error:
                self._alerts.refuse(self._ports.store.explain(error))
            self._came_home()

        self._after_leaving.append(run)

    def _new_transport(self, listener: LinkListener) -> DesktopTransport:
        """A table beside another cannot have the same port."""
        return DesktopTransport(
            replace(self.config, port=0) if len(self._tables) > 1 else self.config, listener
        )

    def _came_home(self) -> None:
        """A newer listing, or a table, ends an older one after the audit that it is in."""
        listing = self._listing = object()

        def list_past() -> None:
            for past in library.past_matches(self._folder):
                if listing is not self._listing or self._tables or self._closing:
                    return
                self._do(partial(self._listed, past))

        if self._browsing and not (self._tables or self._leaving):
            self._worker.aside(list_past, self._do)
            with self._alerts.going_on_regardless():
                self._hosts.load()

    def _listed(self, past: tuple[PastMatch, ...]) -> None:
        self._show(past=past, resumable=next((match for match in past if match.resumable), None))

    def _show(self, **changes: Any) -> None:
        self._home = replace(self._home, **changes)
        self._changed()

    def _stop_once_closed(self) -> None:
        async def stop(starting: list[asyncio.Task[None]]) -> None:
            await asyncio.gather(*starting, return_exceptions=True)
            await asyncio.gather(*[self._browser.close()] if self._browser else [], return_exceptions=True)
            self._worker.loop.stop()

        if self.state.screen == "closed":
            self._stop_watching()
            for task in self._tasks:
                task.cancel()
            self._tasks = [asyncio.create_task(stop([*self._tasks, *self._hosts.stop()]))]

    def _on_fault(self, _: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
        """After a fault of its own the client leaves its tables, and so the matches stay resumable."""
        error = context.get("exception")
        if isinstance(error, Exception) and not isinstance(error, OSError):
            for runner in (*self._tables, *self._leaving):
                runner.abort(error)
            if not self._tables:
                self._alerts.refuse(self._ports.store.explain(error))
