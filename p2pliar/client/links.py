"""A table's links, or the lack of any when playing alone."""

import asyncio
from collections.abc import Callable, Collection, Container, Iterable

from crypto.signing import SigningKey
from net.discovery import Announcer
from net.mesh import Mesh, MeshEvents
from net.settings import MeshSettings
from p2pliar.client.config import Config
from p2pliar.client.lobby.plan import Plan
from p2pliar.client.messages import Message, to_bytes


class Links:
    """No network at all."""

    networked = False
    table = b""
    invite = ""
    port = 0
    private = False
    book = b""
    reachable: frozenset[bytes] = frozenset()
    carriers: frozenset[bytes] = frozenset()

    def direct(self) -> Collection[bytes]:
        return ()

    def send(self, peer: bytes, message: Message) -> None: ...
    def broadcast(self, message: Message, skip: Container[bytes] = ()) -> None: ...
    def keep(self, peers: Iterable[bytes]) -> None: ...
    def hang_up(self, peer: bytes, *, ban: bool = False) -> None: ...
    def announce(self, plan: Plan, playing: bool) -> None: ...
    def refresh(self) -> None: ...
    async def close(self) -> None: ...


class MeshLinks(Links):
    networked = True

    def __init__(
        self, key: SigningKey, config: Config, events: MeshEvents, notice: Callable[[str], None]
    ) -> None:
        self.mesh = Mesh(key, events, MeshSettings(config.bind, config.port, config.advertise, config.relay))
        self._announcer = Announcer(self.mesh, notice) if config.mdns else None
        self._announced: object = None
        self._kept: frozenset[bytes] | None = None

    def direct(self) -> Collection[bytes]:
        return self.mesh.links()

    def send(self, peer: bytes, message: Message) -> None:
        self.mesh.send(peer, to_bytes(message))

    def broadcast(self, message: Message, skip: Container[bytes] = ()) -> None:
        self.mesh.broadcast(to_bytes(message), skip=skip)

    def keep(self, peers: Iterable[bytes]) -> None:
        if (kept := frozenset(peers)) != self._kept:
            self._kept = kept
            self.mesh.keep(kept)
            self.refresh()

    def hang_up(self, peer: bytes, *, ban: bool = False) -> None:
        self.mesh.disconnect(peer, ban=ban)

    def announce(self, plan: Plan, playing: bool) -> None:
        """Every member does, which is also how one with a new address is found again."""
        if self._announcer and (plan, playing, self.invite) != self._announced:
            self._announced = (plan, playing, self.invite)
            taken = plan.seats - plan.free
            self._announcer.announce(plan.table, plan.game, seats=plan.seats, taken=taken, playing=playing)

    def refresh(self) -> None:
        mesh = self.mesh
        self.table, self.port, self.private = mesh.table, mesh.port, mesh.private
        self.invite, self.book = str(mesh.invite()), mesh.address_book()
        self.reachable, self.carriers = mesh.reachable(), mesh.carriers()

    async def close(self) -> None:
        await asyncio.gather(*(part.close() for part in (self.mesh, self._announcer) if part))
