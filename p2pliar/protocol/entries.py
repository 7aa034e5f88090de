"""The signed entries that make up a match, and the bodies of those that are not steps."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import TypeAlias

from crypto import signing
from crypto.errors import Invalid, require
from crypto.hashing import digest
from crypto.signing import SigningKey
from p2pliar.protocol.charter import Charter
from p2pliar.protocol.wire import OPTIONAL, Malformed, decode, encode

MAX_ENTRY = 128 * 1024
SIGNATURE_SIZE = 64


class Kind(StrEnum):
    """Each kind is also the label that it is signed under."""

    STEP = "step"
    NOTICE = "notice"
    WISH = "wish"
    PROMISE = "promise"
    PROPOSAL = "proposal"
    ACCEPT = "accept"
    SEED = "seed"
    DECISION = "decision"


_KINDS = {1: frozenset(Kind) - {Kind.DECISION}, 2: frozenset(Kind)}


@dataclass(frozen=True)
class Message:
    """`epoch`, `step` and `previous` name a place in the chain. A vote names its epoch's first place."""

    version: int
    kind: str
    match: bytes
    epoch: int
    step: int
    previous: bytes
    sender: int
    body: bytes


@dataclass(frozen=True)
class Signed:
    """A message of this match whose signature holds."""

    id: bytes
    message: Message
    entry: bytes


@dataclass(frozen=True)
class Notice:
    """The sender leaves. `spoke`: whether its last step message is at the place named, or before it."""

    spoke: bool
    share: bytes | None


@dataclass(frozen=True)
class Wish:
    """The sender has waited long enough for `peer` at the place named."""

    peer: int
    why: str


@dataclass(frozen=True)
class Leaver:
    peer: int
    why: str
    """One of "out", "resigned", "dropped", "timed-out" and "cheated"."""
    share: bytes | None = None
    notice: bytes = field(default=b"", metadata=OPTIONAL)
    """In version 2, the id of the notice that `why` or `share` comes from."""


@dataclass(frozen=True)
class Head:
    """The highest complete step, as the number and the previous hash of the place after it."""

    step: int
    previous: bytes


@dataclass(frozen=True)
class Outcome:
    """How an epoch ends: at this head, without these peers."""

    head: Head
    leavers: tuple[Leaver, ...]


@dataclass(frozen=True)
class Promise:
    ballot: int
    head: Head
    accepted: bytes | None
    """The id of the latest proposal that the sender accepted."""


@dataclass(frozen=True)
class Proposal:
    ballot: int
    outcome: Outcome
    promises: tuple[bytes, ...]


@dataclass(frozen=True)
class Accept:
    proposal: bytes


@dataclass(frozen=True)
class Decision:
    """One of a roster of two ends the epoch alone, since the other is leaving."""

    outcome: Outcome
    accepted: bytes | None
    """The id of the latest proposal that the sender accepted, whose outcome this repeats."""


Vote: TypeAlias = Promise | Proposal | Accept | Decision
VOTES: dict[str, type[Vote]] = {
    Kind.PROMISE: Promise,
    Kind.PROPOSAL: Proposal,
    Kind.ACCEPT: Accept,
    Kind.DECISION: Decision,
}


def read_vote(message: Message) -> Vote:
    return decode(VOTES[message.kind], message.body)


def votes_cited(vote: Vote) -> tuple[bytes, ...]:
    if isinstance(vote, Promise | Decision):
        return () if vote.accepted is None else (vote.accepted,)
    return vote.promises if isinstance(vote, Proposal) else (vote.proposal,)


def notices_cited(vote: Vote) -> tuple[bytes, ...]:
    leavers = vote.outcome.leavers if isinstance(vote, Proposal | Decision) else ()
    return tuple(leaver.notice for leaver in leavers if leaver.notice)


def entry_id(entry: bytes) -> bytes:
    """Leaves the signature out, so that signing the same words twice makes no second version."""
    return digest("entry id", entry[SIGNATURE_SIZE:])


def sign(key: SigningKey, message: Message) -> Signed:
    content = encode(message)
    entry = key.sign(message.kind, content) + content
    return Signed(entry_id(entry), message, entry)


def read_entry(charter: Charter, entry: bytes) -> Signed:
    """Raises `Invalid` unless a member signed the entry for this match. Nobody is to blame for that."""
    require(len(entry) <= MAX_ENTRY, "the entry is too large")
    signature, content = entry[:SIGNATURE_SIZE], entry[SIGNATURE_SIZE:]
    try:
        message = decode(Message, content)
    except Malformed as error:
        raise Invalid(str(error)) from error
    require(message.version == charter.version, "the entry is of another version")
    require(message.kind in _KINDS[charter.version], "the entry is of an unknown kind")
    require(message.match == charter.match_id, "the entry is of another match")
    require(0 <= message.sender < len(charter.members), "the sender is not a member")
    key = charter.members[message.sender].key
    require(signing.verify(key, message.kind, content, signature), "the signature does not hold")
    return Signed(entry_id(entry), message, entry)
