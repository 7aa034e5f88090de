"""Everything on the client's loop: the home screen, the stay at a table, and the snapshot of both."""

import asyncio
import threading
from collections.abc import Awaitable, Callable, Collection, Mapping
from contextlib import AsyncExitStack, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from crypto.signing import fingerprint
from net.discovery import Browser, NearbyTable
from net.errors import NetError
from p2pliar.bots import LEVELS
from p2pliar.client import library
from p2pliar.client.arrival import Arrival
from p2pliar.client.config import Config
from p2pliar.client.faults import as_user_error
from p2pliar.client.lobby.plan import known_level
from p2pliar.client.names import checked_name, login_name
from p2pliar.client.nearby import nearby_view, user_error
from p2pliar.client.replays import load_replay
from p2pliar.client.session import Session
from p2pliar.client.state import Notice, PastMatch, ReplayState, Screen, State
from p2pliar.client.table_view import TablePainter
from p2pliar.plain_text import harmless
from p2pliar.protocol.charter import MAX_NAME
from p2pliar.storage.documents import StorageError
from p2pliar.storage.folder import DataFolder
from p2pliar.storage.identity import key_of
from p2pliar.storage.settings import Settings, load_settings, save_settings

KEPT_NOTICES = 50


class Hub:
    def __init__(
        self, config: Config, loop: asyncio.AbstractEventLoop, publish: Callable[[State], None]
    ) -> None:
        """Made on the caller's thread, so that an unusable data folder is an exception there."""
        given = {} if config.name is None else {"name": checked_name(config.name, "player")}
        self.config = config
        self.folder = DataFolder(config.data_dir)
        self.session: Session | None = None
        self._loop = loop
        self._publish = publish
        self._due = False
        self._home = State(fingerprint=fingerprint(key_of(self.folder).public))
        self._painter: TablePainter | None = None
        self._stay: asyncio.Task[None] | None = None
        self._stays: set[asyncio.Task[None]] = set()
        self._browser: Browser | None = None
        self._browsing: asyncio.Task[None] | None = None
        self._listing: object = None
        self._wants_past = False
        self._saving = True
        self.settings = Settings()
        try:
            self.settings = load_settings(self.folder)
        except StorageError as error:
            self._saving = False
            self.notice(str(error))
        name = harmless(self.settings.name).strip()[:MAX_NAME] or login_name()
        level = self.settings.bot_level if self.settings.bot_level in LEVELS else Settings.bot_level
        self.settings = replace(self.settings, name=name, bot_level=level)
        self.change_settings(given)

    def snapshot(self) -> State:
        home, session = replace(self._home, settings=self.settings), self.session
        table, lobby = self._painter.paint() if self._painter else (None, None)
        if session is None or table is None or not session.welcomed:
            return replace(home, screen="connecting") if self._stay else home
        match = None if session.in_lobby or session.sitting is None else session.sitting.view()
        screen: Screen = "match" if match else "lobby"
        mine = next(person.fingerprint for person in table.people if person.me)
        lobby = None if match else lobby
        return replace(home, screen=screen, busy="", fingerprint=mine, table=table, lobby=lobby, match=match)

    def changed(self) -> None:
        if not self._due:
            self._due = True
            self._loop.call_soon(self._flush)

    def notice(self, sentence: str) -> None:
        self._add_notice(sentence, 0)

    def refuse(self, error: Exception) -> Notice:
        shown = user_error(error) if isinstance(error, NetError) else as_user_error(error, self.folder.root)
        return self._add_notice(str(shown), shown.exit_code)

    def lose_table(self, session: Session | None, error: Exception) -> None:
        failure = self.refuse(error)
        if session is self.session and self._stay:
            self._show(failure=failure)
            self.leave()

    def change_settings(self, changes: Mapping[str, Any]) -> None:
        changes = dict(changes)
        if "name" in changes:
            changes["name"] = checked_name(changes["name"], "player")
        if "bot_level" in changes:
            known_level(changes["bot_level"])
        self.settings = replace(self.settings, **changes)
        if self.session:
            self.session.company.change(name=self.settings.name)
            self.session.settle()
        if changes and self._saving:
            try:
                save_settings(self.folder, changes)
            except StorageError as error:
                self.notice(str(error))

    def go(self, doing: str, way: Callable[[Arrival], Awaitable[Session]]) -> None:
        self.leave()
        self._listing = None
        self._show(busy=doing, failure=None)
        self._stay = self._loop.create_task(self._stay_at_table(tuple(self._stays), way))
        self._stays.add(self._stay)
        self._stay.add_done_callback(self._left)

    def leave(self) -> None:
        if self._stay:
            self._stay.cancel()
            self._stay, self.session, self._painter = None, None, None
            self._show(busy="")

    def browse(self) -> None:
        if self.config.mdns and self._browser is None:
            self._browser = Browser(self._found, self.notice, bind=self.config.bind)
            self._browsing = self._loop.create_task(self._browser.start())
        self._wants_past = True
        self.list_past()

    def list_past(self) -> None:
        """A newer listing, or a table, ends an older one after the audit that it is in."""
        if self._stays or not self._wants_past:
            return
        listing = self._listing = object()

        def work() -> None:
            for past in library.past_matches(self.folder):
                if listing is not self._listing:
                    return
                self._post(self._listed, past)

        self._in_background(work)

    def load_replay(self, record: str) -> None:
        self._show(busy="Checking the record and opening every hand.")
        self._in_background(lambda: self._post(self.show_replay, load_replay(record)))

    def show_replay(self, replay: ReplayState | None) -> None:
        self._show(replay=replay, busy="")

    def export(self, record: str, folder: Path | None) -> None:
        self.notice(f"The record is saved as {library.export(Path(record), folder)}.")

    def give_up(self, record: str) -> None:
        library.give_up(self.folder, Path(record))
        self.list_past()

    async def close(self) -> None:
        self._listing, self._wants_past = None, False
        self.leave()
        if self._browsing:
            self._browsing.cancel()
        await asyncio.gather(*filter(None, (*self._stays, self._browsing)), return_exceptions=True)
        if self._browser:
            await self._browser.close()
        self._home = replace(self._home, screen="closed")
        self._flush()

    async def _stay_at_table(
        self, earlier: Collection[asyncio.Task[None]], way: Callable[[Arrival], Awaitable[Session]]
    ) -> None:
        if earlier:
            await asyncio.wait(earlier)  # The last table must give its identity back first.
        async with AsyncExitStack() as stack:
            self.session = await way(Arrival(self, stack, lambda doing: self._show(busy=doing)))
            self._painter = TablePainter(self.session)
            self.session.settle()
            await asyncio.Event().wait()

    def _left(self, stay: asyncio.Task[None]) -> None:
        self._stays.remove(stay)
        if not stay.cancelled() and isinstance(error := stay.exception(), Exception):
            if stay is self._stay:
                self.lose_table(self.session, error)
            else:
                self.refuse(error)
        self.list_past()

    def _found(self, tables: list[NearbyTable]) -> None:
        self._show(nearby=nearby_view(tables))

    def _listed(self, past: tuple[PastMatch, ...]) -> None:
        self._show(past=past, resumable=next((match for match in past if match.resumable), None))

    def _in_background(self, work: Callable[[], None]) -> None:
        def guarded() -> None:
            try:
                work()
            except Exception as error:
                self._post(self._failed_in_background, error)

        threading.Thread(target=guarded, name="records", daemon=True).start()

    def _failed_in_background(self, error: Exception) -> None:
        self.refuse(error)
        if self._stay is None:
            self._show(busy="")

    def _post(self, call: Callable[..., None], *arguments: object) -> None:
        with suppress(RuntimeError):  # The client has closed.
            self._loop.call_soon_threadsafe(call, *arguments)

    def _add_notice(self, sentence: str, exit_code: int) -> Notice:
        notices = self._home.notices
        notice = Notice(notices[-1].number + 1 if notices else 1, harmless(sentence), exit_code)
        self._show(notices=(*notices, notice)[-KEPT_NOTICES:])
        return notice

    def _show(self, **changes: Any) -> None:
        self._home = replace(self._home, **changes)
        self.changed()

    def _flush(self) -> None:
        self._due = False
        self._publish(self.snapshot())
