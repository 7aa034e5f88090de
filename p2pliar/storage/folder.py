"""Where everything is kept, and the locks that let several clients share it."""

import os
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

import platformdirs
from filelock import FileLock, Timeout

from languages import _
from p2pliar.storage.documents import StorageError, cannot_write, load, save

T = TypeVar("T")
_LOCK_PATIENCE = 15


def _usual_root() -> Path:
    """The Microsoft Store's Python is shown another AppData than Explorer is. A real path suits both."""
    root = platformdirs.user_data_path("p2pliar", appauthor=False)
    with suppress(OSError):
        root.mkdir(mode=0o700, parents=True, exist_ok=True)
    return Path(os.path.realpath(root))


class DataFolder:
    def __init__(self, root: Path | None = None) -> None:
        """Makes the folder if need be, and raises `StorageError` unless it can be written."""
        self.root = root.absolute() if root else _usual_root()
        self.identities = self.root / "identities"
        self.records = self.root / "records"
        self.unfinished = self.root / "unfinished"
        self.notes = self.root / "notes"
        self.verdicts = self.root / "verdicts"
        self._locks = self.root / "locks"
        try:
            self.root.mkdir(mode=0o700, parents=True, exist_ok=True)
            for part in (self.identities, self.unfinished, self.notes, self.verdicts, self._locks):
                part.mkdir(mode=0o700, exist_ok=True)
            self.records.mkdir(exist_ok=True)
            tempfile.TemporaryFile(dir=self.records).close()
        except OSError as error:
            raise cannot_write(self.root, error) from error

    def lock(self, name: str, patience: float = 0) -> FileLock | None:
        """Held until released, or until the process ends in any way. None if another client holds it."""
        lock = FileLock(self._locks / f"{name}.lock", thread_local=False)
        try:
            lock.acquire(timeout=patience, poll_interval=0.01)
        except Timeout:
            return None
        except OSError as error:
            raise cannot_write(self._locks, error) from error
        return lock

    @contextmanager
    def alone(self) -> Iterator[None]:
        """Keeps other clients out for a moment."""
        lock = self.lock("shared", _LOCK_PATIENCE)
        if lock is None:
            raise StorageError(
                _("Another p2pliar keeps {folder} locked. Close it and try again.").format(folder=self.root)
            )
        try:
            yield
        finally:
            lock.release()

    def update(self, path: Path, shape: type[T], change: Callable[[T | None], T]) -> T:
        """Reads, changes and writes a shared file, so that no other client's change is lost."""
        with self.alone():
            before = load(path, shape)
            after = change(before)
            if after != before:
                save(path, after)
            return after
