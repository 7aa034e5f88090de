"""The stored language. Every command asks for it, so this makes no folder and never fails."""

import os
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import platformdirs

from p2pliar.storage.documents import StorageError, load


@dataclass(frozen=True)
class _LanguageSetting:
    language: str = ""


def stored_language(root: Path | None) -> str:
    path = (root or platformdirs.user_data_path("p2pliar", appauthor=False)) / "settings.json"
    with suppress(StorageError):
        if os.path.isfile(path) and (found := load(path, _LanguageSetting)):
            return found.language
    return ""
