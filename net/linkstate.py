"""Signed records of where each peer is and whom it is linked to, and the graph that they make. No I/O."""

from collections.abc import Collection, Container, Iterable
from dataclasses import dataclass, field

from crypto.signing import PUBLIC_SIZE, SIGNATURE_SIZE, SigningKey, verify
from languages import _
from net.address import Contact, read_contact
from net.errors import BadBytes
from net.limits import MAX_RECORDS
from net.reader import ByteReader

_LABEL = "link-state"


@dataclass(frozen=True)
class LinkState:
    peer: bytes
    serial: int
    contact: Contact
    links: frozenset[bytes]
    signed: bytes = field(repr=False)


def sign_record(
    key: SigningKey, table: bytes, serial: int, contact: Contact, links: Iterable[bytes]
) -> LinkState:
    listed = sorted(links)[:MAX_RECORDS]
    body = key.public + serial.to_bytes(8) + contact.encode() + bytes([len(listed)]) + b"".join(listed)
    return LinkState(key.public, serial, contact, frozenset(listed), body + key.sign(_LABEL, table + body))


def record_heading(data: bytes) -> tuple[bytes, int]:
    """The peer and serial, unchecked: enough to skip a record that is no news."""
    reader = ByteReader(data)
    return reader.take(PUBLIC_SIZE), reader.number(8)


def parse_record(data: bytes, table: bytes) -> LinkState:
    reader = ByteReader(data)
    peer, serial, contact = reader.take(PUBLIC_SIZE), reader.number(8), read_contact(reader)
    links = frozenset(reader.take(PUBLIC_SIZE) for _ in range(reader.count(MAX_RECORDS)))
    signature = reader.take(SIGNATURE_SIZE)
    reader.finish()
    if not verify(peer, _LABEL, table + data[:-SIGNATURE_SIZE], signature):
        raise BadBytes(_("it is a record with a false signature"))
    return LinkState(peer, serial, contact, links, data)


class Graph:
    """Our own links count as we see them. Any other counts only if both its ends claim it."""

    def __init__(self, me: bytes, links: Collection[bytes], records: Iterable[LinkState]) -> None:
        claims = {record.peer: record.links for record in records if record.peer != me}
        self._me = me
        self._neighbours = {
            peer: {other for other in claimed if peer in claims.get(other, ())}
            for peer, claimed in claims.items()
        }
        self._neighbours[me] = set(links)
        for peer in links:
            self._neighbours.setdefault(peer, set()).add(me)

    def reachable(self) -> frozenset[bytes]:
        return frozenset(self._component(self._me, without=None) - {self._me})

    def carriers(self, members: Container[bytes]) -> frozenset[bytes]:
        """Those without whom some of the members, and we, could no longer all reach each other."""
        present = self._component(self._me, without=None)
        needed = {peer for peer in present if peer in members} | {self._me}
        return frozenset(
            peer
            for peer in present
            if (rest := needed - {peer}) and not rest <= self._component(min(rest), without=peer)
        )

    def _component(self, start: bytes, without: bytes | None) -> set[bytes]:
        found, frontier = {start}, [start]
        while frontier:
            for peer in self._neighbours[frontier.pop()] - found:
                if peer != without:
                    found.add(peer)
                    frontier.append(peer)
        return found
