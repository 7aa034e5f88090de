"""What a relay and its clients say before it starts to copy bytes. No I/O."""

from dataclasses import dataclass
from enum import IntEnum

from crypto.signing import PUBLIC_SIZE, SIGNATURE_SIZE, SigningKey, verify
from languages import _
from net.errors import BadBytes
from net.invite import KEY_ID_SIZE, key_id
from net.reader import ByteReader

MAGIC = b"p2prelay"
VERSION = 1
CHALLENGE_SIZE = 32
TICKET_SIZE = 16
PING_EVERY = 1.0

_LABEL = "relay-listen"


class RelayAction(IntEnum):
    LISTEN = 0
    CALL = 1
    ANSWER = 2


class RelayReply(IntEnum):
    READY = 0
    ABSENT = 1
    FULL = 2


@dataclass(frozen=True)
class RelayRequest:
    wish: RelayAction
    # The key id that listens or is called, or the ticket of the call that is answered.
    subject: bytes


def listen_request(key: SigningKey, challenge: bytes) -> bytes:
    """Signed, so that nobody can take another's calls."""
    return bytes([RelayAction.LISTEN]) + key.public + key.sign(_LABEL, challenge)


def parse_request(data: bytes, challenge: bytes) -> RelayRequest:
    reader = ByteReader(data)
    wish = RelayAction(reader.count(max(RelayAction)))
    if wish is RelayAction.LISTEN:
        public = reader.take(PUBLIC_SIZE)
        if not verify(public, _LABEL, challenge, reader.take(SIGNATURE_SIZE)):
            raise BadBytes(_("its signature is false"))
        subject = key_id(public)
    else:
        subject = reader.take(KEY_ID_SIZE if wish is RelayAction.CALL else TICKET_SIZE)
    reader.finish()
    return RelayRequest(wish, subject)


def parse_status(data: bytes) -> RelayReply:
    reader = ByteReader(data)
    status = RelayReply(reader.count(max(RelayReply)))
    reader.finish()
    return status
