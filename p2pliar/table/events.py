"""All that can happen to a table."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, TypeAlias

from p2pliar.games.values import Moment
from p2pliar.protocol.charter import Charter

if TYPE_CHECKING:
    from p2pliar.table.table import Table


@dataclass(frozen=True)
class Command:
    """Something that the player wants. If it is refused, `Table.handle` raises `UserError`."""

    apply: Callable[["Table"], None]


@dataclass(frozen=True)
class Tick:
    """The time of the last `WakeAt` has come."""


@dataclass(frozen=True)
class LinkUp:
    peer: bytes


@dataclass(frozen=True)
class LinkDown:
    peer: bytes


@dataclass(frozen=True)
class Reached:
    """The peers joined to this one by any chain of links."""

    peers: frozenset[bytes]


@dataclass(frozen=True)
class Received:
    peer: bytes
    data: bytes


@dataclass(frozen=True)
class Loaded:
    """The answer to `Load`: what this peer has stored of a match."""

    charter: Charter
    seed: bytes | None = field(repr=False)
    """None for a spectator, and for a member who has lost it."""
    seed_file: str = ""
    fresh: bool = False
    """The match begins now, so this peer cannot have signed anything in it."""
    entries: tuple[bytes, ...] = ()
    hearsay: tuple[bytes, ...] = ()
    """Entries from other copies of the record, and from the sound part of a damaged one."""


@dataclass(frozen=True)
class Saved:
    match: bytes


@dataclass(frozen=True)
class TournamentOpened:
    """What this peer has stored of a tournament."""

    secret: bytes = field(repr=False)
    pieces: Mapping[str, bytes]
    returned: bool
    """It has been here before, and so may have signed more than its pieces hold."""


@dataclass(frozen=True)
class Stowed:
    name: str


@dataclass(frozen=True)
class Checked:
    match: bytes
    opened: tuple[Moment, ...] | None = None
    """The match with every hand open, if that was the work."""


@dataclass(frozen=True)
class Decided:
    """The answer to `Think`."""

    match: bytes
    question: int
    index: int


MatchEvent: TypeAlias = Loaded | Saved | Checked | Decided
TableEvent: TypeAlias = (
    Command | Tick | LinkUp | LinkDown | Reached | Received | MatchEvent | TournamentOpened | Stowed
)
