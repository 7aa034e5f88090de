"""What is remembered from one launch to the next."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from p2pliar.storage.documents import load

if TYPE_CHECKING:
    from p2pliar.storage.folder import DataFolder

_FILE = "settings.json"


@dataclass(frozen=True)
class Settings:
    name: str = ""
    muted: bool = False
    reduced_motion: bool = False
    tutorials_seen: tuple[str, ...] = ()
    last_game: str = "lair"
    bot_level: str = "casual"
    bot_pause_ms: int = 900
    window_size: tuple[int, ...] = ()


def load_settings(folder: "DataFolder") -> Settings:
    return load(folder.root / _FILE, Settings) or Settings()


def save_settings(folder: "DataFolder", changes: Mapping[str, Any]) -> None:
    folder.update(folder.root / _FILE, Settings, lambda found: replace(found or Settings(), **changes))
