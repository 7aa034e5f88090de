"""Each game's module here exports a `GAME_BOARD`."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from importlib import import_module
from typing import Any

from ui.present.wording import Teaching
from ui.web.app.nodes import Content
from ui.web.app.play import Play


@dataclass(frozen=True)
class Board:
    """Whatever tells of the player's own cards or dice carries the class `secret`."""

    title: Callable[[Any], str]
    is_out: Callable[[Any, int], bool]
    felt: Callable[[Play], Content]
    seat: Callable[[Play, int], Content]
    console: Callable[[Play], Content]
    """The player's hand and moves, under the thumb."""
    teachings: Callable[[Play], Iterable[Teaching]]
    notebook: Callable[[Play], Content] | None = None


def board_of(game: str) -> Board:
    board: Board = import_module(f"{__name__}.{game}").GAME_BOARD
    return board
