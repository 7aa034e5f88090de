"""One scene for each game. A scene draws a view and offers the given moves; it decides no rule."""

from collections.abc import Mapping

from ui.window.scene import Scene
from ui.window.scenes.dice import DiceScene
from ui.window.scenes.lair import LairScene
from ui.window.scenes.poker import PokerScene

SCENES: Mapping[str, Scene] = {"lair": LairScene(), "dice": DiceScene(), "poker": PokerScene()}
