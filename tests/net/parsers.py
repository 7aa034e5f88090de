"""Each parser of outside bytes, with a sound input to start from and the one error that it may raise."""

from dataclasses import dataclass
from typing import Any

from crypto.hashing import digest
from crypto.signing import SigningKey
from net.address import Address, Contact
from net.book import Book, parse_book
from net.errors import BadBytes, BadSetting, DamagedInvite
from net.finding import parse_where
from net.frames import FrameSplitter, PacketKind, PacketSplitter, frame, packet
from net.hello import Credentials, TableAccess, parse_hello, parse_verdict
from net.invite import Invite, decode_invite, parse_invite
from net.linkstate import parse_record, sign_record
from net.listing import NearbyTable, encode_listing, parse_listing
from net.noise import Handshake
from net.relay.protocol import listen_request, parse_request

KEY = SigningKey(bytes(32))
TABLE = TableAccess(bytes(range(16)), bytes(range(16, 32)))
CONTACT = Contact((Address("100.64.0.7", 24747), Address("fd7a::7", 4800)), Address("relay.example", 24748))
INVITE = Invite(CONTACT, bytes(range(32, 48)), TABLE.secret)
BOOK = Book(TABLE, 24747, CONTACT.relay, {KEY.public: CONTACT})
IDENTITY = Credentials(KEY, 1)
LISTING = NearbyTable(TABLE.id.hex(), "Dr. 骰", "dice", INVITE, True, 1, 4, 1, False, "")


@dataclass(frozen=True)
class Parser:
    parse: Any
    sound: bytes
    error: Any = BadBytes


def _frames(data):
    packets = PacketSplitter()
    return [each for body in FrameSplitter().feed(data) for each in packets.feed(body)]


def _text(data):
    return data.decode(errors="surrogateescape")


PARSERS = {
    "frames": Parser(
        _frames, frame(packet(PacketKind.MESSAGE, b"bid") + packet(PacketKind.KEEP_ALIVE, b"")) * 2
    ),
    "noise": Parser(
        lambda data: Handshake(IDENTITY.static, b"", initiator=False).read(data), bytes(range(40))
    ),
    "hello": Parser(lambda data: parse_hello(data, IDENTITY.static.public), IDENTITY.hello(TABLE.id)[1]),
    "verdict": Parser(parse_verdict, bytes(33)),
    "invite": Parser(lambda data: parse_invite(_text(data)), str(INVITE).encode(), DamagedInvite),
    "invite-body": Parser(lambda data: str(decode_invite(data)), INVITE.encode()),
    "where": Parser(
        lambda data: str(parse_where(_text(data))), b"[fe80::7%e0]:48", (DamagedInvite, BadSetting)
    ),
    "mdns": Parser(
        lambda data: str(parse_listing({b"t0": data, b"t1": None}, ["fe80::7%2", "junk"], 1).invite),
        encode_listing(LISTING)[b"t0"],
    ),
    "link-state": Parser(
        lambda data: parse_record(data, TABLE.id), sign_record(KEY, TABLE.id, 1, CONTACT, [KEY.public]).signed
    ),
    "relay": Parser(lambda data: parse_request(data, bytes(32)), listen_request(KEY, bytes(32))),
    "book": Parser(lambda data: parse_book(data + digest("address-book", data)), BOOK.encode()[:-32]),
}
