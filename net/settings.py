"""Where a mesh listens, and what it tells others about that."""

from collections.abc import Sequence
from dataclasses import dataclass
from ipaddress import IPv4Address
from typing import Literal

from languages import _
from net.address import IP, Address, Contact, distinct, parse_ip
from net.connecting import connect
from net.errors import BadSetting
from net.interfaces import interfaces, worth_offering
from net.limits import DEFAULT_PORT, DEFAULT_RELAY_PORT, PROTOCOL_VERSION
from net.listener import Listener
from net.pasted import find_address
from net.stream import Connection
from net.wiring import LeadsTo

_LOOPBACK = IPv4Address("127.0.0.1")


@dataclass(frozen=True)
class MeshSettings:
    """A desktop's `Station`, from the command line's texts as typed."""

    bind: str | None = None
    port: int | None = None
    advertise: tuple[str, ...] = ()
    relay: str | None = None
    version: int = PROTOCOL_VERSION

    def check(self) -> None:
        """Raises BadSetting, after which nothing else here can."""
        check_port(self.port)
        for text in self.advertise:
            find_address(text, DEFAULT_PORT)
        relay = self.relay_address()
        if is_confined(self.bind) and relay and not relay.is_loopback:
            raise BadSetting(
                _(
                    "--bind {bind} keeps to this computer, so the relay at {relay} is out of reach. "
                    "Leave out --bind or --relay."
                ).format(bind=self.bind, relay=relay)
            )

    async def connect(self, address: Address, *, timeout: float) -> Connection:
        return await connect(address, confined=is_confined(self.bind), timeout=timeout)

    async def listen(self, listener: Listener, ports: Sequence[int]) -> int:
        return await listener.start(parse_bind(self.bind), ports)

    def relay_address(self) -> Address | None:
        return find_address(self.relay, DEFAULT_RELAY_PORT) if self.relay else None

    def offered_addresses(self, port: int) -> tuple[Address, ...]:
        if self.advertise:
            return distinct(find_address(text, port) for text in self.advertise)
        # A zone is the number or name of one of our interfaces, and means nothing to a guest.
        return distinct(Address(str(ip).partition("%")[0], port) for ip in listening_ips(self.bind))


def check_port(port: int | None) -> None:
    if port is not None and not 0 <= port < 65536:
        raise BadSetting(
            _("{port} is no port. Give a number from 1 to 65535, or 0 for any free one.").format(port=port)
        )


def parse_bind(text: str | None) -> IP | None:
    """None means every interface."""
    if text is None:
        return None
    bare = text.strip().removeprefix("[").removesuffix("]")
    ip = _LOOPBACK if bare.lower() == "localhost" else parse_ip(bare)
    if ip is None or ip.is_multicast:
        raise BadSetting(
            _("--bind needs an IP address of this computer, such as 127.0.0.1, not {text}.").format(
                text=repr(text[:80])
            )
        )
    return None if ip.is_unspecified and ip.version == 6 else ip


def is_confined(bind: str | None) -> bool:
    """Whether nothing may leave this computer."""
    ip = parse_bind(bind)
    return ip is not None and ip.is_loopback


def extent(contact: Contact) -> Literal["computer", "containers", "network"]:
    """From how far away our own invite can be used."""
    ways = [each for each in (*contact.addresses, contact.relay) if each and not each.is_loopback]
    if not ways:
        return "computer"
    ours = {each.ip.packed: each.leads_to for each in reversed(interfaces())}
    best = min(ours.get(each.ip.packed if each.ip else b"", LeadsTo.NETWORK) for each in ways)
    if best <= LeadsTo.NETWORK:
        return "network"
    return "containers" if best in (LeadsTo.CONTAINERS, LeadsTo.EMPTY_BRIDGE) else "computer"


def listening_ips(bind: str | None) -> list[IP]:
    ip = parse_bind(bind)
    if ip is not None and not ip.is_unspecified:
        return [ip]
    return worth_offering(each for each in interfaces() if ip is None or each.ip.version == 4) or [_LOOPBACK]
