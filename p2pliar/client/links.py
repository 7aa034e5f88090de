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
    def announce(self, plan: Plan | None, playing: bool) -> None: ...
    def refresh(self) -> None: ...
    async def close(self) -> None: ...


class MeshLinks(Links):
    networked = True

    def __init__(
        self, key: SigningKey, config: Config, events: MeshEvents, notice: Callable[[str], None]
    ) -> None:
        self.mesh = Mesh(key, events, MeshSettings(config.bind, config.port, config.advertise, config.relay))
        self._mdns = config.mdns
        self._notice = notice
        self._announcer: Announcer | None = None
        self._announced: object = None
        self._withdrawing: list[asyncio.Task[None]] = []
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

    def announce(self, plan: Plan | None, playing: bool) -> None:
        """None withdraws the table, for another member to announce."""
        if not self._mdns or (plan, playing, self.invite) == self._announced:
            return
        self._announced = (plan, playing, self.invite)
        if plan:
            self._announcer = self._announcer or Announcer(self.mesh, self._notice)
            taken = plan.seats - plan.free
            self._announcer.announce(plan.table, plan.game, seats=plan.seats, taken=taken, playing=playing)
        elif self._announcer:
            self._withdrawing.append(asyncio.create_task(self._announcer.close()))
            self._announcer = None

    def refresh(self) -> None:
        mesh = self.mesh
        self.table, self.port, self.private = mesh.table, mesh.port, mesh.private
        self.invite, self.book = str(mesh.invite()), mesh.address_book()
        self.reachable, self.carriers = mesh.reachable(), mesh.carriers()

    async def close(self) -> None:
        self.announce(None, False)
        await asyncio.gather(self.mesh.close(), *self._withdrawing)
