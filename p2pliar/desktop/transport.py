"""The `Transport` port: one table's mesh of encrypted TCP links, and its mDNS entry."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any

from crypto.signing import SigningKey
from net.book import leads_to
from net.discovery import Announcer
from net.errors import NetError
from net.finding import locate
from net.mesh import Mesh, MeshEvents
from net.settings import MeshSettings
from p2pliar.client.ports import LinkInfo, LinkListener, TableTest
from p2pliar.desktop.config import Config
from p2pliar.desktop.nearby import user_error
from p2pliar.protocol.charter import LATEST_VERSION
from p2pliar.table.effects import Announce, HangUp, KeepLinks, LinkEffect, Send, WarnOlder
from p2pliar.table.events import LinkDown, LinkUp, Reached, Received


class MeshTransport(MeshEvents):
    def __init__(self, config: Config, listener: LinkListener) -> None:
        self._config = config
        self._listener = listener
        self._mesh: Mesh | None = None
        self._announcer: Announcer | None = None
        self._announced: Announce | None = None
        self._tasks: list[asyncio.Task[None]] = []
        self._arrived = False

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
        mesh = self._mesh
        assert mesh is not None
        return LinkInfo(
            mesh.table, str(mesh.invite()), mesh.port, mesh.private, mesh.address_book(), mesh.carriers()
        )

    def carry_out(self, effect: LinkEffect) -> None:
        assert self._mesh is not None
        match effect:
            case Send():
                self._mesh.send(effect.peer, effect.data)
            case KeepLinks():
                self._mesh.keep(effect.peers)
            case HangUp():
                self._mesh.disconnect(effect.peer, ban=effect.ban)
            case WarnOlder():
                self._mesh.knock_as_version(effect.peer, LATEST_VERSION)
            case Announce():
                self._announced = effect
                self._announce()

    def close(self, then: Callable[[], None]) -> None:
        async def close(arriving: list[asyncio.Task[None]]) -> None:
            await asyncio.gather(*arriving, return_exceptions=True)
            parts = (part.close() for part in (self._mesh, self._announcer) if part)
            await asyncio.gather(*parts, return_exceptions=True)
            then()

        for task in self._tasks:
            task.cancel()
        self._tasks = [asyncio.create_task(close(self._tasks))]

    def link_up(self, peer: bytes) -> None:
        self._arrived = True
        self.reach_changed()
        self._listener.hear(LinkUp(peer))

    def link_down(self, peer: bytes) -> None:
        self._listener.hear(LinkDown(peer))

    def message(self, peer: bytes, data: bytes) -> None:
        self._listener.hear(Received(peer, data))

    def reach_changed(self) -> None:
        if self._mesh and self._arrived:
            self._listener.hear(Reached(self._mesh.reachable()))

    def book_changed(self) -> None:
        self.reach_changed()
        self._announce()

    def notice(self, sentence: str) -> None:
        self._listener.remark(sentence)

    def _new_mesh(self, key: SigningKey) -> Mesh:
        config = self._config
        self._mesh = Mesh(key, self, MeshSettings(config.bind, config.port, config.advertise, config.relay))
        self._announcer = Announcer(self._mesh, self.notice) if config.mdns else None
        return self._mesh

    def _arrive(self, way: Coroutine[Any, Any, None]) -> None:
        def arrived(task: asyncio.Task[None]) -> None:
            if task.cancelled():
                return
            if isinstance(error := task.exception(), Exception):
                self._listener.abort(user_error(error) if isinstance(error, NetError) else error)
            else:
                self._arrived = True
                self.reach_changed()

        self._tasks.append(asyncio.create_task(way))
        self._tasks[-1].add_done_callback(arrived)

    def _announce(self) -> None:
        """Every member does, which is also how one with a new address is found again."""
        if self._announcer and (said := self._announced):
            self._announcer.announce(
                said.table, said.game, seats=said.seats, taken=said.taken, playing=said.playing
            )
