"""All that a table can ask of the world. Effects are carried out in order."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from p2pliar.games.values import Prompt
from p2pliar.protocol.charter import Charter
from p2pliar.table.events import Checked
from p2pliar.tournament.charter import TournamentCharter

News: TypeAlias = Literal[
    "message-refused",
    "time-ran-out",
    "watching",
    "too-late-to-witness",
    "cannot-witness",
    "going-on-without",
    "seed-lost",
    "secret-lost",
    "nudged",
    "bot-took-over",
    "stood-up",
]
Failure: TypeAlias = Literal[
    "removed",
    "not-let-in",
    "nobody-there",
    "too-late",
    "full",
    "deserted",
    "cannot-witness",
    "key-in-use",
    "no-phones",
    "bad-deck",
    "wrong-seed",
    "refused-record",
    "called-off",
    "unknown-tournament",
]


@dataclass(frozen=True)
class Send:
    peer: bytes
    data: bytes


@dataclass(frozen=True)
class KeepLinks:
    """These peers, and no others, are redialled."""

    peers: frozenset[bytes]


@dataclass(frozen=True)
class HangUp:
    peer: bytes
    ban: bool = False


@dataclass(frozen=True)
class LiftBan:
    peer: bytes


@dataclass(frozen=True)
class WarnOlder:
    """Tells a released client, in the one way that all its front ends show, that it should upgrade."""

    peer: bytes


@dataclass(frozen=True)
class Announce:
    """What the local network is told of the table."""

    table: str
    game: str
    seats: int
    taken: int
    playing: bool


@dataclass(frozen=True)
class ServePhones:
    on: bool


@dataclass(frozen=True)
class Load:
    """Opens a match's files. A new `seed` must be stored before the answer, `Loaded`."""

    charter: Charter
    seed: bytes | None = field(default=None, repr=False)


@dataclass(frozen=True)
class Save:
    """Adds to the record, and answers `Saved`. What is `durable` must by then outlast a power failure."""

    match: bytes
    entries: tuple[bytes, ...]
    durable: bool
    seal: bool = False


@dataclass(frozen=True)
class Unload:
    """Closes a match's files. Unless it is `resumable`, its seed is destroyed."""

    match: bytes
    resumable: bool


@dataclass(frozen=True)
class OpenTournament:
    """Opens a tournament's files, and is answered by `TournamentOpened` once a secret is stored."""

    charter: TournamentCharter
    player: str
    secret: bytes = field(repr=False)


@dataclass(frozen=True)
class Stow:
    """Adds a piece to the tournament's files, and answers `Stowed` once it would outlast a power failure."""

    name: str
    data: bytes


@dataclass(frozen=True)
class KeepArchive:
    """Stores the tournament's archive, in place of any earlier one."""

    data: bytes


@dataclass(frozen=True)
class ForgetTournament:
    """Destroys the tournament's secret and pieces. Its archive stays."""


@dataclass(frozen=True)
class Check:
    """A slice of checking or proving, to run between events once the links have had their turn."""

    work: Callable[[], Checked]
    lengthy: bool = False
    """It may take seconds, and touches nothing that the table still uses, so it can run aside."""


@dataclass(frozen=True)
class Think:
    """Asks a bot for a move, and is answered by `Decided`."""

    match: bytes
    question: int
    game: str
    level: str
    prompt: Prompt


@dataclass(frozen=True)
class WakeAt:
    """Asks for one `Tick`, in place of any that was asked for before."""

    time: float


@dataclass(frozen=True)
class Notify:
    about: News
    names: tuple[str, ...] = ()
    detail: str = ""


@dataclass(frozen=True)
class Fail:
    """This peer cannot stay, and is leaving."""

    about: Failure
    names: tuple[str, ...] = ()
    detail: str = ""


@dataclass(frozen=True)
class Left:
    """The last effect. The links may be closed once they have sent what they hold."""


LinkEffect: TypeAlias = Send | KeepLinks | HangUp | LiftBan | WarnOlder | Announce | ServePhones
TournamentEffect: TypeAlias = OpenTournament | Stow | KeepArchive | ForgetTournament
Effect: TypeAlias = (
    LinkEffect | TournamentEffect | Load | Save | Unload | Check | Think | WakeAt | Notify | Fail | Left
)
Emit: TypeAlias = Callable[[Effect], None]
