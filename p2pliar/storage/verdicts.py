"""What an audit said of each record, kept so that the list of past matches opens at once."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from p2pliar.storage.documents import StorageError, load
from p2pliar.storage.folder import DataFolder

AUDIT_EDITION = 2
"""Raise it whenever the audit's answers change, so that the old ones are made afresh."""


@dataclass(frozen=True)
class CachedVerdict:
    content: bytes
    """A hash of the record that was audited."""
    game: str
    table: str
    names: tuple[str, ...]
    verdict: str
    winners: tuple[int, ...]
    why: str
    rests_on_minority: bool = False
    edition: int = 1


def cached_verdict(folder: DataFolder, record: Path, content: bytes) -> CachedVerdict | None:
    found = load(_path(folder, record), CachedVerdict)
    return found if found and (found.content, found.edition) == (content, AUDIT_EDITION) else None


def cache_verdict(folder: DataFolder, record: Path, verdict: CachedVerdict) -> None:
    # Without it the audit is merely run again.
    with suppress(StorageError):
        folder.update(_path(folder, record), CachedVerdict, lambda _: verdict)


def _path(folder: DataFolder, record: Path) -> Path:
    return folder.verdicts / f"{record.stem}.json"
