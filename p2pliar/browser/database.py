"""The browser's IndexedDB."""

import asyncio
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import js
from pyodide.ffi import JsException, create_proxy, to_js

from p2pliar.browser.shelf import NameTaken, Write

_DATABASE, _STORE = "p2pliar", "shelf"
_PATIENCE = 20.0


class IndexedDatabase:
    def __init__(self) -> None:
        self._database: Any = None

    async def read(self) -> dict[str, bytes]:
        with _as_os_error():
            store = (await self._open()).transaction(_STORE).objectStore(_STORE)
            names, values = store.getAllKeys(), store.getAll()
            await _outcome(store.transaction, "complete", "abort")
            return {name: value.to_bytes() for name, value in zip(names.result, values.result, strict=True)}

    async def write(self, writes: Sequence[Write], durable: bool) -> None:
        with _as_os_error():
            durability = "strict" if durable else "relaxed"
            transaction = self._database.transaction(_STORE, "readwrite", durability=durability)
            store = transaction.objectStore(_STORE)
            for write in writes:
                if write.how == "delete":
                    store.delete(write.name)
                else:
                    getattr(store, write.how)(to_js(write.value), write.name)
            await _outcome(transaction, "complete", "abort")

    async def _open(self) -> Any:
        request = js.indexedDB.open(_DATABASE, 1)
        request.onupgradeneeded = create = create_proxy(lambda _: request.result.createObjectStore(_STORE))
        async with asyncio.timeout(_PATIENCE):
            await _outcome(request, "success", "error")
        create.destroy()
        self._database = request.result
        return self._database


async def _outcome(source: Any, success: str, failure: str) -> None:
    events: asyncio.Queue[str] = asyncio.Queue()
    listener = create_proxy(lambda event: events.put_nowait(event.type))
    for name in success, failure:
        source.addEventListener(name, listener)
    happened = await events.get()
    listener.destroy()
    if happened == failure:
        raise NameTaken if source.error and source.error.name == "ConstraintError" else OSError


@contextmanager
def _as_os_error() -> Iterator[None]:
    try:
        yield
    except JsException as error:
        raise OSError from error
