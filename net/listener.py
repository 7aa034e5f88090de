"""Listening, with a bound on the connections that have not yet said who they are."""

import asyncio
import errno
import socket
from collections import Counter
from collections.abc import Awaitable, Callable, Sequence
from typing import Protocol

from languages import _
from net.address import IP
from net.errors import BadSetting
from net.limits import HANDSHAKE_TIMEOUT, MAX_PENDING
from net.sockets import keep_packets_small
from net.stream import BROKEN, Connection, Tasks

_BACKLOG = 128


class WebDoor(Protocol):
    def enter(self, stream: Connection, admit: Callable[[Connection], None]) -> None: ...
    async def close(self) -> None: ...


class Listener:
    """Runs `greet` on each connection. If that returns True, it has passed the connection on.

    One that speaks HTTP goes to the `door` instead.
    """

    def __init__(self, greet: Callable[[Connection], Awaitable[bool]], door: WebDoor | None = None) -> None:
        self._greet = greet
        self._door = door
        self._pending: dict[Connection, None] = {}
        self._tasks = Tasks()
        self._server: asyncio.Server | None = None
        self._closed = False

    async def start(self, bind: IP | None, ports: Sequence[int]) -> int:
        """Listens on the first of the ports that is to be had, and returns it."""
        listening = listening_socket(bind, ports)
        self._server = await asyncio.start_server(
            lambda reader, writer: self.admit(Connection(reader, writer)), sock=listening, backlog=_BACKLOG
        )
        return int(listening.getsockname()[1])

    def admit(self, stream: Connection) -> None:
        if self._closed:
            stream.abort()
            return
        if len(self._pending) >= MAX_PENDING:
            self._make_room()
        self._pending[stream] = None
        self._tasks.start(self._serve(stream))

    async def close(self) -> None:
        self._closed = True
        if self._server:
            self._server.close()
        for stream in self._pending:
            stream.abort()
        await self._tasks.cancel()
        if self._door:
            await self._door.close()

    def _make_room(self) -> None:
        # A newcomer is never turned away, or idle connections could keep players out. The host with the
        # most pending loses one: a silent one before one that spoke, and the oldest first.
        crowd = Counter(stream.host for stream in self._pending)
        evicted = max(self._pending, key=lambda stream: (crowd[stream.host], not stream.spoke))
        del self._pending[evicted]
        evicted.abort()

    async def _serve(self, stream: Connection) -> None:
        passed_on = False
        try:
            async with asyncio.timeout(HANDSHAKE_TIMEOUT):
                if (
                    self._door
                    and not stream.in_websocket
                    and (await stream.read_preamble()).startswith(b"GET ")
                ):
                    self._door.enter(stream, self.admit)
                    passed_on = True
                else:
                    passed_on = await self._greet(stream)
            if not passed_on:
                await stream.linger()
        except BROKEN:
            pass
        finally:
            self._pending.pop(stream, None)
            if not passed_on:
                stream.abort()


def listening_socket(bind: IP | None, ports: Sequence[int]) -> socket.socket:
    for port in ports:
        try:
            return keep_packets_small(_listen(bind, port))
        except OSError as error:
            failure = error
    if failure.errno == errno.EADDRINUSE:
        raise BadSetting(
            _("Port {port} is in use. Close the program that has it, or give another --port.").format(
                port=port
            )
        )
    if failure.errno == errno.EACCES:
        raise BadSetting(
            _("This user may not listen on port {port}. Give a --port above 1023.").format(port=port)
        )
    if bind is not None:
        raise BadSetting(
            _("{bind} is not an address of this computer. Give another --bind, or none.").format(bind=bind)
        )
    raise BadSetting(
        _("Cannot listen on port {port}: {cause}. Try another --port or --bind.").format(
            port=port, cause=failure.strerror
        )
    )


def _listen(bind: IP | None, port: int) -> socket.socket:
    if bind is not None:
        family, _, _, _, where = socket.getaddrinfo(str(bind), port, flags=socket.AI_NUMERICHOST)[0]
        return socket.create_server(where, family=family)
    if socket.has_dualstack_ipv6():
        return socket.create_server(("::", port), family=socket.AF_INET6, dualstack_ipv6=True)
    return socket.create_server(("0.0.0.0", port))
