"""A match record on disk, growing entry by entry."""

import os
import time
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from io import FileIO
from itertools import count
from pathlib import Path
from typing import Self

from crypto.signing import SigningKey
from languages import N_, _
from p2pliar.log.record import SUFFIX, Damaged, LaterVersion, Record, RecordReader, RecordWriter
from p2pliar.protocol.charter import Charter
from p2pliar.storage.disk import sync, sync_folder
from p2pliar.storage.documents import StorageError, cannot_write
from p2pliar.storage.folder import DataFolder


class Journal:
    """After a `StorageError` it must be closed: what is on disk then ends in at most one cut entry."""

    def __init__(self, path: Path, stream: FileIO, writer: RecordWriter, sealed: bool = False) -> None:
        self.path = path
        self.sealed = sealed
        self._stream = stream
        self._writer = writer

    @classmethod
    def begin(cls, folder: DataFolder, charter: Charter, key: SigningKey, stem: str = "") -> Self:
        # No text from a player goes into the name.
        stem = stem or f"{time.strftime('%Y-%m-%d-%H%M')}-{charter.game}-{charter.match_id.hex()[:8]}"
        path, stream = _create(folder.records, stem)
        journal = cls(path, stream, RecordWriter(charter, key))
        try:
            journal._write(journal._writer.header(), durable=True)
        except StorageError:
            journal.discard()
            raise
        sync_folder(folder.records)
        return journal

    @classmethod
    def reopen(cls, path: Path, record: Record, key: SigningKey) -> Self:
        """Drops a last entry that was cut."""
        try:
            os.truncate(path, record.length)
            stream = FileIO(path, "a")
        except OSError as error:
            raise cannot_write(path, error) from error
        journal = cls(path, stream, RecordWriter.continuing(record, key), record.sealed)
        # A process that was killed may have written an entry of its own and never synced it.
        journal._write(b"", durable=True)
        return journal

    def append(self, entries: Iterable[bytes], *, durable: bool) -> None:
        if not self.sealed:
            self._write(b"".join(map(self._writer.frame, entries)), durable=durable)

    def seal(self) -> None:
        if not self.sealed:
            self._write(self._writer.seal(), durable=True)
            self.sealed = True

    def close(self) -> None:
        with suppress(OSError):
            self._stream.close()

    def discard(self) -> None:
        self.close()
        with suppress(OSError):
            self.path.unlink()

    def _write(self, data: bytes, *, durable: bool) -> None:
        try:
            rest = memoryview(data)
            while rest:
                rest = rest[self._stream.write(rest) :]
            if durable:
                sync(self._stream.fileno())
        except OSError as error:
            raise cannot_write(self.path, error) from error


@dataclass(frozen=True)
class Salvage:
    """As much of a record as is sound."""

    charter: Charter | None
    entries: tuple[bytes, ...]
    whole: Record | None = None
    damage: str = ""


def salvage(path: Path) -> Salvage:
    charter = None
    entries: list[bytes] = []
    try:
        with path.open("rb") as stream:
            reader = RecordReader(stream)
            charter = reader.charter
            entries.extend(reader.entries)
    except FileNotFoundError:
        return Salvage(None, (), damage=N_("it is missing"))
    except OSError as error:
        raise StorageError(
            _("Cannot read {path}: {cause}. Check the path.").format(path=path, cause=error.strerror)
        ) from error
    except LaterVersion as error:
        raise StorageError(
            _("{path} cannot be used, because {reason}. Upgrade p2pliar to open it.").format(
                path=path, reason=_(str(error))
            )
        ) from error
    except Damaged as error:
        return Salvage(charter, tuple(entries), damage=str(error))
    whole = Record(charter, reader.recorder, tuple(entries), reader.sealed, reader.length, reader.checksum)
    return Salvage(charter, whole.entries, whole)


def read_journal(path: Path) -> Record:
    found = salvage(path)
    if found.whole is None:
        raise StorageError(
            _("{path} cannot be used, because {damage}. Restore it from a backup.").format(
                path=path, damage=_(found.damage)
            )
        )
    return found.whole


def _create(folder: Path, stem: str) -> tuple[Path, FileIO]:
    copies = count(2)
    path = folder / (stem + SUFFIX)
    while True:
        try:
            return path, FileIO(path, "x")
        except FileExistsError:
            path = folder / f"{stem}-{next(copies)}{SUFFIX}"
        except OSError as error:
            raise cannot_write(path, error) from error
