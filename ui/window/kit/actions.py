"""What pressing a control asks for."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

from p2pliar.games.values import Move


@dataclass(frozen=True)
class Choose:
    """Answers the prompt. The table guards against early clicks, and asks first if there is a warning."""

    move: Move


@dataclass(frozen=True)
class Remember:
    """Replaces the scene's own state, which comes back as `SceneInput.local`."""

    local: object


@dataclass(frozen=True)
class SetNote:
    card: str
    text: str


@dataclass(frozen=True)
class EditNote:
    """Opens the note editor, headed by the card's words."""

    card: str
    words: str


@dataclass(frozen=True)
class Entry:
    """Makes a control a text field."""

    text: str
    limit: int
    change: Callable[[str], object]
    submit: Callable[[], object] | None = None


SceneAction: TypeAlias = Choose | Remember | SetNote | EditNote
Action: TypeAlias = SceneAction | Entry | Callable[[], object]
