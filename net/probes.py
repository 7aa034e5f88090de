"""Experiments that tell one kind of network trouble from another."""

import asyncio
import secrets
import socket
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from crypto.signing import SigningKey
from net.address import IP, Address
from net.connecting import connect
from net.dialling import AnsweredCall, Dial
from net.errors import Unreachable
from net.hello import Credentials
from net.invite import Invite
from net.limits import PROTOCOL_VERSION

_GROUP = ("224.0.0.251", 5353)
_ECHO_TIMEOUT = 1.0


@dataclass(frozen=True)
class ProbeResult:
    address: Address
    by_relay: bool
    failure: Unreachable | None


async def try_every_way(invite: Invite, *, confined: bool) -> list[ProbeResult]:
    """Shakes hands at each address under a throwaway key, and leaves without asking for a seat."""
    identity = Credentials(SigningKey.generate(), PROTOCOL_VERSION)
    dial = Dial.invited(identity, invite, partial(connect, confined=confined))

    async def attempt(address: Address, wanted_at_relay: bytes | None = None) -> ProbeResult:
        failure = None
        try:
            reached: AnsweredCall = await (
                dial.by_relay(address, wanted_at_relay) if wanted_at_relay else dial.directly(address)
            )
            await reached.complete(dial.identity, invite.secret)
            reached.abandon()
        except Unreachable as error:
            failure = error
        return ProbeResult(address, wanted_at_relay is not None, failure)

    attempts = [attempt(address) for address in invite.contact.addresses]
    if invite.contact.relay and invite.key_id:
        attempts.append(attempt(invite.contact.relay, invite.key_id))
    return await asyncio.gather(*attempts)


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
