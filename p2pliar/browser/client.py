"""A client in a browser. It has one table: the one that its page came from."""

import asyncio
from dataclasses import replace
from functools import partial
from typing import Any

from p2pliar.browser.station import PageStation
from p2pliar.browser.store import BrowserStore
from p2pliar.browser.transport import BrowserTransport, another_table_answers
from p2pliar.browser.worker import LoopWorker
from p2pliar.client.client import Client
from p2pliar.client.ports import Ports
from p2pliar.client.state import Busy
from p2pliar.table.setup import DEFAULT_DROP_AFTER, Role


class BrowserClient(Client):
    def __init__(self, store: BrowserStore, station: PageStation) -> None:
        self.store = store
        self._station = station
        self._knocking: asyncio.Task[None] | None = None
        worker = LoopWorker()
        super().__init__(
            Ports(store, worker, partial(BrowserTransport, station, store)), None, DEFAULT_DROP_AFTER
        )
        store.shelf.on_failure = self._stop_for
        worker.loop.set_exception_handler(self._on_fault)

    def take_seat(self, role: Role) -> None:
        """Goes back to an unfinished match, unless another table has opened at this address since."""

        async def take_seat() -> None:
            store, match = self.store, self.store.unfinished
            if match and not await another_table_answers(self._station, store.key, store.book_of(match)):
                self.resume()
            else:
                self.join(None, role)
            self._do(lambda: self._show_busy(""))

        if self._knocking is None or self._knocking.done():
            self._do(lambda: self._show_busy("reaching"))
            self._knocking = asyncio.create_task(take_seat())

    def leave(self) -> None:
        if self._knocking and self._knocking.cancel():
            self._do(lambda: self._show_busy(""))
        super().leave()

    def give_up(self) -> None:
        self.leave()
        self._do(self.store.give_up)

    def _show_busy(self, busy: Busy) -> None:
        self._home = replace(self._home, busy=busy)

    def _stop_for(self, error: Exception) -> None:
        for runner in (*self._tables, *self._leaving):
            runner.abort(error)
        self._changed()

    def _on_fault(self, _: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
        error = context.get("exception")
        if isinstance(error, Exception) and not isinstance(error, OSError):
            self._stop_for(error)
