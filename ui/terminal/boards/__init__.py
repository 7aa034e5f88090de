"""Each game's module here exports a `GAME_BOARD`, which lays out its table and its menus as text."""

from importlib import import_module
from typing import Any

from p2pliar.games import GAME_NAMES
from ui.terminal.boards.base import Board

BOARDS: dict[str, type[Board[Any]]] = {
    game: import_module(f"{__name__}.{game}").GAME_BOARD for game in GAME_NAMES
}
