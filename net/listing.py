"""A table's entry in mDNS. No I/O."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import zip_longest

from languages import _
from net.address import Address, Contact, distinct, parse_ip
from net.errors import BadBytes
from net.hello import TABLE_ID_SIZE
from net.invite import Invite, decode_invite
from net.reader import ByteReader

SERVICE = "_p2pliar._tcp.local."

_LONGEST_NAME = 64
# A TXT value holds under 255 bytes, and 64 characters can take 256, so the entry is cut into pieces.
_PIECE_SIZE = 240
_MOST_PIECES = 16
_PRIVATE, _PLAYING = 1, 2


@dataclass(frozen=True)
class NearbyTable:
    """`name`, `label` and `game` are a stranger's text, and nothing here is authenticated."""

    id: str
    name: str
    game: str
    invite: Invite
    private: bool
    version: int
    seats: int
    taken: int
    playing: bool
    # The name, with a suffix if another table has it too.
    label: str


def encode_listing(table: NearbyTable) -> dict[bytes, bytes]:
    invite = replace(table.invite, secret=None).encode()
    flags = _PRIVATE * table.private | _PLAYING * table.playing
    texts = (text[:_LONGEST_NAME].encode(errors="replace") for text in (table.name, table.game))
    entry = b"".join(
        [
            table.version.to_bytes(2) + bytes.fromhex(table.id) + bytes([flags, table.seats, table.taken]),
            *(len(field).to_bytes(2) + field for field in (*texts, invite)),
        ]
    )
    starts = range(0, len(entry), _PIECE_SIZE)
    return {b"t%d" % number: entry[start : start + _PIECE_SIZE] for number, start in enumerate(starts)}


def parse_listing(text: Mapping[bytes, bytes | None], hosts: Iterable[str], port: int) -> NearbyTable:
    """`hosts` and `port` come from the A, AAAA and SRV records. A later version may add fields at the end."""
    reader = ByteReader(b"".join(text.get(b"t%d" % number) or b"" for number in range(_MOST_PIECES)))
    version, table_id = reader.number(2), reader.take(TABLE_ID_SIZE).hex()
    flags, seats, taken = reader.take(3)
    name, game = _read_text(reader), _read_text(reader)
    invite = decode_invite(reader.take(reader.number(2)))
    if invite.secret or not invite.key_id or not 0 < port < 65536:
        raise BadBytes(_("it is no table's entry"))
    heard = [
        Address(str(ip), port)
        for ip in map(parse_ip, hosts)
        if ip and not ip.is_multicast and not ip.is_unspecified
    ]
    invite = replace(
        invite, contact=Contact(distinct([*invite.contact.addresses, *heard]), invite.contact.relay)
    )
    private, playing = bool(flags & _PRIVATE), bool(flags & _PLAYING)
    return NearbyTable(table_id, name, game, invite, private, version, seats, taken, playing, name)


def merged(listings: Iterable[NearbyTable]) -> list[NearbyTable]:
    """One entry for each table, however many of its members announce it, with twins told apart."""
    announcers: dict[str, list[NearbyTable]] = {}
    for listing in listings:
        announcers.setdefault(listing.id, []).append(listing)
    tables = {table_id: _through_any(each) for table_id, each in announcers.items()}
    names = Counter(table.name.casefold() for table in tables.values())
    return [
        replace(table, label=twin_label(table)) if names[table.name.casefold()] > 1 else table
        for table in sorted(tables.values(), key=lambda table: (table.name.casefold(), table.id))
    ]


def twin_label(table: NearbyTable) -> str:
    return f"{table.name} #{table.id[:4]}"


def _through_any(listings: list[NearbyTable]) -> NearbyTable:
    """A member can announce from behind a firewall that lets nobody in, so all of them are dialled."""
    first = listings[0]
    if len(listings) == 1:
        return first
    rounds = zip_longest(*(listing.invite.contact.addresses for listing in listings))
    addresses = distinct(address for each in rounds for address in each if address)
    return (
        replace(first, invite=Invite(Contact(addresses), table=bytes.fromhex(first.id)))
        if addresses
        else first
    )


def _read_text(reader: ByteReader) -> str:
    return reader.take(reader.number(2)).decode(errors="replace")[:_LONGEST_NAME]
