"""A browser's WebSocket as a connection like any other."""

import asyncio
from typing import Any

from js import WebSocket
from pyodide.ffi import JsException, create_proxy, to_js

from net.limits import MAX_WEBSOCKET_MESSAGE
from net.stream import Connection, connection_over


async def open_websocket(url: str) -> Connection:
    """Raises `OSError`. A browser never says why a connection failed."""
    try:
        socket = _Socket(WebSocket.new(url))
    except JsException as error:
        raise ConnectionError from error
    try:
        if not await socket.opened:
            raise ConnectionError
    except BaseException:
        socket.abort()
        raise
    return socket.connection


class _Socket(asyncio.Transport):
    def __init__(self, websocket: Any) -> None:
        super().__init__()
        self.opened: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        self._websocket = websocket
        self._closing = False
        self._listener = create_proxy(self._hear)
        self.connection, self._receiver = connection_over(self)
        websocket.binaryType = "arraybuffer"
        websocket.onopen = websocket.onmessage = websocket.onclose = self._listener

    def write(self, data: Any) -> None:
        for start in range(0, len(data), MAX_WEBSOCKET_MESSAGE):
            self._websocket.send(to_js(data[start : start + MAX_WEBSOCKET_MESSAGE]))

    def write_eof(self) -> None:
        self.close()

    def close(self) -> None:
        """The browser still sends what it holds."""
        if not self._closing:
            self._closing, websocket = True, self._websocket
            websocket.onopen = websocket.onmessage = websocket.onclose = None
            websocket.close()
            asyncio.get_running_loop().call_soon(self._closed)

    def abort(self) -> None:
        self.close()

    def is_closing(self) -> bool:
        return self._closing

    def get_write_buffer_size(self) -> int:
        return int(self._websocket.bufferedAmount)

    def set_write_buffer_limits(self, high: int | None = None, low: int | None = None) -> None:
        """A browser has none. A link ends by itself when too much is unsent."""

    def pause_reading(self) -> None:
        """A browser cannot."""

    def resume_reading(self) -> None:
        pass

    def _hear(self, event: Any) -> None:
        if event.type == "message" and not isinstance(event.data, str):
            self._receiver.data_received(event.data.to_bytes())
        elif event.type != "open":
            self.close()
        if not self.opened.done():
            self.opened.set_result(not self._closing)

    def _closed(self) -> None:
        self._listener.destroy()
        self._receiver.connection_lost(None)
