"""A sheet: the whole tournament so far. It is never sent. Each client works it out, and votes on its id."""

from dataclasses import dataclass
from functools import cached_property

from crypto.hashing import digest
from p2pliar.protocol.charter import Charter
from p2pliar.protocol.wire import encode
from p2pliar.tournament.results import TableResult

MOST_MISSED = 2
"""After missing so many coins in a row, an entrant is neither waited for nor counted until it is back."""


@dataclass(frozen=True)
class Entrant:
    """Its number is its place among the sheet's entrants, and never changes."""

    key: bytes
    name: str
    phone: bool
    commitments: tuple[bytes, ...]
    missed: int = 0
    left: bool = False


@dataclass(frozen=True)
class Fixture:
    """One table of one round."""

    charter: Charter
    players: tuple[int, ...]
    """The entrants in its first seats. Bots have the others."""
    spares: tuple[int, ...] = ()
    """Those who would take the place of its witness, in order."""
    result: TableResult | None = None


@dataclass(frozen=True)
class Round:
    tables: tuple[Fixture, ...]
    byes: tuple[int, ...] = ()
    final: bool = False


@dataclass(frozen=True)
class ScoreSheet:
    previous: bytes
    entrants: tuple[Entrant, ...]
    successor: int
    played: tuple[Round, ...] = ()
    playing: Round | None = None
    closed: bool = False

    @cached_property
    def id(self) -> bytes:
        return digest("tournament sheet", encode(self))

    @property
    def round(self) -> int:
        """How many rounds have been opened."""
        return len(self.played) + (self.playing is not None)

    @property
    def tables(self) -> tuple[Fixture, ...]:
        return self.playing.tables if self.playing else ()

    @cached_property
    def results(self) -> tuple[TableResult, ...]:
        return tuple(table.result for round in self.played for table in round.tables if table.result)

    @cached_property
    def numbers(self) -> dict[bytes, int]:
        return {entrant.key: number for number, entrant in enumerate(self.entrants)}

    @cached_property
    def voters(self) -> tuple[int, ...]:
        counted = (not each.left and each.missed < MOST_MISSED for each in self.entrants)
        return tuple(number for number, counts in enumerate(counted) if counts)

    @property
    def doorkeepers(self) -> tuple[bytes, bytes]:
        """The keys that may admit a latecomer."""
        return self.entrants[0].key, self.entrants[self.successor].key
