"""One client's place at a table: it listens, keeps its peers linked, and carries their bytes."""

import asyncio
import secrets
import time
from collections.abc import Container, Iterable
from contextlib import suppress
from itertools import count

from crypto.signing import SigningKey
from net.address import Address, Contact
from net.book import Book, parse_book
from net.dialling import AnsweredCall, Dial
from net.errors import HungUp, OtherVersion, Unreachable
from net.events import MeshEvents, Teller
from net.frames import PacketKind, packet
from net.handshake import Secured, answer
from net.hello import TABLE_ID_SIZE, Credentials, TableAccess
from net.invite import Invite, key_id, new_secret
from net.limits import DEFAULT_PORT, TICK
from net.listener import Listener, WebDoor
from net.peers import Peers
from net.redial import Redial
from net.relay.client import RelayListener
from net.station import Station
from net.stream import Connection, Tasks

__all__ = ["Mesh", "MeshEvents"]

_LAST_KNOCK = 2.0
_REDIAL_TIMEOUT = 3.0
_JOIN_ATTEMPTS = 3
_TICKS_BETWEEN_ADDRESS_CHECKS = 8
# Changes that come together are gossiped and reported as one.
_SETTLING = 0.05


class Mesh:
    """Call `open`, `join` or `resume` once, and `close` at the end even if that failed."""

    def __init__(
        self, key: SigningKey, events: MeshEvents, settings: Station, door: WebDoor | None = None
    ) -> None:
        self.settings = settings
        self._identity = Credentials(key, settings.version)
        self._teller = Teller(events)
        self._listener = Listener(self._greet, door)
        self._tasks = Tasks()
        self._knocks = Tasks()
        self._table = TableAccess(b"", None)
        self._peers = Peers(key, b"", self._teller, self._changed)
        self._addresses: tuple[Address, ...] = ()
        self._settling: asyncio.TimerHandle | None = None
        self._has_news = False
        self._told_reach: tuple[frozenset[bytes], frozenset[bytes]] = (frozenset(), frozenset())
        self._told_book: tuple[bytes, Contact] | None = None

    async def open(self, *, private: bool = False) -> None:
        self.settings.check()
        await self._listen(DEFAULT_PORT)
        table = TableAccess(secrets.token_bytes(TABLE_ID_SIZE), new_secret() if private else None)
        if relay := self._sit_down(table, None):
            await relay.first_outcome()

    async def join(self, invite: Invite) -> bytes:
        """Returns the peer that answered, which is kept linked until the first `keep`."""
        self.settings.check()
        if self.settings.port is not None:
            await self._listen()
        # A table that is flooded with connections may drop ours before reading from it.
        for _ in range(_JOIN_ATTEMPTS - 1):
            with suppress(HungUp):
                return await self._join(invite)
            await asyncio.sleep(TICK)
        return await self._join(invite)

    async def resume(self, book: bytes) -> None:
        self.settings.check()
        saved = parse_book(book)
        await self._listen(saved.port, DEFAULT_PORT)
        self._sit_down(saved.table, saved.relay)
        self.keep(saved.peers)
        for peer, redial in self._peers.kept.items():
            redial.learn(saved.peers[peer])
            # The others may not know where we are now, so do not wait for them to dial.
            redial.defers = False

    async def close(self) -> None:
        self._teller.silenced = True
        if self._settling:
            self._settling.cancel()
        await asyncio.gather(self._listener.close(), self._tasks.cancel(), self._peers.close())
        await self._knocks.wait(_LAST_KNOCK)  # One may say why this peer is leaving.
        await self._knocks.cancel()

    @property
    def table(self) -> bytes:
        return self._table.id

    @property
    def private(self) -> bool:
        return self._table.secret is not None

    @property
    def port(self) -> int:
        return self._identity.port

    def invite(self) -> Invite:
        return Invite(self._contact(), key_id(self._identity.key.public), self._table.secret)

    def address_book(self) -> bytes:
        """Holds a private table's secret."""
        peers = {peer: redial.ways() for peer, redial in self._peers.kept.items()}
        return Book(self._table, self.port, self._identity.relay, peers).encode()

    def keep(self, peers: Iterable[bytes]) -> None:
        """Replaces the set of peers that are redialled. Other links stay open."""
        self._peers.keep(peers)

    def send(self, peer: bytes, data: bytes) -> bool:
        """False if there is no link to the peer now. Nothing is held for a later one."""
        message = packet(PacketKind.MESSAGE, data)
        self._spread_news()
        link = self._peers.links.get(peer)
        return link is not None and link.send(message)

    def broadcast(self, data: bytes, *, skip: Container[bytes] = ()) -> None:
        message = packet(PacketKind.MESSAGE, data)
        self._spread_news()
        for peer, link in self._peers.links.items():
            if peer not in skip:
                link.send(message)

    async def drained(self, peer: bytes) -> None:
        if link := self._peers.links.get(peer):
            await link.drained()

    def disconnect(self, peer: bytes, *, ban: bool = False) -> None:
        """Sends what is queued first."""
        if ban:
            self._peers.banned.add(peer)
        self._peers.disconnect(peer)

    def lift_ban(self, peer: bytes) -> None:
        self._peers.banned.discard(peer)

    def links(self) -> frozenset[bytes]:
        return frozenset(self._peers.links)

    def reachable(self) -> frozenset[bytes]:
        """The peers joined to us by any chain of links."""
        return self._peers.graph.reachable()

    def carriers(self) -> frozenset[bytes]:
        """The peers, perhaps this one, whose leaving would cut kept peers off from each other."""
        return self._peers.graph.carriers(self._peers.kept)

    def missing(self) -> frozenset[bytes]:
        """The kept peers that cannot be reached."""
        return frozenset(self._peers.kept) - self.reachable()

    def known_addresses(self) -> set[Address]:
        """Where this peer is, and where the others are or were."""
        others = (self._peers.ways_to(peer).addresses for peer in self._peers.gossip.records)
        return set(self._addresses).union(*others)

    def hint(self, invite: Invite) -> None:
        """Gives more addresses to try for the kept peer whose key the invite names."""
        for peer, redial in self._peers.kept.items():
            if key_id(peer) == invite.key_id:
                redial.hints = invite.contact.addresses

    def knock_as_version(self, peer: bytes, version: int) -> None:
        """Dials a linked peer with a later preamble, which makes it tell its user to upgrade."""

        async def knock() -> None:
            identity, connect = Credentials(self._identity.key, version), self.settings.connect
            with suppress(Unreachable):
                dial = Dial(identity, self._peers.ways_to(peer), key_id(peer), connect, _REDIAL_TIMEOUT)
                (await dial.first_to_answer()).abandon()

        self._knocks.start(knock())

    def _contact(self) -> Contact:
        return Contact(self._addresses, self._identity.relay)

    async def _listen(self, *preferred_ports: int) -> None:
        ports = (*preferred_ports, 0) if self.settings.port is None else (self.settings.port,)
        self._identity.port = await self.settings.listen(self._listener, ports)
        self._addresses = self.settings.offered_addresses(self.port)

    def _sit_down(self, table: TableAccess, relay: Address | None) -> RelayListener | None:
        key = self._identity.key
        self._table = table
        self._peers = Peers(key, table.id, self._teller, self._changed)
        relay = self.settings.relay_address() or relay
        self._identity.relay = relay = relay if self.port else None
        self._tasks.start(self._tend())
        self._changed()
        if relay is None:
            return None
        listener = RelayListener(relay, key, self._listener.admit, self._teller.notice, self.settings.connect)
        self._tasks.start(listener.run())
        return listener

    async def _join(self, invite: Invite) -> bytes:
        dial = Dial.invited(self._identity, invite, self.settings.connect)
        reached = await dial.first_to_answer()
        if not self.port:
            # Any earlier, and we might have taken the very port that we were dialling.
            await self._listen(DEFAULT_PORT)
        secured = await reached.complete(self._identity, invite.secret)
        theirs = secured.theirs
        relay = invite.contact.relay or theirs.relay
        self._sit_down(TableAccess(theirs.table, invite.secret), relay)
        self.keep([theirs.peer])
        self._peers.kept[theirs.peer].learn(Contact(invite.contact.addresses, relay))
        self._adopt_dialled(secured, reached)
        return theirs.peer

    def _adopt_dialled(self, secured: Secured, reached: AnsweredCall) -> None:
        self._peers.adopt(secured, None if secured.stream.relayed else reached.address)

    async def _greet(self, stream: Connection) -> bool:
        if not self._table.id:
            return False
        try:
            secured = await answer(stream, self._identity, self._table, self._peers.judge)
        except OtherVersion as error:
            self._teller.notice(str(error))
            return False
        if secured:
            direct = stream.host and secured.theirs.port and not stream.relayed
            self._peers.adopt(secured, Address(stream.host, secured.theirs.port) if direct else None)
        return secured is not None

    async def _tend(self) -> None:
        for tick in count(1):
            await asyncio.sleep(TICK)
            for link in self._peers.links.values():
                link.tick()
            self._redial_the_missing()
            if tick % _TICKS_BETWEEN_ADDRESS_CHECKS == 0:
                addresses = self.settings.offered_addresses(self.port)
                if addresses != self._addresses:
                    self._addresses = addresses
                    self._changed()

    def _redial_the_missing(self) -> None:
        for peer, redial in self._peers.kept.items():
            if not self._peers.needs_link(peer):
                redial.linked()
                continue
            reached_otherwise = peer not in self._peers.links and peer in self.reachable()
            if redial.due(time.monotonic(), reached_otherwise=reached_otherwise):
                self._tasks.start(self._redial(peer, redial))

    async def _redial(self, peer: bytes, redial: Redial) -> None:
        connect = self.settings.connect
        dial = Dial(self._identity, redial.ways(), key_id(peer), connect, _REDIAL_TIMEOUT, self.table)
        try:
            reached = await dial.first_to_answer()
            if self._peers.needs_link(peer) and redial.may_finish(time.monotonic()):
                self._adopt_dialled(await reached.complete(self._identity, self._table.secret), reached)
            else:
                reached.abandon()
        except OtherVersion as error:
            self._teller.notice(str(error))
        except Unreachable:
            pass  # The owner sees who is missing, and the next attempt is already planned.

    def _changed(self) -> None:
        self._has_news = True
        if self._settling is None and self._table.id and not self._teller.silenced:
            self._settling = asyncio.get_running_loop().call_later(_SETTLING, self._settle)

    def _spread_news(self) -> None:
        """No message overtakes it, so whoever has heard from a peer can dial it if we vanish."""
        if self._has_news:
            self._has_news = False
            self._peers.gossip.spread(self._contact(), self._peers.links.values())

    def _settle(self) -> None:
        self._settling = None
        self._spread_news()
        self._redial_the_missing()
        if (reach := (self.reachable(), self.carriers())) != self._told_reach:
            self._told_reach = reach
            self._teller.tell(self._teller.events.reach_changed)
        if (book := (self.address_book(), self._contact())) != self._told_book:
            self._told_book = book
            self._teller.tell(self._teller.events.book_changed)
