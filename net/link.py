"""One encrypted link: ordered packets both ways, keep-alives, and bounds on what a peer may cost us."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from aiolimiter import AsyncLimiter

from net import limits
from net.frames import FrameSplitter, PacketKind, PacketSplitter, packet, seal
from net.handshake import Secured
from net.stream import READ_SIZE

_KEEP_ALIVE = packet(PacketKind.KEEP_ALIVE, b"")
# A record costs a signature check, so it uses up more of the allowance than a message.
_RECORD_COST = 10


class Link:
    def __init__(self, secured: Secured) -> None:
        self.peer = secured.theirs.peer
        # Whether the peer has sent any message, as opposed to only holding the link.
        self.used = False
        # The serial of each record that the peer is known to hold.
        self.told: dict[bytes, int] = {}
        self._secured = secured
        self._stream = secured.stream
        self._outbox: list[bytes] = []
        self._outbox_size = 0
        self._closing = False
        # Counted in ticks, not read from a clock, so that a stall of ours is not blamed on the peer.
        self._unheard = self._unspoken = 0.0

    @property
    def quiet(self) -> bool:
        return self._unheard >= limits.QUIET_AFTER

    def outranks(self, other: "Link") -> bool:
        same_run = self._secured.theirs.session == other._secured.theirs.session
        return same_run and self._secured.rank > other._secured.rank

    def send(self, packet: bytes) -> bool:
        if self._closing or self._stream.writer.is_closing():
            return False
        self._outbox_size += len(packet)
        if self._outbox_size + self._stream.writer.transport.get_write_buffer_size() > limits.MAX_UNSENT:
            self.abort()
            return False
        if not self._outbox:
            asyncio.get_running_loop().call_soon(self._flush)
        self._outbox.append(packet)
        return True

    async def drained(self) -> None:
        await asyncio.sleep(0)
        with suppress(OSError):
            await self._stream.writer.drain()

    def tick(self) -> None:
        self._unheard += limits.TICK
        self._unspoken += limits.TICK
        if self._unheard >= limits.DOWN_AFTER:
            self.abort()
        elif self._unspoken >= limits.KEEP_ALIVE_AFTER:
            self.send(_KEEP_ALIVE)

    async def receive(self, deliver: Callable[["Link", PacketKind, bytes], None]) -> None:
        """Returns when the link has closed. Raises Malformed if the peer broke the format."""
        frames, packets = FrameSplitter(), PacketSplitter()
        allowance = AsyncLimiter(limits.MESSAGE_BURST, limits.MESSAGE_BURST / limits.MESSAGES_PER_SECOND)
        try:
            while data := await self._stream.reader.read(READ_SIZE):
                self._unheard = 0
                cost = 0
                for ciphertext in frames.feed(data):
                    cost += 1
                    for kind, body in packets.feed(self._secured.receiving.decrypt(ciphertext)):
                        cost += _RECORD_COST if kind is PacketKind.RECORD else 1
                        if not self._closing:
                            deliver(self, kind, body)
                # One read costs more than a burst only if it is full of records too short to be real.
                await allowance.acquire(min(cost, limits.MESSAGE_BURST))
        except OSError:
            pass
        finally:
            self.abort()

    def close(self) -> None:
        """Sends what is queued, and leaves the peer a moment to read it and hang up."""
        self._flush()
        self._closing = True
        self._stream.end_writing()
        asyncio.get_running_loop().call_later(limits.CLOSE_TIMEOUT, self.abort)

    def abort(self) -> None:
        self._closing = True
        self._outbox.clear()
        self._stream.abort()

    def _flush(self) -> None:
        if self._outbox:
            self._stream.write(seal(self._secured.sending, b"".join(self._outbox)))
            self._outbox.clear()
            self._outbox_size, self._unspoken = 0, 0
