"""The settings file."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from p2pliar.client.settings import Settings
from p2pliar.storage.documents import load
from p2pliar.storage.folder import DataFolder

_FILE = "settings.json"


def load_settings(folder: DataFolder) -> Settings:
    return load(folder.root / _FILE, Settings) or Settings()


def save_settings(folder: DataFolder, changes: Mapping[str, Any]) -> None:
    folder.update(folder.root / _FILE, Settings, lambda found: replace(found or Settings(), **changes))
