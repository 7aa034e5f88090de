"""Answers HTTP, under limits of its own, so that downloads and junk never crowd out a link."""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import suppress
from http import HTTPStatus

from websockets.http11 import Request
from websockets.server import ServerProtocol

from languages import _
from net import limits
from net.stream import BROKEN, READ_SIZE, Connection, Tasks
from net.web.site import Answer, Site, refusal
from net.web.sockets import unwrapped


class Door:
    def __init__(
        self, site: Callable[[], Awaitable[Site | None]], knows: Callable[[str, str], bool], links: str
    ) -> None:
        """`site` gives None while phones are off. `knows` says whether a page from an origin may open a link
        that is addressed to a host, and `links` is where the page itself may open them."""
        self._site = site
        self._knows = knows
        self._links = links
        self._visitors: dict[Connection, None] = {}
        self._tasks = Tasks()

    def enter(self, stream: Connection, admit: Callable[[Connection], None]) -> None:
        """A WebSocket goes to `admit`, as a connection like any other."""
        if len(self._visitors) >= limits.MAX_VISITORS:
            crowd = Counter(each.host for each in self._visitors)
            evicted = max(self._visitors, key=lambda each: (crowd[each.host], not each.spoke))
            del self._visitors[evicted]
            evicted.abort()
        self._visitors[stream] = None
        self._tasks.start(self._serve(stream, admit))

    async def close(self) -> None:
        for stream in self._visitors:
            stream.abort()
        await self._tasks.cancel()

    async def _serve(self, stream: Connection, admit: Callable[[Connection], None]) -> None:
        answer = None
        with suppress(*BROKEN):
            async with asyncio.timeout(limits.DOWNLOAD_TIMEOUT):
                websocket = ServerProtocol(max_size=limits.MAX_WEBSOCKET_MESSAGE)
                answer = await self._answer(stream, websocket)
                if answer is None:
                    self._visitors.pop(stream, None)
                    admit(unwrapped(stream, websocket))
                    return
                await _send(stream, answer)
        self._visitors.pop(stream, None)
        stream.abort()

    async def _answer(self, stream: Connection, websocket: ServerProtocol) -> Answer | None:
        """None once a WebSocket has been accepted."""
        site = await self._site()
        request = await _read_request(stream, websocket)
        if request is None:
            return refusal(HTTPStatus.BAD_REQUEST, _("That request is too long, or is not a browser's."))
        stream.spoke = True
        if site is None:
            return refusal(HTTPStatus.FORBIDDEN, _("Phones cannot join here. Ask whoever opened the table."))
        if request.path != limits.LINK_PATH:
            return site.answer(request.path, self._links)
        # Not translated: headers.
        origin, host = (",".join(request.headers.get_all(name)) for name in ("Origin", "Host"))
        if not self._knows(origin, host):
            return refusal(HTTPStatus.FORBIDDEN, _("Only the page of someone at this table may link to it."))
        response = websocket.accept(request)
        if response.status_code != HTTPStatus.SWITCHING_PROTOCOLS:
            return refusal(HTTPStatus.BAD_REQUEST, _("That is not a WebSocket."))
        websocket.send_response(response)
        stream.write(b"".join(websocket.data_to_send()))
        if stream.writer.is_closing():
            raise ConnectionResetError
        return None


async def _read_request(stream: Connection, websocket: ServerProtocol) -> Request | None:
    head = await stream.read_preamble()
    async with asyncio.timeout(limits.REQUEST_TIMEOUT):
        while b"\r\n\r\n" not in head and len(head) < limits.MAX_REQUEST:
            more = await stream.reader.read(limits.MAX_REQUEST - len(head))
            if not more:
                raise EOFError
            head += more
    websocket.receive_data(head)
    events = websocket.events_received()
    return events[0] if len(events) == 1 and isinstance(events[0], Request) else None


async def _send(stream: Connection, answer: Answer) -> None:
    stream.writer.transport.set_write_buffer_limits(0)
    stream.write(answer.head())
    for start in range(0, len(answer.body), READ_SIZE):
        stream.write(answer.body[start : start + READ_SIZE])
        async with asyncio.timeout(limits.STALL_TIMEOUT):
            await stream.writer.drain()
        await asyncio.sleep(0)  # `drain` does not yield to the links while the socket has room.
    # The system may still hold megabytes for a slow phone, and closing first could lose them.
    stream.end_writing()
    await stream.reader.read(1)
