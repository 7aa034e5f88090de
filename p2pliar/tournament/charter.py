"""What the organiser fixes when it opens a tournament, and every entrant signs up to."""

from dataclasses import dataclass
from functools import cached_property

from crypto.hashing import digest
from p2pliar.bots import LEVELS
from p2pliar.games import spec_of
from p2pliar.games.values import Options
from p2pliar.protocol.charter import (
    FULL_QUORUM,
    NONCE_RANDOMNESS,
    TOURNAMENT,
    Charter,
    Clause,
    LaterCharter,
    Member,
    Seat,
    Setting,
    Terms,
    version_2_nonce,
)
from p2pliar.protocol.wire import Malformed, decode, encode, unpack

VERSION = 1
"""It fixes the slips, the pairing and the scoring."""
FEWEST_ENTRANTS = 4
MOST_ENTRANTS = 32
MOST_ROUNDS = 12
MOST_BOTS = 32


@dataclass(frozen=True)
class TournamentCharter:
    version: int
    organiser: bytes
    nonce: bytes
    name: str
    game: str
    settings: tuple[Setting, ...]
    terms: Terms
    clauses: tuple[Clause, ...]
    """Those of every match, apart from the one that names its table."""
    entrants: int
    """How many the organiser waits for."""
    seats: int
    rounds: int
    final: bool
    """Whether the best meet at one table after the rounds."""
    bots: tuple[str, ...]
    """The level of each bot that may take an empty seat in a round."""

    @cached_property
    def id(self) -> bytes:
        return digest("tournament id", encode(self))

    @property
    def last_round(self) -> int:
        return self.rounds + self.final

    @property
    def options(self) -> Options:
        return {setting.name: setting.value for setting in self.settings}

    @property
    def seat_counts(self) -> range:
        return spec_of(self.game).seat_counts(self.options)

    def match(self, round: int, table: int, members: tuple[Member, ...], seats: tuple[Seat, ...]) -> Charter:
        named = Clause(TOURNAMENT, self.id + bytes([round, table]))
        clauses = tuple(sorted((*self.clauses, named), key=lambda clause: clause.name))
        return Charter(self.name, self.game, self.settings, self.terms, members, seats, clauses)

    def check(self) -> None:
        """Raises `Malformed` unless it can be played."""
        sound = (
            len(self.organiser) == len(self.nonce) == 32
            and FEWEST_ENTRANTS <= self.entrants <= MOST_ENTRANTS
            and 1 <= self.rounds <= MOST_ROUNDS
            and 0 <= self.seats <= MOST_ENTRANTS
            and self.terms.turn_clock > 0
            and FULL_QUORUM in self.clauses
            and len(self.bots) <= MOST_BOTS
            and set(self.bots) <= set(LEVELS)
        )
        if not sound:
            raise Malformed("its tournament makes no sense")
        anyone = Member(self.organiser, version_2_nonce(bytes(NONCE_RANDOMNESS)), "")
        self.match(1, 1, (anyone,), (Seat(0, "", None),) * self.seats).check()


def read_charter(data: bytes) -> TournamentCharter:
    """Raises `Malformed`, or its kind `LaterCharter`."""
    match unpack(data):
        case (int(version), *_) if version != VERSION:
            # Not translated: a technical reason.
            raise LaterCharter("it needs a later version of p2pliar")
    charter = decode(TournamentCharter, data)
    charter.check()
    return charter
