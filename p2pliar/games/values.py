"""The frozen values that a game hands to bots, screens and scripts."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields, is_dataclass
from enum import Enum
from typing import ClassVar, TypeAlias

# Not translated: a type.
Json: TypeAlias = "bool | int | float | str | list[Json] | dict[str, Json] | None"
Options: TypeAlias = Mapping[str, str | int]


class Hidden:
    """A handle on a value that the rules cannot read. Only a referee makes one."""

    __slots__ = ()


Sight: TypeAlias = Callable[[Hidden], str | None]
"""What one onlooker knows: the value behind a handle, or None."""


@dataclass(frozen=True)
class View:
    """All that one seat, or a spectator, knows of the table."""


@dataclass(frozen=True)
class Move:
    kind: ClassVar[str]

    @property
    def risky(self) -> bool:
        """Whether the move can put its seat out at once, so that a screen should ask first."""
        return False


@dataclass(frozen=True)
class Event:
    kind: ClassVar[str]
    streamed: ClassVar[bool] = True
    """False for events that only pace a screen, and stay out of the open-hand stream."""


@dataclass(frozen=True)
class Start(Event):
    kind = "start"
    game: str
    seats: int
    options: Options


@dataclass(frozen=True)
class Out(Event):
    kind = "out"
    seat: int
    why: str


@dataclass(frozen=True)
class End(Event):
    kind = "end"
    winners: tuple[int, ...]
    why: str


@dataclass(frozen=True)
class Moment:
    """An event, and the table just after it."""

    event: Event
    view: View | None


@dataclass(frozen=True)
class Prompt:
    """A choice that a seat owes. It is answered by the index of one of the moves."""

    seat: int
    view: View
    moves: tuple[Move, ...]


def is_abandoned(why: str) -> bool:
    """Whether an ending's `why` says that the match was given up, and not won or drawn."""
    return why.startswith("abandoned")


def as_json(value: object) -> Json:
    """Moves and events carry their kind under the keys `move` and `event`."""
    if isinstance(value, Enum):
        return as_json(value.value)
    if value is None or isinstance(value, bool | int | float | str):
        return value
    if isinstance(value, Mapping):
        return {str(key): as_json(item) for key, item in value.items()}
    if isinstance(value, tuple | list):
        return [as_json(item) for item in value]
    if isinstance(value, frozenset):
        return [as_json(item) for item in sorted(value)]
    if not is_dataclass(value):
        raise TypeError(f"{type(value).__name__} has no JSON form")
    head: dict[str, Json] = {}
    if isinstance(value, Move | Event):
        head["move" if isinstance(value, Move) else "event"] = value.kind
    names = (field.name for field in fields(value) if field.metadata.get("streamed", True))
    return head | {name: as_json(getattr(value, name)) for name in names}
