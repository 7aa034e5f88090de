"""A host and a port, as people type them and as they travel."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv6Address, ip_address

from languages import _
from net.errors import BadBytes, BadSetting
from net.limits import MAX_ADDRESSES
from net.reader import ByteReader

IP = IPv4Address | IPv6Address

_AS_TEXT, _AS_IPV4, _AS_IPV6 = 0, 4, 6
_LONGEST_HOST = 253
_LABEL = r"[a-z0-9_](?:[a-z0-9_-]{0,61}[a-z0-9_])?"
# The system's resolver would read a name that ends in a number, such as 10.1, as an address.
_HOST_NAME = re.compile(rf"(?:{_LABEL}\.)*(?!(?:[0-9]+|0x[0-9a-f]*)\Z){_LABEL}")
_ZONE = re.compile(r"[A-Za-z0-9_.-]{1,32}")
_HOST_AND_PORT = re.compile(r"(?:\[(?P<bracketed>[^\]]+)\]|(?P<plain>[^:\[\]]+))(?::(?P<port>[0-9]{1,5}))?")


@dataclass(frozen=True)
class Address:
    host: str
    port: int

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    @property
    def ip(self) -> IP | None:
        return parse_ip(self.host)

    @property
    def is_loopback(self) -> bool:
        ip = self.ip
        return ip.is_loopback if ip else self.host == "localhost"

    def encode(self) -> bytes:
        ip = self.ip
        if ip is None or "%" in self.host:
            host = bytes([_AS_TEXT, len(self.host)]) + self.host.encode("ascii")
        else:
            host = bytes([ip.version]) + ip.packed
        return host + self.port.to_bytes(2)


@dataclass(frozen=True)
class Contact:
    """Every way to one peer."""

    addresses: tuple[Address, ...] = ()
    relay: Address | None = None

    def encode(self) -> bytes:
        relays = (self.relay,) if self.relay else ()
        return _encode_list(self.addresses) + _encode_list(relays)


def distinct(addresses: Iterable[Address]) -> tuple[Address, ...]:
    """The first few, without repeats."""
    return tuple(dict.fromkeys(addresses))[:MAX_ADDRESSES]


def parse_ip(text: str) -> IP | None:
    try:
        ip = ip_address(text)
    except ValueError:
        return None
    if isinstance(ip, IPv4Address):
        return ip
    if ip.scope_id and not _ZONE.fullmatch(ip.scope_id):
        return None
    return ip.ipv4_mapped or ip


def parse_address(text: str, default_port: int) -> Address:
    """Understands host, host:port, a bare IPv6 address, [v6] and [v6]:port."""
    text = text.strip()
    host, port = text, default_port
    if parts := _HOST_AND_PORT.fullmatch(text):
        host, port = parts["bracketed"] or parts["plain"], int(parts["port"] or default_port)
    canonical = _canonical_host(host)
    if canonical is None:
        raise BadSetting(
            _("{text} is no computer's address. Write host, host:port or [IPv6]:port.").format(
                text=repr(text[:80])
            )
        )
    if not 0 < port < 65536:
        raise BadSetting(_("{port} is no port. Give a number from 1 to 65535.").format(port=port))
    return Address(canonical, port)


def read_contact(reader: ByteReader) -> Contact:
    addresses = tuple(_read_address(reader) for _ in range(reader.count(MAX_ADDRESSES)))
    return Contact(addresses, _read_address(reader) if reader.flag() else None)


def _canonical_host(host: str) -> str | None:
    if len(host) > _LONGEST_HOST + 1:
        return None
    if ip := parse_ip(host):
        return None if ip.is_multicast or ip.is_unspecified else str(ip)
    try:
        name = host.encode("idna").decode("ascii").lower().removesuffix(".")
    except UnicodeError:
        return None
    return name if len(name) <= _LONGEST_HOST and _HOST_NAME.fullmatch(name) else None


def _encode_list(addresses: tuple[Address, ...]) -> bytes:
    return bytes([len(addresses)]) + b"".join(address.encode() for address in addresses)


def _read_address(reader: ByteReader) -> Address:
    kind = reader.number(1)
    if kind in (_AS_IPV4, _AS_IPV6):
        text = str(ip_address(reader.take(4 if kind == _AS_IPV4 else 16)))
    elif kind == _AS_TEXT:
        text = reader.take(reader.number(1)).decode("ascii", "replace")
    else:
        raise BadBytes(_("it holds an unknown kind of address"))
    host, port = _canonical_host(text), reader.number(2)
    if host is None or port == 0:
        raise BadBytes(_("it holds an address that no computer can have"))
    return Address(host, port)
