"""What everyone signs before the deal: who plays what, on which terms."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property

from crypto.hashing import digest
from p2pliar.games import GAME_NAMES, spec_of
from p2pliar.games.base import GameSpec
from p2pliar.games.decks import CARD_GAME, pairs_needed
from p2pliar.games.values import Options
from p2pliar.protocol.decks import (
    CARD_CLAUSES,
    CHOSEN_CARDS,
    DECK,
    FRESH_CARDS,
    PARTY_DECK,
    DeckLabel,
    is_label,
)
from p2pliar.protocol.wire import OPTIONAL, Malformed, decode, encode

MAX_NAME = 64
MAX_TURN_CLOCK = 24 * 60 * 60
MAX_WITNESSES = 8
LATEST_VERSION = 2
NONCE_RANDOMNESS = 24
"""How many bytes of a nonce are random, when the rest says that its maker speaks version 2."""


class LaterCharter(Malformed):
    """The charter has a clause that only a later release knows."""


def version_2_nonce(randomness: bytes) -> bytes:
    """A nonce that says so. To a client that knows only version 1, it is a nonce like any other."""
    if len(randomness) != NONCE_RANDOMNESS:
        raise ValueError(f"a nonce is made from {NONCE_RANDOMNESS} random bytes")
    return randomness + digest("version 2", randomness)[:8]


def speaks_version_2(nonce: bytes) -> bool:
    return len(nonce) == 32 and nonce == version_2_nonce(nonce[:NONCE_RANDOMNESS])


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
class Clause:
    """Something added in or after version 2. Each new field, option or kind of entry comes with a clause, so
    that a client which lacks it refuses the whole match, and never plays it by other rules."""

    name: str
    value: bytes = b""


FULL_QUORUM = Clause("full quorum")
TOURNAMENT = "tournament"
"""The name of the clause that gives a match's tournament, round and table."""
_KNOWN_CLAUSES: dict[str, Callable[[bytes], bool]] = {
    FULL_QUORUM.name: lambda value: not value,
    DECK: is_label,
    PARTY_DECK: lambda value: not value,
    FRESH_CARDS: lambda value: not value,
    TOURNAMENT: lambda value: len(value) == 34,
}
"""Whether a value is legal, by the clause's name."""


@dataclass(frozen=True)
class Charter:
    table: str
    game: str
    settings: tuple[Setting, ...]
    terms: Terms
    members: tuple[Member, ...]
    seats: tuple[Seat, ...]
    clauses: tuple[Clause, ...] = field(default=(), metadata=OPTIONAL)
    """In order of name."""

    def __hash__(self) -> int:
        """A table looks its charter up at every event, and hashing each field is slow."""
        return hash(self.match_id)

    @cached_property
    def match_id(self) -> bytes:
        return digest("match id", encode(self))

    @cached_property
    def version(self) -> int:
        """It rests on the nonces, and so is bound into the match id."""
        return 2 if all(speaks_version_2(member.nonce) for member in self.members) else 1

    @property
    def witnesses(self) -> tuple[int, ...]:
        """The members with no seat."""
        return tuple(peer for peer in range(len(self.members)) if not self.seats_of(peer))

    @property
    def seated(self) -> tuple[int, ...]:
        """The other members, who are the first roster."""
        return tuple(sorted({seat.peer for seat in self.seats}))

    @property
    def full_quorum(self) -> bool:
        return FULL_QUORUM in self.clauses

    @cached_property
    def deck(self) -> DeckLabel | None:
        return deck_among(self.clauses)

    def has(self, clause: str) -> bool:
        return any(each.name == clause for each in self.clauses)

    @property
    def fits_version_1(self) -> bool:
        """Whether a client that knows only version 1 can read this charter, whatever its version."""
        return not self.witnesses and not self.clauses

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
        self._check_clauses()
        _need(self.game in GAME_NAMES, "it names an unknown game")
        declared = self.spec.options
        _need(
            [each.name for each in self.settings] == [each.name for each in declared], "its options are wrong"
        )
        _need(all(self.options[each.name] in each.values for each in declared), "an option has no such value")
        _need(self.spec.conflict(self.options) is None, "its options cannot go together")
        _need(len(self.seats) in self.spec.seat_counts(self.options), "it has the wrong number of seats")
        self._check_cards()
        _need(0 <= self.terms.turn_clock <= MAX_TURN_CLOCK, "its turn clock is out of range")
        _need(
            all(len(each.key) == len(each.nonce) == 32 for each in self.members), "a key has the wrong size"
        )
        _need(len({each.key for each in self.members}) == len(self.members), "two peers share a key")
        _need(set(self.seated) <= set(range(len(self.members))), "peers and seats differ")
        _need(self.version > 1 or not self.witnesses, "peers and seats differ, and witnesses need version 2")
        _need(len(self.witnesses) <= MAX_WITNESSES, f"it has over {MAX_WITNESSES} witnesses")
        texts = [self.table, *self.names, *(each.name for each in self.members)]
        texts += [seat.bot for seat in self.seats if seat.bot is not None]
        _need(all(len(text) <= MAX_NAME for text in texts), "a name is too long")

    def _check_clauses(self) -> None:
        names = [clause.name for clause in self.clauses]
        if not _KNOWN_CLAUSES.keys() >= set(names):
            raise LaterCharter("it needs a later version of p2pliar")
        _need(names == sorted(set(names)), "its clauses are out of order")
        _need(all(_KNOWN_CLAUSES[each.name](each.value) for each in self.clauses), "a clause is wrong")
        _need(self.version > 1 or not names, "its clauses need version 2")

    def _check_cards(self) -> None:
        _need(self.game == CARD_GAME or not any(map(self.has, CARD_CLAUSES)), "its game takes no deck")
        if self.deck or self.has(PARTY_DECK):
            _need(self.options["characters"] == "off", "its deck cannot go with characters")
        if self.deck:
            _need(self.deck.size >= pairs_needed(len(self.seats), self.options), "its deck is too small")


def deck_among(clauses: Iterable[Clause]) -> DeckLabel | None:
    return next((decode(DeckLabel, each.value) for each in clauses if each.name == DECK), None)


def check_chosen_cards(clauses: Iterable[Clause]) -> None:
    """For a lobby's plan, whose clauses come in any order. Raises `Malformed`."""
    chosen = [each for each in clauses if each.name in CHOSEN_CARDS]
    once = len({each.name for each in chosen}) == len(chosen)
    _need(once and all(_KNOWN_CLAUSES[each.name](each.value) for each in chosen), "a clause is wrong")


def _need(condition: bool, reason: str) -> None:
    if not condition:
        raise Malformed(reason)
