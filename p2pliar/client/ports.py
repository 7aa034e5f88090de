"""The three things that a client needs of the machine that it runs on. Any of them may raise `UserError`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from random import Random
from typing import Any, Protocol, TypeAlias, TypeVar

from crypto.signing import SigningKey
from p2pliar.client.settings import Settings
from p2pliar.client.state import Entrance
from p2pliar.errors import UserError
from p2pliar.protocol.charter import Charter
from p2pliar.table.effects import LinkEffect, Load, OpenTournament, Save, Stow
from p2pliar.table.events import Loaded, TableEvent, TournamentOpened
from p2pliar.tournament.charter import TournamentCharter

T = TypeVar("T")
TableTest: TypeAlias = Callable[[bytes], bool]
"""Whether an address book that was stored with a match belongs to the table being joined."""


class Worker(Protocol):
    """The one thread on which a client runs, with its clocks and its randomness."""

    random: Random

    def now(self) -> float: ...
    def time_of_day(self) -> int:
        """In nanoseconds."""

    def soon(self, call: Callable[[], None]) -> None:
        """In order, and from any thread."""

    def at(self, time: float, call: Callable[[], None]) -> Callable[[], None]:
        """Returns the way to cancel it."""

    def aside(self, work: Callable[[], T], then: Callable[[Callable[[], T]], None]) -> None:
        """Long work that holds nothing up. `then` gets a call that returns or raises its outcome."""


class MatchFiles(Protocol):
    loaded: Loaded
    record: str
    """Where the user can find it."""
    rebuilding: bool
    """The record was damaged, and has been begun afresh."""

    def save(self, save: Save, then: Callable[[], None]) -> None: ...
    def note_addresses(self, book: bytes) -> None: ...
    def load_notes(self) -> Mapping[str, str]: ...
    def save_notes(self, notes: Mapping[str, str]) -> None: ...
    def close(self, resumable: bool) -> None: ...


class TournamentFiles(Protocol):
    opened: TournamentOpened

    def stow(self, stow: Stow, then: Callable[[], None]) -> None: ...
    def note_addresses(self, book: bytes) -> None: ...
    def keep_archive(self, data: bytes) -> str:
        """Returns where the user can find it."""

    def forget(self) -> None: ...


class Store(Protocol):
    """A key that it hands out is this client's alone, until each claim has been released."""

    def first_key(self) -> bytes: ...
    def claim_key(self, name: str, is_that_table: TableTest | None = None) -> SigningKey: ...
    def claim_unfinished(
        self, record: str | None
    ) -> tuple[SigningKey, Charter | TournamentCharter | None, bytes]:
        """A match or a tournament, with its address book, which is empty for a match played alone."""

    def release(self, key: SigningKey) -> None: ...
    def open_match(self, key: SigningKey, load: Load, book: bytes) -> MatchFiles: ...
    def open_tournament(self, key: SigningKey, opening: OpenTournament, book: bytes) -> TournamentFiles: ...
    def load_settings(self) -> Settings: ...
    def save_settings(self, changes: Mapping[str, Any]) -> None: ...
    def login_name(self) -> str: ...
    def load_acquaintances(self) -> None: ...
    def has_new_key(self, name: str, key: bytes) -> bool: ...
    def remember(self, charter: Charter) -> None: ...
    def explain(self, error: Exception) -> UserError:
        """Keeps what a report of a fault will need."""


@dataclass(frozen=True)
class LinkInfo:
    table: bytes = b""
    invite: str = ""
    port: int = 0
    private: bool = False
    book: bytes = b""
    carriers: frozenset[bytes] = frozenset()
    url: str = ""
    far_url: str = ""
    served_by: bytes | None = None
    """On a phone: the key of the desktop that served its page, or nothing for a relay."""
    entrance: Entrance = field(default_factory=Entrance)


class LinkListener(Protocol):
    def hear(self, event: TableEvent) -> None:
        """The first is `Reached`, and says that the table is there."""

    def remark(self, sentence: str) -> None: ...
    def abort(self, error: Exception) -> None: ...


class Transport(Protocol):
    """One table's links. Call `open`, `join` or `rejoin` once, and `close` at the end."""

    def open(self, key: SigningKey, private: bool) -> None: ...
    def join(self, where: str | None, key_for: Callable[[TableTest], SigningKey]) -> None: ...
    def rejoin(self, key: SigningKey, book: bytes) -> None: ...
    def info(self) -> LinkInfo: ...
    def carry_out(self, effect: LinkEffect) -> None: ...
    def close(self, then: Callable[[], None]) -> None: ...


@dataclass(frozen=True)
class Ports:
    store: Store
    worker: Worker
    transport: Callable[[LinkListener], Transport]
