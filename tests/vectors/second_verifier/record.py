"""Frames and the verdict ("The record" in docs/protocol.md)."""

from .encoding import MOST_BYTES, Refused, check_signature, decode, digest, require
from .match import CHARTER, Match
from .votes import NotKept

MAGIC = b"p2pliar record\x00\x01"
HEADER, ENTRY, SEAL = 1, 2, 3


def frames(data):
    """Yields each whole frame's type and payload, and the running checksum before it."""
    require(data.startswith(MAGIC))
    checksum, rest = MAGIC, data[len(MAGIC) :]
    while len(rest) >= 13:
        head, length = rest[:13], int.from_bytes(rest[1:5], "big")
        if head[5:] != digest("record head", checksum, head[:5])[:8]:
            require(not any(rest[5:]))
            return
        require(length <= MOST_BYTES)
        payload, tail = rest[13 : 13 + length], rest[13 + length :]
        following = digest("record frame", checksum, head, payload)
        if tail[:8] != following[:8]:
            require(len(tail) < 8 or not any(tail))
            return
        require(head[0] != SEAL or len(tail) == 8)
        yield head[0], payload, checksum
        checksum, rest = following, tail[8:]


def replay(data):
    """The match that a record holds, and whether the record is sealed."""
    found = list(frames(data))
    require(found and found[0][0] == HEADER)
    charter, recorder = decode(found[0][1], (CHARTER, 32))
    match = Match(charter)
    for kind, payload, checksum in found[1:]:
        if kind == SEAL:
            check_signature(recorder, "record seal", checksum, payload)
        else:
            require(kind == ENTRY)
            match.keep(payload)
    return match, found[-1][0] == SEAL


def verify(data):
    try:
        match, sealed = replay(data)
    except (Refused, NotKept):
        return {"verdict": "damaged", "match": None, "winners": [], "cheaters": []}
    owners = match.places[match.id].game.owners
    complete = sealed and match.result and not match.result.game.abandoned
    return {
        "verdict": "cheating" if match.cheaters else "valid" if complete else "incomplete",
        "match": match.id.hex(),
        "winners": match.result.game.winners if match.result else [],
        "cheaters": [seat for seat, peer in enumerate(owners) if peer in match.cheaters],
    }
