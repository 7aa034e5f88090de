"""Each game's module here exports a `GAME_BOARD`."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from importlib import import_module
from typing import Any

from ui.present.wording import Teaching
from ui.web.app.nodes import Content
from ui.web.app.play import PhonePlay


@dataclass(frozen=True)
class PhoneBoard:
    """Whatever tells of the player's own cards or dice carries the class `secret`."""

    title: Callable[[Any], str]
    is_out: Callable[[Any, int], bool]
    felt: Callable[[PhonePlay], Content]
    seat: Callable[[PhonePlay, int], Content]
    console: Callable[[PhonePlay], Content]
    """The player's hand and moves, under the thumb."""
    teachings: Callable[[PhonePlay], Iterable[Teaching]]
    notebook: Callable[[PhonePlay], Content] | None = None


def board_of(game: str) -> PhoneBoard:
    board: PhoneBoard = import_module(f"{__name__}.{game}").GAME_BOARD
    return board
