"""What everyone signs before the deal: who plays what, on which terms."""

from dataclasses import dataclass
from functools import cached_property

from crypto.hashing import digest
from p2pliar.games import GAME_NAMES, spec_of
from p2pliar.games.base import GameSpec
from p2pliar.games.values import Options
from p2pliar.protocol.wire import Malformed, encode

MAX_NAME = 64
MAX_TURN_CLOCK = 24 * 60 * 60


@dataclass(frozen=True)
class Member:
    """A peer. Its number is its place among the charter's members."""

    key: bytes
    nonce: bytes
    name: str


@dataclass(frozen=True)
class Seat:
    peer: int
    name: str
    bot: str | None


@dataclass(frozen=True)
class Terms:
    strict: bool = False
    sealed: bool = False
    turn_clock: int = 0
    """Seconds for each choice; 0 for no clock."""
    hints: bool = True


@dataclass(frozen=True)
class Setting:
    name: str
    value: str | int


@dataclass(frozen=True)
class Charter:
    table: str
    game: str
    settings: tuple[Setting, ...]
    terms: Terms
    members: tuple[Member, ...]
    seats: tuple[Seat, ...]

    @cached_property
    def match_id(self) -> bytes:
        return digest("match id", encode(self))

    @property
    def spec(self) -> GameSpec:
        return spec_of(self.game)

    @property
    def options(self) -> Options:
        return {setting.name: setting.value for setting in self.settings}

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(seat.name for seat in self.seats)

    def seats_of(self, peer: int) -> tuple[int, ...]:
        return tuple(number for number, seat in enumerate(self.seats) if seat.peer == peer)

    def peer_with(self, key: bytes) -> int | None:
        return next((peer for peer, member in enumerate(self.members) if member.key == key), None)

    def check(self) -> None:
        """Raises `Malformed` unless a match can be played under this charter."""
        _need(self.game in GAME_NAMES, "it names an unknown game")
        declared = self.spec.options
        _need(
            [each.name for each in self.settings] == [each.name for each in declared], "its options are wrong"
        )
        _need(all(self.options[each.name] in each.values for each in declared), "an option has no such value")
        _need(self.spec.conflict(self.options) is None, "its options cannot go together")
        _need(len(self.seats) in self.spec.seat_counts(self.options), "it has the wrong number of seats")
        _need(0 <= self.terms.turn_clock <= MAX_TURN_CLOCK, "its turn clock is out of range")
        _need(
            all(len(each.key) == len(each.nonce) == 32 for each in self.members), "a key has the wrong size"
        )
        _need(len({each.key for each in self.members}) == len(self.members), "two peers share a key")
        _need({seat.peer for seat in self.seats} == set(range(len(self.members))), "peers and seats differ")
        texts = [self.table, *self.names, *(each.name for each in self.members)]
        texts += [seat.bot for seat in self.seats if seat.bot is not None]
        _need(all(len(text) <= MAX_NAME for text in texts), "a name is too long")


def _need(condition: bool, reason: str) -> None:
    if not condition:
        raise Malformed(reason)
