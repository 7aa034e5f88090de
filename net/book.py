"""The address book: all that a restarted client needs to find its table again. No I/O."""

from collections.abc import Mapping
from dataclasses import dataclass

from crypto.hashing import DIGEST_SIZE, digest
from crypto.signing import PUBLIC_SIZE
from languages import _
from net.address import Address, Contact, read_contact
from net.errors import BadBytes
from net.hello import TABLE_ID_SIZE, TableAccess
from net.invite import SECRET_SIZE, Invite, key_id
from net.reader import ByteReader

_VERSION = 1


@dataclass(frozen=True)
class Book:
    table: TableAccess
    port: int
    relay: Address | None
    peers: Mapping[bytes, Contact]

    def encode(self) -> bytes:
        secret = self.table.secret or b""
        body = b"".join(
            [
                bytes([_VERSION]) + self.table.id + bytes([bool(secret)]) + secret,
                self.port.to_bytes(2) + Contact(relay=self.relay).encode() + len(self.peers).to_bytes(2),
                *(peer + self.peers[peer].encode() for peer in sorted(self.peers)),
            ]
        )
        return body + digest("address-book", body)


def parse_book(data: bytes) -> Book:
    try:
        return _parse(data)
    except BadBytes as error:
        raise BadBytes(
            _("The saved addresses of the table cannot be read: {error}. Join again with an invite.").format(
                error=error
            )
        ) from None


def leads_to(data: bytes, invite: Invite) -> bool:
    """Whether the book is of the table that the invite is for, as far as can be told before dialling."""
    try:
        book = _parse(data)
    except BadBytes:
        return False
    known = {address for contact in book.peers.values() for address in contact.addresses}
    if invite.key_id:
        return invite.key_id in map(key_id, book.peers)
    return invite.table == book.table.id or not known.isdisjoint(invite.contact.addresses)


def _parse(data: bytes) -> Book:
    body, checksum = data[:-DIGEST_SIZE], data[-DIGEST_SIZE:]
    if checksum != digest("address-book", body):
        raise BadBytes(_("the file is damaged"))
    reader = ByteReader(body)
    if reader.number(1) != _VERSION:
        raise BadBytes(_("a newer p2pliar wrote them"))
    table = TableAccess(reader.take(TABLE_ID_SIZE), reader.take(SECRET_SIZE) if reader.flag() else None)
    port, relay = reader.number(2), read_contact(reader).relay
    peers = {reader.take(PUBLIC_SIZE): read_contact(reader) for _ in range(reader.number(2))}
    reader.finish()
    return Book(table, port, relay, peers)
