"""The links of one mesh, and what is known of the peers beyond them."""

import asyncio
from collections.abc import Callable, Iterable

from crypto.signing import SigningKey, fingerprint
from languages import _
from net.address import Address, Contact
from net.errors import BadBytes
from net.events import Teller
from net.frames import PacketKind
from net.gossip import Gossip
from net.handshake import Secured
from net.hello import Admission
from net.limits import CLOSE_TIMEOUT, MAX_GUESTS
from net.link import Link
from net.linkstate import Graph
from net.redial import Redial
from net.stream import Tasks


class Peers:
    def __init__(self, key: SigningKey, table: bytes, teller: Teller, changed: Callable[[], None]) -> None:
        self.links: dict[bytes, Link] = {}
        self.kept: dict[bytes, Redial] = {}
        self.banned: set[bytes] = set()
        self.gossip = Gossip(key, table)
        self._me = key.public
        self._teller = teller
        self._report_change = changed
        self._met_at: dict[bytes, Address] = {}
        self._graph: Graph | None = None
        self._readers = Tasks()

    @property
    def graph(self) -> Graph:
        if self._graph is None:
            self._graph = Graph(self._me, self.links, self.gossip.records.values())
        return self._graph

    def keep(self, peers: Iterable[bytes]) -> None:
        self.kept = {peer: self.kept.get(peer) or self._redial(peer) for peer in peers if peer != self._me}
        self._report_change()

    def ways_to(self, peer: bytes) -> Contact:
        return self._redial(peer).ways()

    def needs_link(self, peer: bytes) -> bool:
        link = self.links.get(peer)
        return peer in self.kept and peer not in self.banned and (link is None or link.quiet)

    def judge(self, peer: bytes) -> Admission:
        if peer in self.banned:
            return Admission.BANNED
        guests = [link for link in self.links.values() if link.peer not in self.kept]
        if peer in self.kept or peer in self.links or len(guests) < MAX_GUESTS:
            return Admission.WELCOME
        idlers = [link for link in guests if not link.used]
        if not idlers:
            return Admission.CROWDED
        self.disconnect(idlers[0].peer)
        return Admission.WELCOME

    def adopt(self, secured: Secured, met_at: Address | None) -> None:
        link = Link(secured)
        peer, old = link.peer, self.links.get(link.peer)
        if peer in self.banned or (old and old.outranks(link)):
            link.abort()
            return
        if old:
            self._forget(old)
            old.abort()
        self._teller.down(peer)
        self.links[peer] = link
        if met_at:
            self._met_at[peer] = met_at
            if peer in self.kept:
                self.kept[peer].met_at = met_at
        self._readers.start(self._read(link))
        self._changed()
        self._teller.up(peer)

    def disconnect(self, peer: bytes) -> None:
        if link := self.links.get(peer):
            self._forget(link)
            link.close()
            asyncio.get_running_loop().call_soon(self._tell_if_down, peer)

    async def close(self) -> None:
        links = list(self.links.values())
        for link in links:
            self.disconnect(link.peer)
        try:
            await self._readers.wait(CLOSE_TIMEOUT)
        finally:
            for link in links:
                link.abort()
            await self._readers.cancel()

    def _redial(self, peer: bytes) -> Redial:
        record = self.gossip.records.get(peer)
        return Redial(self._me > peer, record.contact if record else Contact(), self._met_at.get(peer))

    async def _read(self, link: Link) -> None:
        try:
            await link.receive(self._deliver)
        except BadBytes as error:
            self._teller.notice(
                _("The link to {peer} was closed over bad data: {error}.").format(
                    peer=fingerprint(link.peer), error=error
                )
            )
        finally:
            self._forget(link)
            self._tell_if_down(link.peer)

    def _deliver(self, link: Link, kind: PacketKind, body: bytes) -> None:
        if kind is PacketKind.MESSAGE:
            link.used = True
            self._teller.tell(self._teller.events.message, link.peer, body)
        elif kind is PacketKind.RECORD and (record := self.gossip.hear(link, body, self._worth)):
            if record.peer in self.kept:
                self.kept[record.peer].learn(record.contact)
            self._changed()

    def _worth(self, peer: bytes) -> int:
        return 2 * (peer in self.kept) + (peer in self.links)

    def _forget(self, link: Link) -> None:
        if self.links.get(link.peer) is link:
            del self.links[link.peer]
            self._met_at.pop(link.peer, None)
            self._changed()

    def _tell_if_down(self, peer: bytes) -> None:
        if peer not in self.links:
            self._teller.down(peer)

    def _changed(self) -> None:
        self._graph = None
        self._report_change()
