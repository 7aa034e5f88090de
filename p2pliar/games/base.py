"""What every game is: sequential rules over a referee, and a description of itself."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass

from p2pliar.games.decks import DealtPairs
from p2pliar.games.requests import Departure, Script, Tell
from p2pliar.games.topics import TopicReader
from p2pliar.games.values import End, Event, Moment, Options, Out, Sight, View


class Game(ABC):
    """The public state of one match. It does no I/O, reads no clock and draws no random number."""

    def __init__(self, seats: int, options: Options) -> None:
        self.seats = seats
        self.options = options
        self.out: dict[int, str] = {}
        self.dealt_pairs: DealtPairs | None = None
        """Set by a game with words on its cards, once they are dealt."""

    @abstractmethod
    def play(self) -> Script[End]:
        """The rules from the deal to the result. Any request may raise `Departure`, which is met here."""

    @abstractmethod
    def view(self, seat: int | None, sight: Sight) -> View:
        """The table as far as `sight` reaches, at any point from before the deal. None: an onlooker."""

    def retired(self, seat: int) -> bool:
        """Whether the seat is out and owes no choice, so that its peer may go."""
        return seat in self.out

    @property
    def seats_in(self) -> list[int]:
        return [seat for seat in range(self.seats) if seat not in self.out]

    def clockwise_from(self, first: int) -> list[int]:
        """The seats still in, starting with `first` if it is one."""
        return sorted(self.seats_in, key=lambda seat: (seat - first) % self.seats)

    def left_of(self, seat: int) -> int:
        return self.clockwise_from(seat + 1)[0]

    def put_out(self, seat: int, why: str) -> Script[None]:
        if seat not in self.out:
            self.out[seat] = why
            yield from tell(Out(seat, why))

    def see_off(self, departure: Departure) -> Script[None]:
        for seat, why in sorted(departure.seats.items()):
            yield from self.put_out(seat, why)

    def last_seat_in(self) -> End | None:
        """The result, once at most one seat is in."""
        return End(tuple(self.seats_in), "last-seat") if len(self.seats_in) <= 1 else None


def tell(event: Event) -> Tell:
    """Announces an event that looks the same to all."""
    return Tell(lambda _: event)


@dataclass(frozen=True)
class Option:
    """Declared once; the flags, rules files, the lobby's controls and the help all come from it."""

    name: str
    values: tuple[str, ...] | range
    default: str | int
    meaning: str


@dataclass(frozen=True)
class Bluff:
    """Each game has its own kinds."""

    seat: int

    @property
    def daring(self) -> float:
        """From 0 to 1, for choosing which bluffs to retell."""
        return 0.5


@dataclass(frozen=True)
class Catch:
    """A false bid or card, shown up before the whole table."""

    liar: int
    catcher: int | None
    bluff: Bluff | None
    """What `GameSpec.bluff` said of it. None for an honest mistake."""


@dataclass(frozen=True)
class Pace:
    party: Callable[[int], Options]
    """The options that make a match short, for a number of seats."""
    counted: tuple[str, ...]
    """The kinds of event that a match's length is counted in."""
    decisions: Callable[[int, Options], float]
    """About how many of those a match has. It is fitted to `casual` bots."""
    seconds_each: float


@dataclass(frozen=True)
class GameSpec:
    name: str
    menu_place: int
    """Games are listed in this order."""
    title: str
    blurb: str
    summary: tuple[tuple[str, str], ...]
    """The rules in brief, as headings and paragraphs."""
    options: tuple[Option, ...]
    default_seats: int
    seat_counts: Callable[[Options], range]
    conflict: Callable[[Options], str | None]
    """Why these values cannot go together, if they cannot."""
    begin: Callable[[int, Options], Game]
    bluff: Callable[[Moment], Bluff | None]
    """Whether a moment, seen with every hand open, was a bluff."""
    catch: Callable[[Moment], Catch | None]
    pace: Pace
    topics: TopicReader

    @property
    def defaults(self) -> dict[str, str | int]:
        return {option.name: option.default for option in self.options}
