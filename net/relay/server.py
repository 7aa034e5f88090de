"""The relay itself."""

import asyncio
import secrets
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass

from aiolimiter import AsyncLimiter

from net.hello import parse_preamble, preamble
from net.limits import CONNECT_TIMEOUT, DEFAULT_RELAY_PORT, MAX_PENDING, MAX_VISITORS
from net.listener import Listener, WebDoor
from net.loop import MOST_SOCKETS
from net.relay import protocol
from net.relay.protocol import RelayAction, RelayReply, RelayRequest
from net.settings import check_port, parse_bind
from net.stream import BROKEN, READ_SIZE, Connection, Tasks

MEBIBYTE = 1024 * 1024
# For callers that have not yet said what they want, for downloads, and for the process's own files.
SPARE_SOCKETS = MAX_PENDING + MAX_VISITORS + 48
MOST_CONNECTIONS = MOST_SOCKETS - SPARE_SOCKETS
_BURST_SECONDS = 4


@dataclass(frozen=True)
class RelayLimits:
    connections: int = min(800, MOST_CONNECTIONS)
    connections_per_host: int = 200
    # These two hold for each direction of each call.
    bytes_per_call: int = 256 * MEBIBYTE
    bytes_per_second: int = 2 * MEBIBYTE
    idle_seconds: float = 20.0


class Relay:
    def __init__(self, limits: RelayLimits, door: WebDoor | None = None) -> None:
        self._limits = limits
        self._listener = Listener(self._greet, door)
        self._tasks = Tasks()
        self._connections: set[Connection] = set()
        self._per_host: Counter[str] = Counter()
        self._listening: dict[bytes, Connection] = {}
        self._ringing: dict[bytes, asyncio.Future[Connection]] = {}

    async def start(self, bind: str | None, port: int | None) -> int:
        check_port(port)
        return await self._listener.start(parse_bind(bind), [DEFAULT_RELAY_PORT if port is None else port])

    async def close(self) -> None:
        await self._listener.close()
        await self._tasks.cancel()
        for stream in list(self._connections):
            self._release(stream)

    async def _greet(self, stream: Connection) -> bool:
        greeting = await stream.read_preamble()
        challenge = secrets.token_bytes(protocol.CHALLENGE_SIZE)
        # Answering before checking lets a player who took us for a table find that out.
        stream.write(preamble(protocol.VERSION, protocol.MAGIC) + challenge)
        if (
            not greeting.startswith(protocol.MAGIC)
            or parse_preamble(greeting, protocol.MAGIC) != protocol.VERSION
        ):
            return False
        stream.spoke = True
        request = protocol.parse_request(await stream.read_frame(), challenge)
        if refusal := self._refusal(stream, request):
            stream.write_frame(bytes([refusal]))
            return False
        self._connections.add(stream)
        self._per_host[stream.host] += 1
        if request.wish is RelayAction.LISTEN:
            self._tasks.start(self._hold(stream, request.subject))
        elif request.wish is RelayAction.CALL:
            self._tasks.start(self._put_through(stream, self._listening[request.subject]))
        else:
            self._ringing.pop(request.subject).set_result(stream)
        return True

    def _refusal(self, stream: Connection, request: RelayRequest) -> RelayReply | None:
        # A call needs room for its answer too.
        room = self._limits.connections - len(self._connections) - (request.wish is RelayAction.CALL)
        if room <= 0 or self._per_host[stream.host] >= self._limits.connections_per_host:
            return RelayReply.FULL
        known = self._listening if request.wish is RelayAction.CALL else self._ringing
        return None if request.wish is RelayAction.LISTEN or request.subject in known else RelayReply.ABSENT

    async def _hold(self, stream: Connection, listener: bytes) -> None:
        if earlier := self._listening.get(listener):
            earlier.abort()
        self._listening[listener] = stream
        stream.write_frame(bytes([RelayReply.READY]))
        with suppress(*BROKEN):
            while True:
                stream.write_frame(b"")
                async with asyncio.timeout(self._limits.idle_seconds):
                    await stream.read_frame()
                    await stream.writer.drain()
                await asyncio.sleep(protocol.PING_EVERY)
        if self._listening.get(listener) is stream:
            del self._listening[listener]
        self._release(stream)

    async def _put_through(self, caller: Connection, listener: Connection) -> None:
        ticket = secrets.token_bytes(protocol.TICKET_SIZE)
        answer = self._ringing[ticket] = asyncio.get_running_loop().create_future()
        listener.write_frame(ticket)
        await asyncio.wait([answer], timeout=CONNECT_TIMEOUT)
        if answer.done():
            callee = answer.result()
            for stream in (caller, callee):
                stream.write_frame(bytes([RelayReply.READY]))
            await asyncio.gather(self._copy(caller, callee), self._copy(callee, caller))
            self._release(callee)
        else:
            del self._ringing[ticket]
            caller.write_frame(bytes([RelayReply.ABSENT]))
            await caller.linger()
        self._release(caller)

    async def _copy(self, source: Connection, target: Connection) -> None:
        limits = self._limits
        allowance = AsyncLimiter(_BURST_SECONDS * limits.bytes_per_second, _BURST_SECONDS)
        left = limits.bytes_per_call
        # With no buffer of ours to outlast it, a finished call can be released at once.
        target.writer.transport.set_write_buffer_limits(0)
        with suppress(OSError):
            while left > 0:
                async with asyncio.timeout(limits.idle_seconds):
                    data = await source.reader.read(min(READ_SIZE, left))
                    if not data:
                        target.end_writing()
                        return
                    target.write(data)
                    await target.writer.drain()
                left -= len(data)
                await allowance.acquire(len(data))
        source.abort()
        target.abort()

    def _release(self, stream: Connection) -> None:
        stream.abort()
        self._connections.remove(stream)
        self._per_host -= Counter([stream.host])
