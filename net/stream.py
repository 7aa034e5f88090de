"""One connection, and the background tasks that serve such connections."""

import asyncio
import socket
from collections.abc import Coroutine
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from languages import _
from net.address import parse_ip
from net.errors import BadBytes
from net.frames import frame
from net.hello import PREAMBLE_SIZE
from net.limits import CLOSE_TIMEOUT, MAX_HANDSHAKE_FRAME

# All that the other end can do to a connection. OSError covers a timeout, and EOFError a short read.
BROKEN = (OSError, EOFError, BadBytes)
READ_SIZE = 64 * 1024


@dataclass(eq=False)
class Connection:
    reader: asyncio.StreamReader
    writer: asyncio.StreamWriter
    # Whether the other end has begun to speak our protocol.
    spoke: bool = False
    relayed: bool = False
    in_websocket: bool = False
    _preamble: bytes = b""

    def __post_init__(self) -> None:
        name = self.writer.get_extra_info("peername") or ("", 0, 0, 0)
        zone = f"%{name[3]}" if len(name) == 4 and name[3] and "%" not in name[0] else ""
        self.host = str(parse_ip(name[0] + zone) or "")
        # asyncio does this itself only for sockets that it made.
        if tcp := self.writer.get_extra_info("socket"):
            with suppress(OSError):
                tcp.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)

    def write(self, data: bytes) -> None:
        if not self.writer.is_closing():
            self.writer.write(data)

    def write_frame(self, body: bytes) -> None:
        self.write(frame(body))

    async def read_preamble(self) -> bytes:
        """The first bytes, which say what the other end speaks. Asked again, it gives the same."""
        self._preamble = self._preamble or await self.reader.readexactly(PREAMBLE_SIZE)
        return self._preamble

    async def read_frame(self) -> bytes:
        size = int.from_bytes(await self.reader.readexactly(2))
        if size > MAX_HANDSHAKE_FRAME:
            raise BadBytes(_("it is too long for a handshake"))
        return await self.reader.readexactly(size)

    def end_writing(self) -> None:
        with suppress(OSError):
            self.writer.write_eof()

    async def linger(self) -> None:
        """Waits for the other end to close. Closing first, with bytes unread, would lose our last ones."""
        self.end_writing()
        with suppress(OSError):
            async with asyncio.timeout(CLOSE_TIMEOUT):
                while await self.reader.read(READ_SIZE):
                    pass

    def abort(self) -> None:
        self.writer.transport.abort()


def connection_over(transport: asyncio.Transport) -> tuple[Connection, asyncio.Protocol]:
    """For a transport that is not the loop's own. It must tell the protocol of all that happens."""
    reader = asyncio.StreamReader()
    protocol = asyncio.StreamReaderProtocol(reader)
    protocol.connection_made(transport)
    writer = asyncio.StreamWriter(transport, protocol, reader, asyncio.get_running_loop())
    return Connection(reader, writer), protocol


class Tasks:
    """Holds background tasks, which asyncio would otherwise let be collected, until they end."""

    def __init__(self) -> None:
        self._running: set[asyncio.Task[None]] = set()

    def start(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self._running.add(task)
        task.add_done_callback(self._running.discard)
        return task

    async def wait(self, timeout: float | None = None) -> None:
        if self._running:
            await asyncio.wait(self._running, timeout=timeout)

    async def cancel(self) -> None:
        for task in self._running:
            task.cancel()
        await self.wait()
