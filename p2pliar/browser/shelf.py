"""Named bytes in the browser's database, read once and then written strictly in order.

This is the fence. A value that is `add`ed fails if its name is taken, and nothing is written or sent after a
failure. Each piece of a record is added under its place, so two tabs can never both go on with one match.
"""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal, Protocol

from languages import _
from p2pliar.errors import UserError


@dataclass(frozen=True)
class Write:
    how: Literal["add", "put", "delete"]
    name: str
    value: bytes = b""


class NameTaken(Exception):
    pass


class Database(Protocol):
    async def read(self) -> dict[str, bytes]: ...
    async def write(self, writes: Sequence[Write], durable: bool) -> None:
        """All or none. Raises `NameTaken` or `OSError`."""


class Shelf:
    def __init__(self, database: Database, values: dict[str, bytes]) -> None:
        self.values = values
        self.failure: UserError | None = None
        self.on_failure: Callable[[UserError], None] = lambda _: None
        self._database = database
        self._queue: list[Write] = []
        self._waiting: list[Callable[[], None]] = []
        self._durable = False
        self._writer: asyncio.Task[None] | None = None

    def write(self, *writes: Write, durable: bool = False, then: Callable[[], None] | None = None) -> None:
        """`then` runs once these and all earlier writes have succeeded, and never otherwise."""
        if self.failure:
            return
        for write in writes:
            if write.how == "delete":
                self.values.pop(write.name, None)
            else:
                self.values[write.name] = write.value
        self._queue += writes
        self._waiting += [then] if then else []
        self._durable |= durable
        if self._writer is None or self._writer.done():
            self._writer = asyncio.create_task(self._write_all())

    async def settle(self) -> None:
        if self._writer:
            await self._writer
        if self.failure:
            raise self.failure

    async def _write_all(self) -> None:
        while self._queue or self._waiting:
            writes, waiting, durable = self._queue, self._waiting, self._durable
            self._queue, self._waiting, self._durable = [], [], False
            try:
                await self._database.write(writes, durable)
            except (NameTaken, OSError) as error:
                self.failure = storage_failure(error)
                self.on_failure(self.failure)
                return
            for then in waiting:
                then()


def storage_failure(error: Exception) -> UserError:
    if isinstance(error, NameTaken):
        return UserError(
            _("Your seat is open in another tab too, so this one has stopped. Close one of them.")
        )
    return UserError(
        _(
            "This browser cannot store your key and your moves, so it cannot play safely. Leave "
            "private browsing, allow site data or free some space, and try again."
        )
    )
