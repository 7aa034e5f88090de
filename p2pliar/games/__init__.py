"""The games' rules. Each package here is a game, and exports one `SPEC`. Nothing else lists the games."""

from importlib import import_module
from pkgutil import iter_modules

from p2pliar.games.base import GameSpec

GAME_NAMES = tuple(found.name for found in iter_modules(__path__) if found.ispkg)


def spec_of(name: str) -> GameSpec:
    if name not in GAME_NAMES:
        raise KeyError(name)
    spec: GameSpec = import_module(f"{__name__}.{name}").SPEC
    return spec


def all_specs() -> list[GameSpec]:
    """In the order of a menu. This loads every game."""
    return sorted(map(spec_of, GAME_NAMES), key=lambda spec: spec.menu_place)
