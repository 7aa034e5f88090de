"""Announcing a table on the local network, and listing those that others announce."""

import asyncio
import secrets
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from net.errors import BadBytes
from net.limits import MAX_LISTINGS, TICK
from net.listing import SERVICE, NearbyTable, encode_listing, merged, parse_listing
from net.mesh import Mesh
from net.multicast import Multicast, multicast_interfaces
from net.settings import is_confined, listening_ips, parse_bind
from net.stream import Tasks

if TYPE_CHECKING:
    from zeroconf import ServiceStateChange
    from zeroconf.asyncio import AsyncServiceInfo, AsyncZeroconf

__all__ = ["Announcer", "Browser", "NearbyTable", "nearby_tables"]

# A client that is killed says no goodbye, so its addresses expire soon and browsers ask again.
_ADDRESS_LIFETIME = 10
_RECHECK_EVERY = 3.0
_REQUEST_MILLISECONDS = 3000


class Announcer:
    """Announces a mesh's table. While members are missing, it also looks for their announcements."""

    def __init__(self, mesh: Mesh, notice: Callable[[str], None]) -> None:
        self._mesh = mesh
        self._multicast = Multicast(mesh.settings.bind, self._advertise, notice)
        # Opaque, because a name with a dot is never seen and two tables may share one.
        self._instance = secrets.token_hex(8)
        self._table: NearbyTable | None = None
        self._changed = asyncio.Event()
        self._tasks = Tasks()

    def announce(
        self, name: str, game: str, *, seats: int = 0, taken: int = 0, playing: bool = False
    ) -> None:
        """The first call starts announcing, and later ones change the entry."""
        mesh = self._mesh
        table = NearbyTable(
            mesh.table.hex(),
            name,
            game,
            mesh.invite(),
            mesh.private,
            mesh.settings.version,
            seats,
            taken,
            playing,
            name,
        )
        if self._table is None:
            self._multicast.start()
            self._tasks.start(self._look_for_the_missing())
        if table != self._table:
            self._table = table
            self._changed.set()

    async def close(self) -> None:
        await asyncio.gather(self._multicast.close(), self._tasks.cancel())

    async def _look_for_the_missing(self) -> None:
        """When two peers have both moved, neither knows an address to dial."""
        mesh = self._mesh
        while True:
            await asyncio.sleep(_RECHECK_EVERY)
            if not mesh.missing():
                continue
            browser = Browser(lambda _: None, lambda _: None, bind=mesh.settings.bind)
            try:
                await browser.start()
                while mesh.missing():
                    for listing in browser.listings.values():
                        if listing.id == mesh.table.hex():
                            mesh.hint(listing.invite)
                    await asyncio.sleep(TICK)
            finally:
                await browser.close()

    async def _advertise(self, services: list["AsyncZeroconf"]) -> None:
        self._changed.clear()
        # The instance name is random, so the second that probing for a twin takes would be wasted.
        sending = [
            await each.async_register_service(self._entry(), cooperating_responders=True) for each in services
        ]
        while True:
            try:
                await asyncio.gather(*sending)
                await self._changed.wait()
            finally:
                _drop_delayed_answers(services)
            self._changed.clear()
            sending = [await each.async_update_service(self._entry()) for each in services]

    def _entry(self) -> "AsyncServiceInfo":
        from zeroconf.asyncio import AsyncServiceInfo

        assert self._table is not None
        settings, port = self._mesh.settings, self._mesh.port
        invite = self._mesh.invite()
        contact = replace(invite.contact, addresses=settings.offered_addresses(port))
        ips = listening_ips(settings.bind)
        if parse_bind(settings.bind) is None:
            ips += [each.ip for each in multicast_interfaces(None) if each.zone and each.is_outward]
        return AsyncServiceInfo(
            SERVICE,
            f"{self._instance}.{SERVICE}",
            server=f"p2pliar-{self._instance}.local.",
            port=port,
            addresses=[ip.packed for ip in dict.fromkeys(ips)],
            properties=encode_listing(replace(self._table, invite=replace(invite, contact=contact))),
            host_ttl=_ADDRESS_LIFETIME,
        )


