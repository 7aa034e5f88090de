"""Calling a peer through a relay, and taking calls there."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from crypto.signing import SigningKey
from languages import N_, _, sentences
from net.address import Address
from net.errors import BadBytes, BeyondLoopback, OtherVersion, RelayTrouble, Unreachable
from net.hello import PREAMBLE_SIZE, parse_preamble, preamble
from net.limits import CONNECT_TIMEOUT, MAX_PENDING, QUIET_AFTER
from net.relay import protocol
from net.relay.protocol import RelayAction, RelayReply
from net.station import Connector
from net.stream import BROKEN, Connection, Tasks

# Short, so that a fresh attempt takes over before TCP's own waits grow long.
_RECONNECT_TIMEOUT = 2.0
_RECONNECT_PAUSE = 0.5
_TROUBLES = {
    RelayReply.ABSENT: N_("The relay at {relay} works, but that table has left it. Ask for a new invite."),
    RelayReply.FULL: N_(
        "The relay at {relay} is full. Try again later, or ask its owner to raise --max-connections."
    ),
}


async def call(relay: Address, wanted: bytes, connect: Connector) -> Connection:
    return await _ask(relay, lambda _: bytes([RelayAction.CALL]) + wanted, connect, CONNECT_TIMEOUT)


class RelayListener:
    """Stays connected to a relay, and hands each call that comes through it to `admit`."""

    def __init__(
        self,
        relay: Address,
        key: SigningKey,
        admit: Callable[[Connection], None],
        notice: Callable[[str], None],
        connect: Connector,
    ) -> None:
        self._relay, self._key, self._connect = relay, key, connect
        self._admit, self._notice = admit, notice
        self._tried = asyncio.Event()
        self._tasks = Tasks()
        self._answering = 0

    async def first_outcome(self) -> None:
        """Waits until calls can come, or the user has been told why not."""
        await self._tried.wait()

    async def run(self) -> None:
        try:
            while True:
                pause = asyncio.get_running_loop().time() + _RECONNECT_PAUSE
                try:
                    await self._listen()
                except Unreachable as error:
                    self._notice(sentences(str(error), _("Direct links still work.")))
                    self._tried.set()
                await asyncio.sleep(pause - asyncio.get_running_loop().time())
        finally:
            await self._tasks.cancel()

    async def _listen(self) -> None:
        stream = await _ask(self._relay, self._listen_request, self._connect, _RECONNECT_TIMEOUT)
        self._tried.set()
        try:
            with suppress(*BROKEN):
                while True:
                    async with asyncio.timeout(QUIET_AFTER):
                        ticket = await stream.read_frame()
                        await stream.writer.drain()
                    if not ticket:
                        stream.write_frame(b"")
                    elif self._answering < MAX_PENDING:
                        self._answering += 1
                        self._tasks.start(self._answer(ticket))
        finally:
            stream.abort()

    def _listen_request(self, challenge: bytes) -> bytes:
        return protocol.listen_request(self._key, challenge)

    async def _answer(self, ticket: bytes) -> None:
        with suppress(Unreachable):
            self._admit(
                await _ask(self._relay, lambda _: bytes([RelayAction.ANSWER]) + ticket, self._connect)
            )
        self._answering -= 1


async def _ask(
    relay: Address, request: Callable[[bytes], bytes], connect: Connector, timeout: float = CONNECT_TIMEOUT
) -> Connection:
    try:
        stream = await connect(relay, timeout=timeout)
    except BeyondLoopback:
        raise
    except Unreachable as error:
        raise RelayTrouble(
            _(
                "The relay at {relay} cannot be reached ({brief}). Check that `p2pliar relay` runs there "
                "and that its firewall lets in TCP port {port}."
            ).format(relay=relay, brief=_(error.brief), port=relay.port)
        ) from None
    status = None
    try:
        async with asyncio.timeout(2 * timeout):
            status = await _exchange(stream, relay, request)
    except BadBytes:
        raise RelayTrouble(
            _("What listens at {relay} is not a p2pliar relay. Check the port.").format(relay=relay)
        ) from None
    except BROKEN:
        raise RelayTrouble(
            _("{relay} does not answer as a relay. Check the port, and try again.").format(relay=relay)
        ) from None
    finally:
        if status is not RelayReply.READY:
            stream.abort()
    if status is not RelayReply.READY:
        raise RelayTrouble(_(_TROUBLES[status]).format(relay=relay))
    stream.relayed = True
    return stream


async def _exchange(stream: Connection, relay: Address, request: Callable[[bytes], bytes]) -> RelayReply:
    stream.write(preamble(protocol.VERSION, protocol.MAGIC))
    version = parse_preamble(await stream.reader.readexactly(PREAMBLE_SIZE), protocol.MAGIC)
    if version != protocol.VERSION:
        raise OtherVersion(_("The relay at {relay}").format(relay=relay), protocol.VERSION, version)
    stream.write_frame(request(await stream.reader.readexactly(protocol.CHALLENGE_SIZE)))
    return protocol.parse_status(await stream.read_frame())
