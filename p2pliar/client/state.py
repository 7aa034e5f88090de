"""What front ends draw: one immutable snapshot, in which all text from players is already harmless.

Times are `time.monotonic()` values, so that a screen can count without a new snapshot.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from p2pliar.games.base import Bluff
from p2pliar.games.values import Moment, Options, Prompt
from p2pliar.storage.settings import Settings

Screen: TypeAlias = Literal["home", "connecting", "lobby", "match", "closed"]
Leaving: TypeAlias = Literal["out", "resigned", "dropped", "timed-out", "cheated"]


@dataclass(frozen=True)
class Notice:
    """A sentence to show once. Numbers only grow."""

    number: int
    text: str
    exit_code: int = 0
    """Above zero when something that the user asked for failed."""


@dataclass(frozen=True)
class Nearby:
    name: str
    label: str
    """The name, told apart from its twins."""
    game: str
    invite: str
    seats: int
    taken: int
    playing: bool
    private: bool
    obstacle: str = ""
    """Why a click cannot join it, if it cannot."""


@dataclass(frozen=True)
class TableTerms:
    strict: bool = False
    sealed: bool = False
    turn_clock: int = 0
    """Seconds for a move; 0 is no clock."""
    hints: bool = True
    """Whether screens may offer the automatic notebook and the odds."""


@dataclass(frozen=True)
class Setup:
    """A table to open."""

    game: str
    seats: int | None = None
    """All seats, bots included. None: the game's usual number."""
    options: Options = field(default_factory=dict)
    bots: tuple[str, ...] = ()
    """One level for each bot."""
    terms: TableTerms = TableTerms()
    table: str = ""
    private: bool = False


@dataclass(frozen=True)
class Person:
    id: str
    name: str
    fingerprint: str
    me: bool = False
    leads: bool = False
    seated: bool = False
    watching: bool = False
    """By choice. Someone neither seated nor watching waits for a seat."""
    ready: bool = False
    reachable: bool = True
    muted: bool = False
    new_key: bool = False
    """This name was last met with another key."""


@dataclass(frozen=True)
class ChatLine:
    number: int
    person: str
    name: str
    text: str
    mine: bool = False


@dataclass(frozen=True)
class Score:
    name: str
    wins: int
    played: int
    me: bool = False


@dataclass(frozen=True)
class Table:
    """The company, which lasts from match to match."""

    name: str
    invite: str = ""
    """Empty when playing alone against bots."""
    port: int = 0
    private: bool = False
    people: tuple[Person, ...] = ()
    chat: tuple[ChatLine, ...] = ()
    scores: tuple[Score, ...] = ()
    warnings: tuple[str, ...] = ()


@dataclass(frozen=True)
class LobbySeat:
    name: str
    person: str
    """The id of the player, or of whoever runs the bot."""
    bot: str | None = None
    ready: bool = False
    me: bool = False


@dataclass(frozen=True)
class Lobby:
    game: str
    options: Options
    terms: TableTerms
    seats: tuple[LobbySeat | None, ...]
    """The taken seats, then None for each free one."""
    seat_counts: range
    revision: str
    """Names what is on offer. `Client.set_ready` takes it, so that nobody agrees unseen."""
    leading: bool = False
    seated: bool = False
    ready: bool = False
    waiting: str = ""
    """A sentence on what keeps the match from starting."""
    notes: tuple[str, ...] = ()


@dataclass(frozen=True)
class MatchSeat:
    name: str
    fingerprint: str
    bot: str | None = None
    me: bool = False
    awaited: bool = False
    unreachable: bool = False
    left: Leaving | None = None
    """How its peer left the roster. The game's view says which seats are out."""


@dataclass(frozen=True)
class Question:
    id: int
    prompt: Prompt


@dataclass(frozen=True)
class Wait:
    sentence: str
    """Whom the table waits for and why, without the time."""
    since: float
    seats: tuple[int, ...] = ()
    deadline: float | None = None
    """When the turn clock, or the patience for a missing peer, runs out."""
    trouble: bool = False
    """More than a player thinking: a lost link, a stall or a vote."""


@dataclass(frozen=True)
class MarkedBluff:
    moment: int
    """An index into the moments with every hand open."""
    bluff: Bluff


@dataclass(frozen=True)
class Result:
    winners: tuple[int, ...]
    why: str
    sentence: str
    record: str
    """The path of the record."""
    settled: bool = False
    """The record is closed, so the process may exit."""
    resumable: bool = False
    """Given up undecided, because too few could be reached."""
    revealing: str = ""
    """Why the open hands are not here, or not yet."""
    opened: tuple[Moment, ...] = ()
    bluffs: tuple[MarkedBluff, ...] = ()
    unreached: bool = False
    """Nobody was there at all when this peer came back."""


@dataclass(frozen=True)
class MatchState:
    id: str
    game: str
    options: Options
    terms: TableTerms
    seats: tuple[MatchSeat, ...]
    me: int | None
    """My seat; None for a spectator."""
    moments: tuple[Moment, ...] = ()
    history: int = 0
    """Changes when `moments` was replaced rather than extended."""
    backlog: int = 0
    """How many moments are old news, after resuming or arriving late: show them without animation."""
    question: Question | None = None
    doing: str = ""
    progress: float | None = None
    """From 0 to 1 during the first deal."""
    wait: Wait | None = None
    votes: tuple[str, ...] = ()
    verified: int = 0
    verified_detail: tuple[str, ...] = ()
    findings: tuple[str, ...] = ()
    notes: Mapping[str, str] = field(default_factory=dict)
    can_resign: bool = False
    result: Result | None = None
    begun: bool = False
    """Whether everyone has signed the charter. Only then can the rest play on without one of them."""
    signed_names: tuple[str, ...] = ()
    """For programs. A screen shows `names`, which are harmless and tell twins apart."""

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(seat.name for seat in self.seats)


@dataclass(frozen=True)
class PastMatch:
    record: str
    game: str
    table: str
    names: tuple[str, ...]
    played_at: float
    """Seconds since 1970, unlike the other times."""
    verdict: str | None = None
    """valid, cheating, damaged, incomplete or newer; None while the audit runs."""
    winners: tuple[int, ...] = ()
    why: str = ""
    resumable: bool = False
    rests_on_minority: bool = False


@dataclass(frozen=True)
class ReplayState:
    record: str
    game: str
    options: Options
    names: tuple[str, ...]
    moments: tuple[Moment, ...]
    bluffs: tuple[MarkedBluff, ...]
    verdict: str
    why: str
    rests_on_minority: bool = False


@dataclass(frozen=True)
class State:
    screen: Screen = "home"
    settings: Settings = field(default_factory=Settings)
    fingerprint: str = ""
    busy: str = ""
    """A sentence on slow work under way: joining, resuming, loading a replay."""
    notices: tuple[Notice, ...] = ()
    failure: Notice | None = None
    """Why the last table was lost or never reached. It is among the notices too."""
    nearby: tuple[Nearby, ...] = ()
    past: tuple[PastMatch, ...] = ()
    resumable: PastMatch | None = None
    replay: ReplayState | None = None
    table: Table | None = None
    lobby: Lobby | None = None
    match: MatchState | None = None
