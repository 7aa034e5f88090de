"""What a game's scene is given, and what it gives back. It sees one seat's view and nothing else."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from p2pliar.games.values import Event, Moment, Move, Options, View
from ui.present.wording import Teaching
from ui.window.kit.elements import Elements
from ui.window.kit.geometry import Rect

SCENE = Rect(0, 48, 1280, 692)
"""The scene's part of the stage. The table's bars are above and below it."""

BOT_SUFFIX = " (bot)"

Sound: TypeAlias = Literal[
    "card", "deal", "dice", "chips", "tick", "call", "good", "bad", "turn", "win", "chat"
]


@dataclass(frozen=True)
class Sitter:
    name: str
    bot: bool = False
    away: bool = False
    """Whether the seat's link is lost."""


@dataclass(frozen=True)
class SceneInput:
    view: View
    """The prompt's view while there is one, and otherwise that of the moment being shown."""
    sitters: tuple[Sitter, ...]
    options: Options
    seat: int | None = None
    """None for a spectator and in a replay."""
    history: Sequence[Moment] = ()
    """The moments shown so far; the last is the present one."""
    moves: tuple[Move, ...] = ()
    """What the seat may do now."""
    notes: Mapping[str, str] = field(default_factory=dict)
    hints: bool = True
    local: object = None
    """The value of the last `Remember`, or None."""
    prompt_number: int = 0
    """Differs for each prompt, so that a choice half made for an earlier one can be told apart."""
    pointed: str | None = None
    """The key of the control under the mouse or the keyboard's focus."""
    replay: bool = False
    committed: Move | None = None
    """The move just made, while the table waits to show what comes of it."""

    @property
    def event(self) -> Event | None:
        return self.history[-1].event if self.history else None

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(sitter.name for sitter in self.sitters)


@dataclass(frozen=True)
class Lesson:
    """One step of the guided first match. Play waits until it has been read; each key is shown once."""

    teaching: Teaching
    about: Rect | None = None
    """The part of the scene to light up."""

    @property
    def key(self) -> str:
        return self.teaching.key


class Scene(ABC):
    """Keeps no state: the same sitting always draws the same."""

    @abstractmethod
    def draw(self, sitting: SceneInput) -> Elements:
        """Everything inside `SCENE`, the felt included."""

    @abstractmethod
    def sound(self, moment: Moment) -> Sound | None: ...

    def suspense(self, moment: Moment) -> tuple[str, float]:
        """What to say until the moment's outcome has been acted out, and for how many seconds."""
        return "", 0

    @abstractmethod
    def lessons(self, sitting: SceneInput) -> Sequence[Lesson]:
        """The lessons that fit this instant, in order."""

    @abstractmethod
    def emblem(self, rect: Rect) -> Elements:
        """The game's picture for the home screen, on felt, in about 300 by 150."""
