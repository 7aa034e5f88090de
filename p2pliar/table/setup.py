"""What a player asks for: the table to open, and how their own peer behaves at any table."""

from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from p2pliar.games.decks import OwnDeck
from p2pliar.games.values import Options

Role: TypeAlias = Literal["player", "spectator", "witness", "screen"]
"""A screen is a spectator with nobody at its keys."""
Preset: TypeAlias = Literal["party", "classic"]
Reaction: TypeAlias = Literal["laugh", "gasp", "wince", "cheer"]
DEFAULT_DROP_AFTER = 120.0
PARTY_CLOCK = 30


@dataclass(frozen=True)
class TableTerms:
    strict: bool = False
    sealed: bool = False
    turn_clock: int = 0
    """Seconds for a move; 0 is no clock."""
    hints: bool = True
    """Whether screens may offer the automatic notebook and the odds."""
    witnesses: int = 0
    """How many the match waits for. More may offer themselves."""
    full_quorum: bool = False


@dataclass(frozen=True)
class TournamentFormat:
    entrants: int = 8
    """How many the organiser waits for, itself included."""
    rounds: int = 3
    final: bool = False
    bots: tuple[str, ...] = ()
    """One level for each bot that may take an empty seat in a round."""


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
    party: bool = False
    """Whether the options that set the pace follow the number of seats."""
    tournament: TournamentFormat | None = None
    """Makes it a tournament, whose tables all have these rules and about so many seats."""
    deck: OwnDeck | None = None
    party_deck: bool = False
    """Whether the players may write pairs."""


@dataclass(frozen=True)
class Preferences:
    name: str
    drop_after: float
    unattended: bool = False
    """Driven by a program: always ready, and one match only."""
    autoplay: str | None = None
    """The level of a bot that makes this player's own moves."""
    bot_level: str = "casual"
    bot_pause: float = 0.0
    phones: bool = True
    """Whether they are welcome."""
    leave_after: int | None = None
    """The last round that this player plays in a tournament."""
