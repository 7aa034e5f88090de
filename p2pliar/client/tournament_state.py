"""The tournament's part of `State`. Entrants, latecomers and spectators all get the same."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from p2pliar.games.values import Options
from p2pliar.table.setup import TableTerms
from p2pliar.table.setup import TournamentFormat as TournamentFormat
from p2pliar.table.tournament.running import Finish as Finish

Phase: TypeAlias = Literal["gathering", "playing", "between", "over"]
Part: TypeAlias = Literal["entrant", "bye", "sitting-out", "applying", "admitted", "left", "watching"]


@dataclass(frozen=True)
class Contender:
    """One row of the standings or, before the start, of the waiting room."""

    id: str
    name: str
    fingerprint: str
    signed_name: str
    """For programs. A screen shows `name`, which is harmless and tells twins apart."""
    me: bool = False
    place: int = 0
    played: int = 0
    points: int = 0
    by_round: tuple[int | None, ...] = ()
    final_place: int | None = None
    whereabouts: Literal["here", "away", "left"] = "here"
    office: Literal["", "organiser", "successor"] = ""
    phone: bool = False
    cheated: bool = False


@dataclass(frozen=True)
class RoundTable:
    number: int
    match: str
    names: tuple[str, ...]
    """By seat, bots included."""
    stage: Literal["playing", "finished", "stalled"]
    places: tuple[int, ...] = ()
    points: tuple[int, ...] = ()
    witness: str = ""
    mine: bool = False


@dataclass(frozen=True)
class TournamentState:
    id: str
    name: str
    game: str
    options: Options
    terms: TableTerms
    seats: int
    format: TournamentFormat
    phase: Phase = "gathering"
    part: Part = "applying"
    """What this player is in it just now."""
    organising: bool = False
    round: int = 0
    """That of `tables`, from 1. The final is the one after the format's last."""
    rows: tuple[Contender, ...] = ()
    """Until it is over, they already count the finished tables of the present round."""
    tables: tuple[RoundTable, ...] = ()
    byes: tuple[str, ...] = ()
    awaited: tuple[str, ...] = ()
    """Between rounds: who has not yet said that they are there."""
    break_ends: float | None = None
    """Set while the next round waits for this player's break."""
    quorum_lost: bool = False
    finish: Finish | None = None
    archive: str = ""
    """Its path, once it is over."""
    settled: bool = False
    """Nobody needs this peer any more, so the process may exit."""

    @property
    def in_final(self) -> bool:
        return self.round > self.format.rounds
