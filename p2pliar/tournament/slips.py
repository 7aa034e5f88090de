"""Slips: the signed messages that make up a tournament, as entries make up a match."""

from dataclasses import dataclass
from enum import StrEnum

from crypto import commitment, signing
from crypto.errors import Invalid, require
from crypto.hashing import digest, number
from crypto.signing import SIGNATURE_SIZE, SigningKey
from p2pliar.protocol.charter import MAX_NAME
from p2pliar.protocol.entries import entry_id
from p2pliar.protocol.wire import Malformed, decode, encode
from p2pliar.tournament.charter import TournamentCharter
from p2pliar.tournament.results import TableResult


class SlipKind(StrEnum):
    APPLICATION = "application"
    """It travels in its sender's presence, and counts only inside a roll or an admission."""
    ROLL = "roll"
    ADMISSION = "admission"
    OPENING = "opening"
    DEPARTURE = "departure"
    HALT = "halt"
    PROMISE = "promise"
    PROPOSAL = "proposal"
    ACCEPT = "accept"


_LARGEST = dict.fromkeys(SlipKind, 512) | {
    SlipKind.APPLICATION: 1024,
    SlipKind.ROLL: 40 * 1024,
    SlipKind.ADMISSION: 2048,
    SlipKind.PROMISE: 12 * 1024,
    SlipKind.PROPOSAL: 4096,
}
"""In bytes. Each is enough for all that an honest client signs, and a roll holds 32 applications."""


@dataclass(frozen=True)
class _Content:
    kind: str
    tournament: bytes
    sheet: bytes
    sender: bytes
    body: bytes


@dataclass(frozen=True)
class Slip:
    """One of this tournament, whose signature holds."""

    id: bytes
    kind: SlipKind
    sheet: bytes
    """For a vote, the id of the sheet whose successor it decides. For an admission, that of the first."""
    sender: bytes
    body: bytes
    data: bytes


@dataclass(frozen=True)
class Application:
    name: str
    phone: bool
    commitments: tuple[bytes, ...]
    """To the sender's share of each round's coin."""


@dataclass(frozen=True)
class EntrantRoll:
    """The organiser's list of the first entrants, itself first."""

    applications: tuple[bytes, ...]
    successor: int


@dataclass(frozen=True)
class CoinShare:
    """The body of an opening."""

    round: int
    salt: bytes


@dataclass(frozen=True)
class Halt:
    """The sender has stopped waiting at its table, with a copy that has come so far."""

    match: bytes
    progress: tuple[int, ...]


@dataclass(frozen=True)
class VoterHolding:
    """All that a voter holds towards the next sheet."""

    ends_round: bool
    slips: tuple[bytes, ...]
    """The ids of admissions, openings and departures."""
    results: tuple[TableResult, ...] = ()
    unwitnessed: tuple[bytes, ...] = ()
    """The matches that never began, because their witness did not come."""

    @property
    def id(self) -> bytes:
        return digest("tournament holding", encode(self))


@dataclass(frozen=True)
class SheetPromise:
    ballot: int
    accepted: bytes | None
    holding: VoterHolding


def sign_slip(key: SigningKey, tournament: bytes, kind: SlipKind, body: object, sheet: bytes = b"") -> bytes:
    content = encode(_Content(kind.value, tournament, sheet, key.public, encode(body)))
    # Not translated: the label is signed.
    return key.sign("tournament slip", content) + content


def read_slip(tournament: bytes, data: bytes) -> Slip:
    """Raises `Invalid` unless its sender signed it for this tournament. Nobody is to blame for that."""
    require(len(data) <= _LARGEST[SlipKind.ROLL], "the slip is too large")
    signature, signed = data[:SIGNATURE_SIZE], data[SIGNATURE_SIZE:]
    try:
        content = decode(_Content, signed)
        kind = SlipKind(content.kind)
    except ValueError as error:
        raise Invalid("it is no slip") from error
    require(len(data) <= _LARGEST[kind], "the slip is too large")
    require(content.tournament == tournament, "the slip is of another tournament")
    require(
        signing.verify(content.sender, "tournament slip", signed, signature), "its signature does not hold"
    )
    return Slip(entry_id(data), kind, content.sheet, content.sender, content.body, data)


def read_application(charter: TournamentCharter, data: bytes) -> tuple[bytes, Application]:
    """With its sender's key. Raises `Invalid`."""
    slip = read_slip(charter.id, data)
    require(slip.kind is SlipKind.APPLICATION, "it is no application")
    try:
        application = decode(Application, slip.body)
    except Malformed as error:
        raise Invalid(str(error)) from error
    sizes = [len(each) for each in application.commitments]
    require(sizes == [commitment.SIZE] * charter.last_round, "it lacks a commitment for each round")
    require(len(application.name) <= MAX_NAME, "its name is too long")
    return slip.sender, application


def coin_share(secret: bytes, round: int) -> CoinShare:
    return CoinShare(round, digest("tournament coin share", secret, number(round)))


def commitment_to(charter: TournamentCharter, key: bytes, share: CoinShare) -> bytes:
    return commitment.commit(charter.id + key, number(share.round), share.salt)


def commitments_of(charter: TournamentCharter, key: bytes, secret: bytes) -> tuple[bytes, ...]:
    rounds = range(1, charter.last_round + 1)
    return tuple(commitment_to(charter, key, coin_share(secret, round)) for round in rounds)
