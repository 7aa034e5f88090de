"""What a page's address says about its table, and the `Station` that dials from there."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, replace
from urllib.parse import urljoin, urlsplit

from languages import _
from net.address import Address, Contact
from net.errors import BadSetting, NoRoute, NothingThere
from net.invite import Invite, parse_invite
from net.limits import LINK_PATH, PROTOCOL_VERSION
from net.listener import Listener
from net.stream import Connection
from net.web.origins import address_of


@dataclass(frozen=True)
class PageStation:
    """It takes no calls. A relay's page dials that relay alone, at the address that it was loaded from."""

    url: str
    open_socket: Callable[[str], Awaitable[Connection]]
    version: int = PROTOCOL_VERSION
    bind: str | None = None
    port: int | None = None

    def invite(self) -> Invite:
        """Raises `NetError` if the address was spoiled on its way here."""
        parts = urlsplit(self.url)
        given = parse_invite(parts.fragment) if parts.fragment else Invite(Contact())
        if given.contact.relay:
            return replace(given, contact=Contact(relay=given.contact.relay))
        if (here := address_of(self.url)) is None:
            raise BadSetting(_("This page’s address names no table. Scan the table’s code again."))
        return replace(given, contact=Contact((here,)))

    def check(self) -> None:
        self.invite()

    async def connect(self, address: Address, *, timeout: float) -> Connection:
        relay = self.invite().contact.relay
        if relay not in (None, address):
            raise NoRoute(_("This page reaches its table through the relay alone."))
        url = urljoin(self.url, f"..{LINK_PATH}") if relay else f"http://{address}{LINK_PATH}"
        try:
            async with asyncio.timeout(timeout):
                return await self.open_socket("ws" + url.removeprefix("http"))
        except OSError:
            raise NothingThere(
                _(
                    "The table does not answer, or takes no phones. Check that you are on its Wi-Fi and that "
                    "it is still open, or scan the code on another player’s screen."
                )
            ) from None

    async def listen(self, listener: Listener, ports: Sequence[int]) -> int:
        return 0

    def offered_addresses(self, port: int) -> tuple[Address, ...]:
        return ()

    def relay_address(self) -> Address | None:
        return None
