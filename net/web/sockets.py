"""A WebSocket's messages as a plain stream of bytes, so that links run inside one unchanged."""

import asyncio
from typing import Any

from websockets.frames import Frame, Opcode
from websockets.protocol import State
from websockets.server import ServerProtocol

from net.stream import Connection, connection_over


def unwrapped(outer: Connection, websocket: ServerProtocol) -> Connection:
    """`websocket` has accepted the request that came over `outer`."""
    wrapper = _Wrapper(outer, websocket)
    inner, wrapper.receiver = connection_over(wrapper)
    inner.in_websocket = True
    outer.writer.transport.set_protocol(wrapper)
    return inner


class _Wrapper(asyncio.Transport, asyncio.Protocol):
    """The protocol of the TCP connection, and the transport of the link."""

    receiver: asyncio.Protocol

    def __init__(self, outer: Connection, websocket: ServerProtocol) -> None:
        super().__init__()
        self._outer = outer  # Its writer would close the socket once collected.
        self._tcp: Any = outer.writer.transport
        self._websocket = websocket

    def data_received(self, data: bytes) -> None:
        self._websocket.receive_data(data)
        for frame in self._websocket.events_received():
            if isinstance(frame, Frame) and frame.opcode in (Opcode.BINARY, Opcode.CONT):
                self.receiver.data_received(bytes(frame.data))
            elif isinstance(frame, Frame) and frame.opcode is not Opcode.CLOSE:
                # Browsers send no pings, and answering a flood of them would cost memory.
                self.abort()
                return
        self._flush()

    def connection_lost(self, error: Exception | None) -> None:
        self.receiver.connection_lost(error)

    def pause_writing(self) -> None:
        self.receiver.pause_writing()

    def resume_writing(self) -> None:
        self.receiver.resume_writing()

    def write(self, data: Any) -> None:
        if self._websocket.state is State.OPEN:
            self._websocket.send_binary(data)
            self._flush()

    def write_eof(self) -> None:
        if self._websocket.state is State.OPEN:
            self._websocket.send_close()
            self._flush()

    def close(self) -> None:
        self._tcp.close()

    def abort(self) -> None:
        self._tcp.abort()

    def is_closing(self) -> bool:
        return bool(self._tcp.is_closing())

    def pause_reading(self) -> None:
        self._tcp.pause_reading()

    def resume_reading(self) -> None:
        self._tcp.resume_reading()

    def get_extra_info(self, name: str, default: Any = None) -> Any:
        return self._tcp.get_extra_info(name, default)

    def get_write_buffer_size(self) -> int:
        return int(self._tcp.get_write_buffer_size())

    def set_write_buffer_limits(self, high: int | None = None, low: int | None = None) -> None:
        self._tcp.set_write_buffer_limits(high, low)

    def _flush(self) -> None:
        for data in self._websocket.data_to_send():
            if not data:
                self._tcp.close()
            elif not self._tcp.is_closing():
                self._tcp.write(data)
