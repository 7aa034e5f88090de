"""What standings hold, for front ends to draw. `p2pliar.standings` works them out."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

LeftOut: TypeAlias = Literal["", "unfinished", "disputed", "cheating", "minority", "practice", "uncited"]
Unusable: TypeAlias = Literal["other", "unreadable", "changing", "damaged", "newer", "bad-archive"]


@dataclass(frozen=True)
class SeatOutcome:
    name: str
    fingerprint: str
    """Empty for a bot, which has no key of its own."""
    place: int
    points: int
    won: bool = False
    bluffs: int = 0
    catches: int = 0
    """How often it showed up a false bid or card of another seat."""
    caught: int = 0
    cheated: bool = False
    signed_name: str = ""
    """For programs. A screen shows `name`, which is harmless."""


@dataclass(frozen=True)
class MatchOutcome:
    """All that standings need of an audit."""

    id: str
    game: str
    table: str
    seats: tuple[SeatOutcome, ...]
    obstacle: LeftOut
    """Why its result should not count, if it should not."""
    open_hands: bool
    """False if bluffs could not be seen, as at a sealed table."""
    daring: float
    """The merit of its best bluff."""
    tournament: str = ""
    """The id of the one that it says it belongs to."""


@dataclass(frozen=True)
class RecordPlace:
    path: str
    member: str = ""
    """The record's name inside the file, if that is an archive."""


@dataclass(frozen=True)
class FoundMatch:
    outcome: MatchOutcome
    copies: tuple[RecordPlace, ...]
    played_at: float
    """Seconds since 1970. It comes from the file, since no time is signed."""


@dataclass(frozen=True)
class SkippedFile:
    path: str
    why: Unusable
    detail: str = ""


@dataclass(frozen=True)
class SeasonRow:
    place: int
    name: str
    fingerprint: str
    played: int
    points: int
    wins: int
    places: tuple[int, ...]
    """How often first, second and so on."""
    rating: int | None
    """None for someone who has met only bots."""
    bluffs: int
    catches: int
    caught: int
    cheated: int
    """In how many matches an audit named this key."""
    signed_name: str = ""
    by_round: tuple[int | None, ...] = ()
    """Its points in each round of a tournament; None for one that it sat out."""


@dataclass(frozen=True)
class TournamentFacts:
    id: str
    title: str
    verdict: str
    why: str
    cheats: tuple[str, ...] = ()
    """The name and fingerprint of each who cheated outside a match."""
    finalists: int = 0


@dataclass(frozen=True)
class SeasonFilter:
    game: str = ""
    since: float = 0
    last_evening: bool = False
    uncorroborated: bool = False
    """Whether results that rest on a minority count too."""


@dataclass(frozen=True)
class Season:
    players: tuple[SeasonRow, ...]
    counted: tuple[FoundMatch, ...]
    """In the order played."""
    left_out: tuple[tuple[FoundMatch, LeftOut], ...] = ()
    skipped: tuple[SkippedFile, ...] = ()
    tournaments: tuple[TournamentFacts, ...] = ()
    """Those whose matches are among them."""
    tournament: TournamentFacts | None = None
    """Set if these are one tournament's own standings, byes, tie-breaks and all."""


@dataclass(frozen=True)
class SeasonView:
    """The standings on a home screen."""

    shared: str = ""
    """The file or folder that was opened; empty for this player's own matches."""
    chosen: SeasonFilter = SeasonFilter()
    season: Season | None = None
    progress: tuple[int, int] = (0, 0)
    """Matches audited, and to be audited."""
    saving: bool = False
    saved: str = ""
    """The file that was last made of it."""
    kept: bool = False
    """Whether what was opened has been added to this player's own matches."""


@dataclass(frozen=True)
class RecentHost:
    name: str
    fingerprint: str
    table: str
    invite: str
    """It holds no secret, so a private table still needs its own."""
    met_at: int
    """Seconds since 1970."""
    answer: Literal["", "asking", "open", "closed", "other-version"] = ""