def _drop_delayed_answers(services: list["AsyncZeroconf"]) -> None:
    """zeroconf holds some answers for a second. Sent after a change or a goodbye, they would undo it."""
    for service in services:
        service.zeroconf.out_queue.queue.clear()
        service.zeroconf.out_delay_queue.queue.clear()


class Browser:
    def __init__(
        self,
        changed: Callable[[list[NearbyTable]], None],
        notice: Callable[[str], None],
        *,
        bind: str | None = None,
    ) -> None:
        self.tables: list[NearbyTable] = []
        self._report, self._bind = changed, bind
        self._multicast = Multicast(bind, self._browse, notice)
        # By instance name, and by which of the zeroconf instances heard it.
        self._heard: dict[tuple[str, int], NearbyTable] = {}

    @property
    def listings(self) -> dict[str, NearbyTable]:
        """By instance name: one for each member that announces, as heard over IPv4 if it was."""
        return {name: self._heard[name, family] for name, family in sorted(self._heard, reverse=True)}

    @property
    def failure(self) -> str:
        """Why nothing can be listed, if that is so."""
        return self._multicast.failure

    async def start(self) -> None:
        """Never raises: a failure is one notice, and a later interface is still picked up."""
        self._multicast.start()
        await self._multicast.first_outcome()

    async def close(self) -> None:
        await self._multicast.close()

    async def _browse(self, services: list["AsyncZeroconf"]) -> None:
        # What was heard before the interfaces changed stays listed until it has been asked for again.
        self._heard = {
            (name, family): table for name, table in self.listings.items() for family in range(len(services))
        }
        async with asyncio.TaskGroup() as group:
            for family, service in enumerate(services):
                group.create_task(self._browse_family(service, family))

    async def _browse_family(self, service: "AsyncZeroconf", family: int) -> None:
        from zeroconf import DNSQuestionType, ServiceStateChange
        from zeroconf.asyncio import AsyncServiceBrowser

        tasks = Tasks()
        followers: dict[str, asyncio.Task[None]] = {}

        def follow(name: str) -> None:
            if len(followers) < MAX_LISTINGS:
                followers[name] = tasks.start(self._follow(service, family, name))

        def on_change(name: str, state_change: "ServiceStateChange", **_: object) -> None:
            if follower := followers.pop(name, None):
                follower.cancel()
            if state_change is ServiceStateChange.Removed:
                self._store(name, family, None)
            else:
                follow(name)

        for name in self.listings:
            follow(name)
        # A unicast answer would reach only one of the programs that share this computer's mDNS port.
        browser = AsyncServiceBrowser(
            service.zeroconf, SERVICE, [on_change], question_type=DNSQuestionType.QM
        )
        try:
            await asyncio.Event().wait()
        finally:
            await browser.async_cancel()
            await tasks.cancel()

    async def _follow(self, service: "AsyncZeroconf", family: int, name: str) -> None:
        while True:
            self._store(name, family, await self._look_up(service, name))
            await asyncio.sleep(_RECHECK_EVERY)

    async def _look_up(self, service: "AsyncZeroconf", name: str) -> NearbyTable | None:
        from zeroconf import DNSQuestionType, Error
        from zeroconf.asyncio import AsyncServiceInfo

        try:
            entry = AsyncServiceInfo(SERVICE, name)
            if not await entry.async_request(service.zeroconf, _REQUEST_MILLISECONDS, DNSQuestionType.QM):
                return None
            table = parse_listing(entry.properties, entry.parsed_scoped_addresses(), entry.port or 0)
        except (BadBytes, Error):
            return None
        if is_confined(self._bind) and not any(each.is_loopback for each in table.invite.contact.addresses):
            return None
        return table

    def _store(self, name: str, family: int, table: NearbyTable | None) -> None:
        if table:
            self._heard[name, family] = table
        else:
            self._heard.pop((name, family), None)
        if (tables := merged(self.listings.values())) != self.tables:
            self.tables = tables
            self._report(tables)


async def nearby_tables(
    *, bind: str | None = None, wait: float = 2.0, notice: Callable[[str], None] = lambda _: None
) -> list[NearbyTable]:
    parse_bind(bind)
    browser = Browser(lambda _: None, notice, bind=bind)
    try:
        await browser.start()
        await asyncio.sleep(wait)
        return browser.tables
    finally:
        await browser.close()
