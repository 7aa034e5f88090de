"""What front ends draw: one immutable snapshot, in which all text from players is already harmless.

It holds values and no sentences: `ui.present` words them. Times are on the `Worker`'s clock, which on a
desktop is `time.monotonic()`, so that a screen can count without a new snapshot.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from p2pliar.client.cards_state import CardsState
from p2pliar.client.party_state import ShownReaction, Sidelines, SidePoints
from p2pliar.client.season import RecentHost, SeasonView
from p2pliar.client.settings import Settings
from p2pliar.client.tournament_state import TournamentState
from p2pliar.games.base import Bluff
from p2pliar.games.values import Moment, Options
from p2pliar.log.status import Finding
from p2pliar.table.effects import Failure, News
from p2pliar.table.match.turns import Question as Question
from p2pliar.table.setup import Role as Role
from p2pliar.table.setup import Setup as Setup
from p2pliar.table.setup import TableTerms as TableTerms

Screen: TypeAlias = Literal["home", "connecting", "lobby", "tournament", "match", "closed"]
Leaving: TypeAlias = Literal["out", "resigned", "dropped", "timed-out", "cheated"]
Busy: TypeAlias = Literal[
    "", "opening", "seating-bots", "looking", "reaching", "knocking", "returning", "replaying"
]


@dataclass(frozen=True)
class Alert:
    """Something to say once. Numbers only grow."""

    about: News | Failure | Literal["error", "rebuilding", "exported", "key-renewed"]
    names: tuple[str, ...] = ()
    detail: str = ""
    """For an `error`, its own sentence."""
    exit_code: int = 0
    """Above zero when something that the user asked for failed."""
    number: int = 0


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
    obstacle: Literal["", "private", "older", "newer"] = ""
    """Why a click cannot join it, if it cannot."""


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
    witness: bool = False
    older: bool = False
    """Their client speaks only version 1 of the protocol."""
    carries: bool = False
    """Others are linked to each other only through them."""
    phone: bool = False
    served_by: str = ""
    """The id of the person whose computer served this phone its page; empty for a relay."""
    screen: bool = False
    """A projector."""
    stood_up: bool = False
    """By the leader. They count as watching."""
    waiting: int = 0
    """Their place in the queue for a seat, from 1."""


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
class Entrance:
    """What this player's invite holds, and from how far away it can be used."""

    extent: Literal["computer", "containers", "network"] = "network"
    addresses: tuple[str, ...] = ()
    relay: str = ""


@dataclass(frozen=True)
class TableState:
    """What lasts from match to match."""

    name: str
    invite: str = ""
    """Empty when playing alone against bots."""
    port: int = 0
    private: bool = False
    people: tuple[Person, ...] = ()
    chat: tuple[ChatLine, ...] = ()
    scores: tuple[Score, ...] = ()
    phones: bool = True
    """Whether they are welcome."""
    url: str = ""
    """The page for phones on this network; empty if this computer serves none."""
    far_url: str = ""
    """The page at the relay, if the table has one."""
    entrance: Entrance = field(default_factory=Entrance)
    winner_stays: bool = False
    """Otherwise everyone plays in turn."""
    banned: tuple[Person, ...] = ()
    reactions: tuple[ShownReaction, ...] = ()
    side_points: tuple[SidePoints, ...] = ()
    """Without those of the match that is shown."""


@dataclass(frozen=True)
class LobbySeat:
    name: str
    person: str
    """The id of the player, or of whoever runs the bot."""
    bot: str | None = None
    ready: bool = False
    me: bool = False


@dataclass(frozen=True)
class LobbyState:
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
    unready: tuple[str, ...] = ()
    """The ids of those whom the match needs, and who have not agreed."""
    witnessing: bool = False
    """This player offers to be a witness."""
    party: bool = False
    """The options that set the pace follow the number of seats."""
    cards: CardsState = field(default_factory=CardsState)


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
    run_here: bool = False
    """A bot that this peer runs."""


@dataclass(frozen=True)
class Wait:
    about: Literal["unreachable", "outnumbered", "catching-up", "vote", "choice", "step"]
    since: float
    peers: tuple[int, ...] = ()
    seats: tuple[int, ...] = ()
    deadline: float | None = None
    """When the turn clock, or the patience for a missing peer, runs out."""
    trouble: bool = False
    """More than a player thinking: a lost link, a stall or a vote."""


@dataclass(frozen=True)
class DropVote:
    target: int
    voters: tuple[int, ...]
    needed: int


@dataclass(frozen=True)
class MarkedBluff:
    moment: int
    """An index into the moments with every hand open."""
    bluff: Bluff


@dataclass(frozen=True)
class Result:
    winners: tuple[int, ...]
    why: str
    record: str
    """The path of the record."""
    settled: bool = False
    """The record is closed, so the process may exit."""
    resumable: bool = False
    """Given up undecided, because too few could be reached."""
    hands: Literal["opening", "open", "sealed", "undecided"] = "opening"
    hidden_by: tuple[int, ...] = ()
    """The peers who left before the reveal."""
    corroborated: bool | None = None
    """False if a minority could have made it alone. It is known once the record is closed."""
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
    """My seat; None for a spectator or a witness."""
    peers: tuple[str, ...] = ()
    """The members' names, by the numbers that waits, votes and findings use."""
    witnesses: tuple[int, ...] = ()
    phones: tuple[int, ...] = ()
    my_peer: int | None = None
    breaks_ties: bool = False
    """This peer does not play, or no longer does, and still has a vote that the others may need."""
    moments: tuple[Moment, ...] = ()
    history: int = 0
    """Changes when `moments` was replaced rather than extended."""
    backlog: int = 0
    """How many moments are old news, after resuming or arriving late: show them without animation."""
    question: Question | None = None
    doing: str = ""
    """A `Task` of the referee, `finished`, `loading` or `catching-up`."""
    progress: float | None = None
    """From 0 to 1 during the first deal."""
    wait: Wait | None = None
    votes: tuple[DropVote, ...] = ()
    verified: int = 0
    steps: int = 0
    departed: tuple[tuple[int, Leaving], ...] = ()
    findings: tuple[Finding, ...] = ()
    notes: Mapping[str, str] = field(default_factory=dict)
    can_resign: bool = False
    result: Result | None = None
    begun: bool = False
    """Whether everyone has signed the charter. Only then can the rest play on without one of them."""
    signed_names: tuple[str, ...] = ()
    """For programs. A screen shows `names`, which are harmless and tell twins apart."""
    sidelines: Sidelines = field(default_factory=Sidelines)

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
    bots: tuple[int, ...] = ()
    """The seats that bots played."""


@dataclass(frozen=True)
class State:
    screen: Screen = "home"
    settings: Settings = field(default_factory=Settings)
    fingerprint: str = ""
    busy: Busy = ""
    alerts: tuple[Alert, ...] = ()
    failure: Alert | None = None
    """Why the last table was lost or never reached. It is among the alerts too."""
    nearby: tuple[Nearby, ...] = ()
    past: tuple[PastMatch, ...] = ()
    resumable: PastMatch | None = None
    hosts: tuple[RecentHost, ...] = ()
    season: SeasonView | None = None
    replay: ReplayState | None = None
    table: TableState | None = None
    lobby: LobbyState | None = None
    match: MatchState | None = None
    tournament: TournamentState | None = None
    """Set on every screen of a tournament, in place of `lobby`."""
    own_matches: tuple[MatchState, ...] = ()
    """For a program at a tournament, so that it misses none. Only the last can lack a result."""
    beside: tuple["State", ...] = ()
    """The client's other tables. `Client.show_table` brings one to the front."""
