"""The games' rules. Each package here exports one `SPEC`."""

from importlib import import_module

from p2pliar.games.base import GameSpec

GAME_NAMES = ("lair", "dice", "poker")


def spec_of(name: str) -> GameSpec:
    if name not in GAME_NAMES:
        raise KeyError(name)
    spec: GameSpec = import_module(f"{__name__}.{name}").SPEC
    return spec
