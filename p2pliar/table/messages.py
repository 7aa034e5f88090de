"""What clients say to each other over a link: a byte for the kind, then the fields."""

from dataclasses import dataclass
from typing import TypeAlias, TypeVar

from crypto import signing
from crypto.signing import SIGNATURE_SIZE, SigningKey
from p2pliar.games.decks import Pair
from p2pliar.protocol.decks import DeckLabel
from p2pliar.protocol.wire import Malformed, decode, encode
from p2pliar.tournament.results import TableResult

MAX_STATEMENT = 16 * 1024
T = TypeVar("T")


@dataclass(frozen=True)
class Statement:
    """Signed, so that it can be passed on."""

    author: bytes
    content: bytes
    signature: bytes


@dataclass(frozen=True)
class Present:
    statement: Statement


@dataclass(frozen=True)
class Chat:
    statement: Statement


@dataclass(frozen=True)
class Have:
    """The sender follows this match, and holds the entries whose short ids are joined in `ids`."""

    match: bytes
    ids: bytes
    reply: bool = False


@dataclass(frozen=True)
class Batch:
    match: bytes
    entries: tuple[bytes, ...]
    caught_up: bool = False
    """The last of the answer to a `Have`."""


@dataclass(frozen=True)
class Hurry:
    """While `on`, the sender lacks a link to some player, and wants every entry passed on at once."""

    match: bytes
    on: bool


@dataclass(frozen=True)
class Done:
    """The sender has closed its record, so nobody need linger for it."""

    match: bytes


@dataclass(frozen=True)
class OnDevice:
    statement: Statement


@dataclass(frozen=True)
class OnStance:
    statement: Statement


@dataclass(frozen=True)
class Signalled:
    statement: Statement


@dataclass(frozen=True)
class PlayedHere:
    """The sender holds a finished match, which these presences of its players name."""

    presences: tuple[Statement, ...]


@dataclass(frozen=True)
class Stocked:
    """At a tournament: the sender has audited a record with each of these results, and can supply it."""

    results: tuple[TableResult, ...]


@dataclass(frozen=True)
class Wanted:
    result: TableResult
    start: int


@dataclass(frozen=True)
class Supplied:
    """One chunk of a record. A short one is the last."""

    result: TableResult
    start: int
    data: bytes


Stock: TypeAlias = Stocked | Wanted | Supplied


@dataclass(frozen=True)
class DeckWanted:
    label: DeckLabel
    first: int


@dataclass(frozen=True)
class DeckPage:
    """The pairs from row `first` on, or none if the sender lacks that deck."""

    label: DeckLabel
    first: int
    pairs: tuple[Pair, ...]


KnownToVersion1: TypeAlias = Present | Chat | Have | Batch | Hurry | Done
Said: TypeAlias = Present | Chat | OnDevice | OnStance
Message: TypeAlias = (
    Said | DeckWanted | DeckPage | Signalled | PlayedHere | Stock | Have | Batch | Hurry | Done
)
_KINDS: tuple[type[Message], ...] = (
    Present,
    Chat,
    Have,
    Batch,
    Hurry,
    Done,
    OnDevice,
    OnStance,
    Signalled,
    PlayedHere,
    Stocked,
    Wanted,
    Supplied,
    DeckWanted,
    DeckPage,
)


def to_bytes(message: Message) -> bytes:
    return bytes([_KINDS.index(type(message))]) + encode(message)


def from_bytes(data: bytes) -> Message | None:
    """None for a kind that only a later version knows."""
    if not data:
        raise Malformed("it is empty")
    return decode(_KINDS[data[0]], data[1:]) if data[0] < len(_KINDS) else None


def state(key: SigningKey, label: str, table: bytes, value: object) -> Statement:
    content = encode(value)
    return Statement(key.public, content, key.sign(label, table + content))


def believe(statement: Statement, label: str, table: bytes, shape: type[T]) -> T:
    """Raises `Malformed` unless its author signed it under this label, for this table."""
    if len(statement.content) > MAX_STATEMENT or len(statement.signature) != SIGNATURE_SIZE:
        raise Malformed("it has the wrong size")
    if not signing.verify(statement.author, label, table + statement.content, statement.signature):
        raise Malformed("its signature does not hold")
    return decode(shape, statement.content)
