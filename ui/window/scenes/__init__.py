"""Each game's package here exports a `GAME_SCENE`, which draws a view and offers the given moves."""

from collections.abc import Mapping
from importlib import import_module

from p2pliar.games import GAME_NAMES
from ui.window.scene import Scene

SCENES: Mapping[str, Scene] = {game: import_module(f"{__name__}.{game}").GAME_SCENE for game in GAME_NAMES}
