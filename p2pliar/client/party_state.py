"""The parts of `State` that tell of what goes on beside a match."""

from dataclasses import dataclass

from p2pliar.games.topics import Topic
from p2pliar.table.setup import Reaction


@dataclass(frozen=True)
class ShownReaction:
    number: int
    name: str
    reaction: Reaction
    at: float


@dataclass(frozen=True)
class SidePoints:
    person: str
    name: str
    points: int
    me: bool = False


@dataclass(frozen=True)
class CallOutcome:
    """One person's call, with its answer. A screen shows it once it has shown `topic.answered_at`."""

    caller: SidePoints
    """With the points that this call earned."""
    topic: Topic


@dataclass(frozen=True)
class IdleWait:
    """The table waits for a person's choice."""

    since: float
    mine: bool = False
    may_move_on_at: float | None = None
    """None for someone who cannot ask, or has asked."""
    deadline: float | None = None
    """When a bot takes over, since somebody wants to move on."""


@dataclass(frozen=True)
class Sidelines:
    may_call: bool = False
    open_topics: tuple[Topic, ...] = ()
    my_calls: tuple[tuple[str, int], ...] = ()
    """The choice, by the topic's name."""
    outcomes: tuple[CallOutcome, ...] = ()
    idle: IdleWait | None = None
    away: tuple[int, ...] = ()
    """The seats that a bot plays for their owners."""
    yet_to_skip: tuple[str, ...] | None = None
    """The names of those who have not agreed to skip to the end. None unless only bots are left."""
    would_skip: bool = False
    in_lobby: tuple[str, ...] = ()
    """The names of those who have gone on from this match's result."""

    @property
    def skipping(self) -> bool:
        return self.yet_to_skip == ()
