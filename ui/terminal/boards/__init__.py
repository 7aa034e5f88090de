"""Each game as text: its table, its menus and its hints."""

from typing import Any

from ui.terminal.boards.base import Board
from ui.terminal.boards.dice import DiceBoard
from ui.terminal.boards.lair import LairBoard
from ui.terminal.boards.poker import PokerBoard

BOARDS: dict[str, type[Board[Any]]] = {"lair": LairBoard, "dice": DiceBoard, "poker": PokerBoard}
