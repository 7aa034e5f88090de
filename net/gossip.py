"""Keeps the newest record of every peer, and passes each on to the links that lack it."""

import time
from collections.abc import Callable, Collection

from crypto.signing import SigningKey
from net.address import Contact
from net.frames import PacketKind, packet
from net.limits import MAX_RECORDS
from net.link import Link
from net.linkstate import LinkState, parse_record, record_heading, sign_record


class Gossip:
    def __init__(self, key: SigningKey, table: bytes) -> None:
        self.records: dict[bytes, LinkState] = {}
        self._key = key
        self._table = table
        self._serial = time.time_ns()

    def hear(self, link: Link, data: bytes, worth: Callable[[bytes], int]) -> LinkState | None:
        """Returns the record if it is news. When the store is full, the peer of least `worth` gives way."""
        peer, serial = record_heading(data)
        known = self.records.get(peer)
        if known and serial <= known.serial:
            link.told[peer] = max(serial, link.told.get(peer, 0))
            return None
        record = parse_record(data, self._table)
        if known is None and len(self.records) >= MAX_RECORDS:
            least = min(self.records.keys() - {self._key.public}, key=worth)
            if worth(least) > worth(peer):
                return None
            del self.records[least]
        self.records[peer] = record
        link.told[peer] = serial
        return record

    def spread(self, contact: Contact, links: Collection[Link]) -> None:
        self._sign_own(contact, frozenset(link.peer for link in links))
        serials = {peer: record.serial for peer, record in self.records.items()}
        for link in links:
            for peer, record in self.records.items():
                if link.told.get(peer, -1) < record.serial:
                    link.send(packet(PacketKind.RECORD, record.signed))
            link.told = dict(serials)

    def _sign_own(self, contact: Contact, links: frozenset[bytes]) -> None:
        # What is stored may have come back from an earlier run whose clock was ahead, so count on from it.
        own = self.records.get(self._key.public)
        if own is None or (own.contact, own.links) != (contact, links):
            self._serial = max(self._serial, own.serial if own else 0) + 1
            self.records[self._key.public] = sign_record(self._key, self._table, self._serial, contact, links)
