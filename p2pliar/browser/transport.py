"""The `Transport` port: one table's mesh, inside WebSockets."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace

from crypto.signing import SigningKey
from languages import _
from net.book import parse_book
from net.dialling import Dial
from net.errors import NetError, Unreachable
from net.hello import Credentials
from net.invite import Invite, key_id
from net.mesh import Mesh
from p2pliar.browser.station import PageStation
from p2pliar.browser.store import BrowserStore, LastTable
from p2pliar.client.ports import LinkInfo, LinkListener, TableTest
from p2pliar.errors import UserError
from p2pliar.mesh_transport import MeshTransport


class BrowserTransport(MeshTransport):
    def __init__(self, station: PageStation, store: BrowserStore, listener: LinkListener) -> None:
        super().__init__(listener)
        self._station = station
        self._store = store
        self._served_by: bytes | None = store.last_table.served_by
        """None while it is whoever answers at the page's address."""

    def open(self, key: SigningKey, private: bool) -> None:
        raise UserError(_("A phone cannot open a table. Open one on a computer, and scan its code."))

    def join(self, where: str | None, key_for: Callable[[TableTest], SigningKey]) -> None:
        """At the page's own address or, if that desktop has gone, at any other of the last table."""
        self._mesh = mesh = Mesh(key_for(lambda _: False), self, self._station)

        async def join() -> None:
            invite = self._station.invite()
            try:
                self._served_by = b"" if invite.contact.relay else None
                await mesh.join(invite)
            except Unreachable:
                self._served_by = self._store.last_table.served_by
                for other in _ways_back(self._store.last_table.book):
                    with suppress(Unreachable):
                        await mesh.join(other)
                        return
                raise

        self._arrive(join())

    def rejoin(self, key: SigningKey, book: bytes) -> None:
        self._mesh = Mesh(key, self, self._station)
        self._arrive(self._mesh.resume(book))

    def link_up(self, peer: bytes) -> None:
        if self._served_by is None:
            self._served_by = peer
        super().link_up(peer)

    def info(self) -> LinkInfo:
        return replace(super().info(), served_by=self._served_by or b"")

    def book_changed(self) -> None:
        super().book_changed()
        if self._mesh and self._served_by is not None:
            self._store.note_table(LastTable(self._mesh.address_book(), self._served_by))


async def another_table_answers(station: PageStation, key: SigningKey, book: bytes) -> bool:
    """The same address serves next week's table too, and then last week's match must not be resumed."""
    try:
        dial = Dial.invited(Credentials(key, station.version), station.invite(), station.connect)
        reached = await dial.first_to_answer()
        reached.abandon()
        return reached.answered.theirs.table != parse_book(book).table.id
    except NetError:
        return False


def _ways_back(saved: bytes) -> Iterator[Invite]:
    if saved:
        book = parse_book(saved)
        for peer, contact in book.peers.items():
            if contact.addresses or contact.relay:
                yield Invite(contact, key_id(peer), book.table.secret, book.table.id)
