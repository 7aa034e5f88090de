"""The `Transport` port: one table's mesh over TCP, its mDNS entry, and its page for phones."""

from collections.abc import Callable, Coroutine
from dataclasses import replace
from typing import Any

from crypto.signing import SigningKey
from net.book import leads_to
from net.discovery import Announcer
from net.finding import locate
from net.mesh import Mesh
from net.settings import MeshSettings
from net.web.door import Door
from net.web.origins import is_members_page
from net.web.site import ANY_DESKTOP, Site
from p2pliar.client.ports import LinkInfo, LinkListener, TableTest
from p2pliar.desktop.config import Config
from p2pliar.desktop.nearby import entrance
from p2pliar.mesh_transport import MeshTransport
from p2pliar.phone_page import far_url, near_url
from p2pliar.table.effects import Announce, LinkEffect, ServePhones


class DesktopTransport(MeshTransport):
    def __init__(self, config: Config, listener: LinkListener) -> None:
        super().__init__(listener)
        self._config = config
        self._announcer: Announcer | None = None
        self._announced: Announce | None = None
        self._serving = False

    def open(self, key: SigningKey, private: bool) -> None:
        self._arrive(self._new_mesh(key).open(private=private))

    def join(self, where: str | None, key_for: Callable[[TableTest], SigningKey]) -> None:
        async def join() -> None:
            invite = await locate(where, bind=self._config.bind, mdns=self._config.mdns)
            await self._new_mesh(key_for(lambda book: leads_to(book, invite))).join(invite)

        self._arrive(join())

    def rejoin(self, key: SigningKey, book: bytes) -> None:
        self._arrive(self._new_mesh(key).resume(book))

    def info(self) -> LinkInfo:
        assert self._mesh is not None
        invite, config = self._mesh.invite(), self._config
        near = near_url(invite) if config.page else ""
        far = far_url(invite, config.relay_url)
        return replace(super().info(), url=near, far_url=far, entrance=entrance(invite.contact))

    def carry_out(self, effect: LinkEffect) -> None:
        match effect:
            case Announce():
                self._announced = effect
                self._announce()
            case ServePhones():
                self._serving = effect.on
            case _:
                super().carry_out(effect)

    def book_changed(self) -> None:
        super().book_changed()
        self._announce()

    def _closings(self) -> list[Coroutine[Any, Any, None]]:
        return super()._closings() + ([self._announcer.close()] if self._announcer else [])

    def _new_mesh(self, key: SigningKey) -> Mesh:
        config = self._config
        settings = MeshSettings(config.bind, config.port, config.advertise, config.relay)
        self._mesh = mesh = Mesh(key, self, settings, Door(self._site, self._admits, ANY_DESKTOP))
        self._announcer = Announcer(mesh, self.notice) if config.mdns else None
        return mesh

    def _admits(self, origin: str, host: str) -> bool:
        assert self._mesh is not None
        return is_members_page(origin, host, self._mesh.known_addresses())

    async def _site(self) -> Site | None:
        return await self._config.page.site() if self._config.page and self._serving else None

    def _announce(self) -> None:
        """Every member does, which is also how one with a new address is found again."""
        if self._announcer and (said := self._announced):
            self._announcer.announce(
                said.table, said.game, seats=said.seats, taken=said.taken, playing=said.playing
            )
