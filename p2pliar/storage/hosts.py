"""The people whose tables this player has sat at, and where they were."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from p2pliar.storage.documents import load
from p2pliar.storage.folder import DataFolder

MOST_HOSTS = 8
_FILE = "recent-hosts.json"


@dataclass(frozen=True)
class StoredHost:
    name: str
    key: bytes
    table: str
    invite: str
    """Without a private table's secret."""
    met_at: int


@dataclass(frozen=True)
class StoredHosts:
    hosts: tuple[StoredHost, ...] = ()
    """The latest first."""


def load_hosts(folder: DataFolder) -> tuple[StoredHost, ...]:
    return (load(folder.root / _FILE, StoredHosts) or StoredHosts()).hosts


def change_hosts(
    folder: DataFolder, change: Callable[[tuple[StoredHost, ...]], Iterable[StoredHost]]
) -> tuple[StoredHost, ...]:
    def changed(found: StoredHosts | None) -> StoredHosts:
        return StoredHosts(tuple(change(found.hosts if found else ()))[:MOST_HOSTS])

    return folder.update(folder.root / _FILE, StoredHosts, changed).hosts
