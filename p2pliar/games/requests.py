"""What a game may ask of its referee, written `answer = yield from Request(...)`.

Hidden values are short strings, such as "7a" or "As". Every peer runs the same rules, so nothing that a
request returns is private: what a seat alone learns reaches it through its `Sight`.
"""

from collections.abc import Callable, Generator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeAlias, TypeVar, cast

from p2pliar.games.decks import Pair, Supply
from p2pliar.games.values import Event, Hidden, Move, Sight

T = TypeVar("T")
Row: TypeAlias = tuple[Hidden, ...]
Pile: TypeAlias = tuple[Row, ...]
Script: TypeAlias = Generator["Request[Any]", Any, T]


class Departure(Exception):
    """Seats left while a request was open. That request has had no effect, and may be made again.

    `seats` maps each to "resigned", "dropped", "timed-out" or "cheated". It can name a seat that is out
    but not yet retired. `Tell` and `Hide` are never interrupted.
    """

    def __init__(self, seats: Mapping[int, str]) -> None:
        super().__init__(seats)
        self.seats = seats


class Request(Generic[T]):
    def __iter__(self) -> Script[T]:
        return cast(T, (yield self))


@dataclass(frozen=True)
class Tell(Request[None]):
    """Announces an event as each onlooker sees it. Views are taken now, so change the state first."""

    event: Callable[[Sight], Event]


@dataclass(frozen=True)
class Ask(Request[T]):
    """One seat picks one of the choices, in public. `label` words a choice as that seat sees it."""

    seat: int
    choices: Sequence[T]
    label: Callable[[T, Sight], Move]


@dataclass(frozen=True)
class AskSealed(Request[None]):
    """Several seats pick at once. A choice has parts, each sealed on its own and opened by `Unseal`.

    A part is checked alone, so any mix of the parts that get opened must be a legal choice.
    """

    choices: Mapping[int, Sequence[tuple[int, ...]]]
    label: Callable[[int, tuple[int, ...], Sight], Move]


@dataclass(frozen=True)
class Unseal(Request[Mapping[int, int]]):
    """Opens one part of the latest sealed choices, by seat. After a `Departure`, ask afresh."""

    part: int


@dataclass(frozen=True)
class Coin(Request[int]):
    """A public random number from 0 up to, but not including, `bound`."""

    bound: int


@dataclass(frozen=True)
class Collect(Request[Supply]):
    """What the table brings to the words on the cards."""


@dataclass(frozen=True)
class ReadDeck(Request[tuple[Pair, ...]]):
    """Everyone learns the pairs in these rows of the table's deck, or none if no player holds it."""

    rows: Sequence[int]


@dataclass(frozen=True)
class Roll(Request[Mapping[int, tuple[Hidden, ...]]]):
    """So many dice for each seat, known to that seat alone, as "1" to "6"."""

    counts: Mapping[int, int]


@dataclass(frozen=True)
class ShowDice(Request[Mapping[int, tuple[int, ...]]]):
    """Everyone learns the latest roll. After a `Departure`, roll afresh."""


@dataclass(frozen=True)
class Hide(Request[tuple[Hidden, ...]]):
    """Handles on public values, to build rows from. They become secret by being shuffled."""

    values: Sequence[str]


@dataclass(frozen=True)
class Flip(Request[tuple[tuple[Hidden, Hidden], ...]]):
    """Puts each pair of public values in an order that nobody knows."""

    pairs: Sequence[tuple[str, str]]


@dataclass(frozen=True)
class Shuffle(Request[tuple[Pile, ...]]):
    """Puts each pile in an order that nobody knows. A pile's rows are equally wide; all handles are new."""

    piles: Sequence[Pile]


@dataclass(frozen=True)
class ShuffleOwn(Request[Mapping[int, Pile]]):
    """Each seat alone shuffles a pile, so that the others lose track. It must peek again afterwards."""

    piles: Mapping[int, Pile]


@dataclass(frozen=True)
class Escrow(Request[None]):
    """From here on, hidden values outlive a departure. One before this returns voids them all."""


@dataclass(frozen=True)
class Peek(Request[None]):
    """Each seat alone learns the values listed for it."""

    values: Mapping[int, Sequence[Hidden]]


@dataclass(frozen=True)
class Reveal(Request[tuple[str, ...]]):
    """Everyone learns the values."""

    values: Sequence[Hidden]


@dataclass(frozen=True)
class CountEqual(Request[int]):
    """How many values repeat an earlier one, over all groups.

    Everyone also learns in which groups the equal values lie, but neither the values nor their places.
    """

    groups: Sequence[Sequence[Hidden]]


@dataclass(frozen=True)
class AllAre(Request[bool]):
    """Whether every one of the values is `value`, and nothing more."""

    values: Sequence[Hidden]
    value: str
