"""What the `Transport` port is on any machine: one table's mesh of encrypted links."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any

from net.errors import NetError
from net.mesh import Mesh, MeshEvents
from p2pliar.client.ports import LinkInfo, LinkListener
from p2pliar.errors import UserError
from p2pliar.plain_text import harmless
from p2pliar.protocol.charter import LATEST_VERSION
from p2pliar.table.effects import HangUp, KeepLinks, LiftBan, LinkEffect, Send, WarnOlder
from p2pliar.table.events import LinkDown, LinkUp, Reached, Received


def user_error(error: NetError) -> UserError:
    return UserError(harmless(str(error)), 2 if error.wrong_call else 1)


class MeshTransport(MeshEvents):
    """Each kind of machine adds `open`, `join` and `rejoin`, which make the mesh and call `_arrive`."""

    def __init__(self, listener: LinkListener) -> None:
        self._listener = listener
        self._mesh: Mesh | None = None
        self._tasks: list[asyncio.Task[None]] = []
        self._arrived = False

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
            case LiftBan():
                self._mesh.lift_ban(effect.peer)
            case WarnOlder():
                self._mesh.knock_as_version(effect.peer, LATEST_VERSION)

    def close(self, then: Callable[[], None]) -> None:
        async def close(arriving: list[asyncio.Task[None]]) -> None:
            await asyncio.gather(*arriving, return_exceptions=True)
            await asyncio.gather(*self._closings(), return_exceptions=True)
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

    def notice(self, sentence: str) -> None:
        self._listener.remark(sentence)

    def _closings(self) -> list[Coroutine[Any, Any, None]]:
        return [self._mesh.close()] if self._mesh else []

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
