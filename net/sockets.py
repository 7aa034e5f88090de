"""TCP sockets that get through real networks."""

import asyncio
import socket
from contextlib import suppress
from ipaddress import IPv6Address

from net.address import Address
from net.limits import MAX_SEGMENT


def keep_packets_small(sock: socket.socket) -> socket.socket:
    """Some VPNs drop large packets and tell nobody. A limit set before connecting binds both ends.

    Windows and macOS refuse the option, but are documented to notice such a path themselves.
    """
    with suppress(OSError, AttributeError):
        sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, MAX_SEGMENT)
    return sock


def with_zones(address: Address) -> tuple[Address, ...]:
    """A link-local IPv6 address could be on any of our interfaces, unless it names one of them."""
    ip = address.ip
    if not isinstance(ip, IPv6Address) or not ip.is_link_local:
        return (address,)
    try:
        ours = socket.if_nameindex()
    except OSError:
        return (address,)
    named = [(number, name) for number, name in ours if ip.scope_id in (str(number), name)]
    bare = address.host.partition("%")[0]
    return tuple(Address(f"{bare}%{number}", address.port) for number, _ in named or ours) or (address,)


async def open_stream(address: Address) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
    """The host must be an IP address."""
    family, _, _, _, where = socket.getaddrinfo(address.host, address.port, flags=socket.AI_NUMERICHOST)[0]
    sock = keep_packets_small(socket.socket(family))
    try:
        sock.setblocking(False)
        await asyncio.get_running_loop().sock_connect(sock, where)
    except BaseException:
        sock.close()
        raise
    return await asyncio.open_connection(sock=sock)
