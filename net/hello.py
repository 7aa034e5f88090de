"""What two peers say in a handshake. No I/O."""

import hmac
import secrets
from dataclasses import dataclass, field
from enum import IntEnum

from crypto.hashing import digest
from crypto.signing import PUBLIC_SIZE, SIGNATURE_SIZE, SigningKey, verify
from languages import _
from net.address import Address, Contact, read_contact
from net.errors import BadBytes
from net.noise import KeyPair
from net.reader import ByteReader

MAGIC = b"p2pliar\n"
PREAMBLE_SIZE = len(MAGIC) + 2
TABLE_ID_SIZE = 16
PROOF_SIZE = 32

_LABEL = "handshake"
_SESSION_SIZE = 8


class Admission(IntEnum):
    WELCOME = 0
    PRIVATE = 1
    CROWDED = 2
    BANNED = 3
    OTHER_TABLE = 4


@dataclass(frozen=True)
class TableAccess:
    id: bytes
    secret: bytes | None = field(repr=False)


@dataclass(frozen=True)
class Hello:
    peer: bytes
    table: bytes
    # Tells a restarted client from one that dials again.
    session: bytes
    # Counts the session's handshakes, so that both ends agree which of two links is the newer.
    serial: int
    port: int
    relay: Address | None


class Credentials:
    """Our side of every handshake: a Noise key for this run, vouched for by the lasting signing key."""

    def __init__(self, key: SigningKey, version: int) -> None:
        self.key = key
        self.version = version
        self.static = KeyPair()
        self.port = 0
        self.relay: Address | None = None
        self._signature = key.sign(_LABEL, self.static.public)
        self._session = secrets.token_bytes(_SESSION_SIZE)
        self._serial = 0

    def hello(self, table: bytes) -> tuple[Hello, bytes]:
        self._serial += 1
        numbers = self._serial.to_bytes(8) + self.port.to_bytes(2)
        relay = Contact(relay=self.relay).encode()
        return (
            Hello(self.key.public, table, self._session, self._serial, self.port, self.relay),
            self.key.public + self._signature + table + self._session + numbers + relay,
        )


def parse_hello(data: bytes, static: bytes) -> Hello:
    """`static` is the Noise key that the sender proved it holds."""
    reader = ByteReader(data)
    peer, signature = reader.take(PUBLIC_SIZE), reader.take(SIGNATURE_SIZE)
    table, session = reader.take(TABLE_ID_SIZE), reader.take(_SESSION_SIZE)
    hello = Hello(peer, table, session, reader.number(8), reader.number(2), read_contact(reader).relay)
    reader.finish()
    if not verify(peer, _LABEL, static, signature):
        raise BadBytes(_("its signature does not vouch for its Noise key"))
    return hello


def preamble(version: int, magic: bytes = MAGIC) -> bytes:
    """The same in every version, so that any two can tell each other who is behind."""
    return magic + version.to_bytes(2)


def parse_preamble(data: bytes, magic: bytes = MAGIC) -> int:
    if len(data) != PREAMBLE_SIZE or not data.startswith(magic):
        raise BadBytes(_("it is another protocol"))
    return int.from_bytes(data[len(magic) :])


def parse_verdict(data: bytes) -> tuple[Admission, bytes]:
    reader = ByteReader(data)
    verdict, proof = Admission(reader.count(max(Admission))), reader.take(PROOF_SIZE)
    reader.finish()
    return verdict, proof


def secret_proof(secret: bytes | None, role: str, handshake_hash: bytes) -> bytes:
    """Shows that we hold the invite. It is of no use in any other handshake, and hides the secret."""
    return digest(f"table-secret/{role}", secret or b"", handshake_hash)


def proves_secret(proof: bytes, secret: bytes | None, role: str, handshake_hash: bytes) -> bool:
    return hmac.compare_digest(proof, secret_proof(secret, role, handshake_hash))
