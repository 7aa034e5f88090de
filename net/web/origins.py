"""Which pages may open a link. Any site that a guest visits could otherwise reach into their network."""

from collections.abc import Container
from urllib.parse import urlsplit

from net.address import Address, parse_address
from net.errors import BadSetting

_DEFAULT_PORTS = {"http": 80, "https": 443}


def address_of(origin: str) -> Address | None:
    try:
        parts = urlsplit(origin)
        return parse_address(parts.netloc, _DEFAULT_PORTS[parts.scheme])
    except (ValueError, KeyError, BadSetting):
        return None


def is_own_page(origin: str, host: str) -> bool:
    """Whether the page came from the very server that it now calls."""
    page = address_of(origin)
    return page is not None and page == address_of(f"{origin.partition(':')[0]}://{host}")


def is_members_page(origin: str, host: str, members: Container[Address]) -> bool:
    """A name that no member gave is refused even as our own, since a stranger can point any name at us."""
    page = address_of(origin)
    if page is None:
        return False
    return page in members or (is_own_page(origin, host) and (page.ip is not None or page.is_loopback))
