"""The keys that names have played under, so that a borrowed name stands out."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass

from p2pliar.plain_text import harmless
from p2pliar.storage.documents import load
from p2pliar.storage.folder import DataFolder

MAX_KNOWN = 5000
_FILE = "known-players.json"


@dataclass(frozen=True)
class Acquaintance:
    name: str
    key: bytes


@dataclass(frozen=True)
class Acquaintances:
    players: tuple[Acquaintance, ...] = ()

    def keys_by_name(self) -> dict[str, set[bytes]]:
        keys: dict[str, set[bytes]] = {}
        for player in self.players:
            keys.setdefault(folded(player.name), set()).add(player.key)
        return keys


def folded(name: str) -> str:
    """Case, spacing and compatibility forms do not make a new name."""
    return "".join(unicodedata.normalize("NFKC", harmless(name)).casefold().split())


def load_acquaintances(folder: DataFolder) -> Acquaintances:
    return load(folder.root / _FILE, Acquaintances) or Acquaintances()


def remember(folder: DataFolder, met: Iterable[Acquaintance]) -> Acquaintances:
    def add(found: Acquaintances | None) -> Acquaintances:
        players = dict.fromkeys([*(found.players if found else ()), *met])
        return Acquaintances(tuple(players)[-MAX_KNOWN:])

    return folder.update(folder.root / _FILE, Acquaintances, add)
