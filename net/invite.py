"""Invites: one word of letters and digits, which chat and mail cannot spoil without it showing."""

import base64
import re
import secrets
import unicodedata
from dataclasses import dataclass, field

from crypto.hashing import digest
from languages import N_, _, ngettext
from net.address import Contact, read_contact
from net.errors import BadBytes, DamagedInvite
from net.hello import TABLE_ID_SIZE
from net.pasted import plain
from net.reader import ByteReader

KEY_ID_SIZE = 16
SECRET_SIZE = 16

_PREFIX = "p2pl1"
# Whoever copies by eye confuses these. The first symbol of the length is a zero.
_PREFIX_AS_READ = re.compile("p2p[l1i]{2}(?=[0o])")
# As links and mail write a space or a line break.
_ESCAPED_SPACE = re.compile("%(?:20|0A|0D)|=(?:20|0A|0D)$", re.IGNORECASE | re.MULTILINE)
_HAS_KEY, _HAS_SECRET, _HAS_TABLE = 1, 2, 4
_CHECKSUM_SIZE = 4
_MOST_PREFIXES = 8
_STANDARD, _CROCKFORD = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567", "0123456789abcdefghjkmnpqrstvwxyz"
_TO_CROCKFORD = str.maketrans(_STANDARD, _CROCKFORD, "=")
_FROM_CROCKFORD = str.maketrans(_CROCKFORD + "oil", _STANDARD + "ABB")
_LONG_WORD = re.compile(r"(?=[a-z]*[0-9])[a-z0-9]{40}", re.IGNORECASE)
_DAMAGED = N_(
    "That invite is damaged: a character is missing or wrong. Ask for it again, and copy all of it."
)


@dataclass(frozen=True)
class Invite:
    contact: Contact
    # None accepts whoever answers, as when joining by address.
    key_id: bytes | None = None
    secret: bytes | None = field(default=None, repr=False)
    # Names a table where any of its members will do. Unlike a key, it is not proven: anybody can claim it.
    table: bytes | None = None

    def __str__(self) -> str:
        body = self.encode()
        counted = len(body).to_bytes(2) + body
        return _PREFIX + _to_symbols(counted + digest("invite", counted)[:_CHECKSUM_SIZE])

    def encode(self) -> bytes:
        fields = {_HAS_KEY: self.key_id, _HAS_SECRET: self.secret, _HAS_TABLE: self.table}
        present = {flag: value for flag, value in fields.items() if value}
        return bytes([sum(present)]) + b"".join(present.values()) + self.contact.encode()


def key_id(public: bytes) -> bytes:
    return digest("key-id", public)[:KEY_ID_SIZE]


def new_secret() -> bytes:
    return secrets.token_bytes(SECRET_SIZE)


def decode_invite(body: bytes) -> Invite:
    reader = ByteReader(body)
    flags = reader.count(_HAS_KEY | _HAS_SECRET | _HAS_TABLE)
    key = reader.take(KEY_ID_SIZE) if flags & _HAS_KEY else None
    secret = reader.take(SECRET_SIZE) if flags & _HAS_SECRET else None
    table = reader.take(TABLE_ID_SIZE) if flags & _HAS_TABLE else None
    contact = read_contact(reader)
    reader.finish()
    if not contact.addresses and not (contact.relay and key):
        raise BadBytes(_("it leads nowhere"))
    return Invite(contact, key, secret, table)


def resembles_invite(text: str) -> bool:
    """True of an invite even when the damage is in its prefix."""
    return _PREFIX in _squeezed(text) or _LONG_WORD.search(text[:256]) is not None


def parse_invite(text: str) -> Invite:
    """Finds an invite in pasted text, whatever its case, wrapping, quoting or surroundings."""
    symbols = _squeezed(text)
    prefixes = list(_PREFIX_AS_READ.finditer(symbols))[:_MOST_PREFIXES]
    bodies = {_checked_body(symbols[prefix.end() :]) for prefix in prefixes} - {None}
    if len(bodies) > 1:
        said = ngettext(
            "That holds {count} invite. Copy just the one that you want.",
            "That holds {count} different invites. Copy just the one that you want.",
            len(bodies),
        )
        raise DamagedInvite(said.format(count=len(bodies)))
    body = bodies.pop() if bodies else None
    if body is None:
        raise DamagedInvite(_(_DAMAGED))
    try:
        return decode_invite(body)
    except BadBytes:
        raise DamagedInvite(_("That invite comes from a newer p2pliar. Upgrade yours to use it.")) from None


def _squeezed(text: str) -> str:
    unescaped = _ESCAPED_SPACE.sub("", plain(text))
    return re.sub("[^a-z0-9]", "", unicodedata.normalize("NFKC", unescaped).lower())


def _checked_body(symbols: str) -> bytes | None:
    try:
        size = 2 + int.from_bytes(_from_symbols(symbols, 2))
        data = _from_symbols(symbols, size + _CHECKSUM_SIZE)
    except ValueError:
        return None
    counted, checksum = data[:size], data[size:]
    return counted[2:] if checksum == digest("invite", counted)[:_CHECKSUM_SIZE] else None


def _to_symbols(data: bytes) -> str:
    return base64.b32encode(data).decode().translate(_TO_CROCKFORD)


def _from_symbols(symbols: str, size: int) -> bytes:
    standard = symbols[: (size * 8 + 4) // 5].translate(_FROM_CROCKFORD)
    return base64.b32decode(standard + "=" * (-len(standard) % 8))
