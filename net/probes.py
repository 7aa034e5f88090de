"""Experiments that tell one kind of network trouble from another."""

import asyncio
import secrets
import socket
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from crypto.signing import SigningKey
from languages import _
from net.address import IP, Address
from net.connecting import connect
from net.dialling import AnsweredCall, Dial
from net.errors import LargePacketsLost, Unreachable
from net.frames import PacketKind, packet, seal
from net.handshake import Secured
from net.hello import Credentials
from net.invite import Invite
from net.limits import DOWN_AFTER, PROTOCOL_VERSION
from net.stream import READ_SIZE

_GROUP = ("224.0.0.251", 5353)
_ECHO_TIMEOUT = 1.0
# A table of any version reads keep-alives and does nothing with them.
_LARGE_MESSAGE = packet(PacketKind.KEEP_ALIVE, b"") * 2000
# A table also hangs up on a link that stays silent, which must not pass for success.
_LARGE_TIMEOUT = DOWN_AFTER - 2


@dataclass(frozen=True)
class ProbeResult:
    address: Address
    by_relay: bool
    failure: Unreachable | None


async def try_every_way(invite: Invite, *, confined: bool) -> list[ProbeResult]:
    """At each address: shakes hands, sends a large message, and leaves without asking for a seat."""

    async def attempt(address: Address, wanted_at_relay: bytes | None = None) -> ProbeResult:
        # A throwaway key for each, or one link would replace another.
        identity = Credentials(SigningKey.generate(), PROTOCOL_VERSION)
        dial = Dial.invited(identity, invite, partial(connect, confined=confined))
        failure = None
        try:
            reached: AnsweredCall = await (
                dial.by_relay(address, wanted_at_relay) if wanted_at_relay else dial.directly(address)
            )
            await _send_large(await reached.complete(dial.identity, invite.secret), address)
        except Unreachable as error:
            failure = error
        return ProbeResult(address, wanted_at_relay is not None, failure)

    attempts = [attempt(address) for address in invite.contact.addresses]
    if invite.contact.relay and invite.key_id:
        attempts.append(attempt(invite.contact.relay, invite.key_id))
    return await asyncio.gather(*attempts)


async def _send_large(link: Secured, address: Address) -> None:
    """The table hangs up when it has read to our end, which shows that all before it arrived."""
    link.stream.write(seal(link.sending, _LARGE_MESSAGE))
    link.stream.end_writing()
    try:
        async with asyncio.timeout(_LARGE_TIMEOUT):
            with suppress(OSError):
                while await link.stream.reader.read(READ_SIZE):
                    pass
    except TimeoutError:
        raise LargePacketsLost(
            _(
                "{address} answers, but a large message does not arrive, so a match would stall. A VPN or "
                "router drops large packets: lower that connection's MTU on both computers, to 576 if "
                "need be."
            ).format(address=address)
        ) from None
    finally:
        link.stream.abort()


async def multicast_echoes(ip: IP) -> bool:
    """Whether an empty mDNS query sent from this IPv4 address comes back through our own firewall."""
    query = secrets.token_bytes(2) + bytes(10)
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe, suppress(OSError):
        probe.setblocking(False)
        probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        if hasattr(socket, "SO_REUSEPORT"):
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEPORT, 1)
        probe.bind(("", _GROUP[1]))
        probe.setsockopt(socket.IPPROTO_IP, socket.IP_ADD_MEMBERSHIP, socket.inet_aton(_GROUP[0]) + ip.packed)
        probe.setsockopt(socket.IPPROTO_IP, socket.IP_MULTICAST_IF, ip.packed)
        probe.sendto(query, _GROUP)
        async with asyncio.timeout(_ECHO_TIMEOUT):
            while await asyncio.get_running_loop().sock_recv(probe, 9000) != query:
                await asyncio.sleep(0)
        return True
    return False
