"""This peer's folder for one tournament, which exists while it can be resumed, and the archive that stays."""

import os
import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from p2pliar.protocol.wire import Malformed, encode
from p2pliar.storage import documents
from p2pliar.storage.acquaintances import folded
from p2pliar.storage.disk import patiently, sync, sync_folder
from p2pliar.storage.documents import StorageError, cannot_write
from p2pliar.storage.folder import DataFolder
from p2pliar.storage.identity import Identity, is_free
from p2pliar.storage.tickets import newest_first, unfinished_records
from p2pliar.table.effects import OpenTournament, Stow
from p2pliar.table.events import TournamentOpened
from p2pliar.tournament.archive import archive_name
from p2pliar.tournament.charter import TournamentCharter, read_charter

_TICKET = "ticket.json"
_PIECE = ".bin"


@dataclass(frozen=True)
class TournamentTicket:
    charter: bytes
    identity: int
    player: str
    secret: bytes = field(repr=False)
    """Its shares of the coins, and the seeds of its matches, all come from this."""
    address_book: bytes = field(repr=False)
    archive: str
    """The name that the archive gets among the records."""

    def __post_init__(self) -> None:
        if len(self.secret) != 32 or self.identity < 1 or Path(self.archive).name != self.archive:
            raise ValueError("the secret, the identity or the archive's name is out of range")


@dataclass(frozen=True)
class UnfinishedTournament:
    path: Path
    ticket: TournamentTicket
    charter: TournamentCharter


class TournamentFolder:
    def __init__(self, folder: DataFolder, identity: Identity, opening: OpenTournament, book: bytes) -> None:
        """The secret is on disk before anything can be signed with it."""
        charter = opening.charter
        self._records = folder.records
        self._path = _all(folder) / f"{charter.id.hex()[:16]}-{identity.number}"
        self._forgotten = False
        stored = documents.load(self._path / _TICKET, TournamentTicket)
        name = archive_name(charter, time.strftime("%Y-%m-%d-%H%M"), identity.number)
        self._ticket = stored or TournamentTicket(
            encode(charter), identity.number, opening.player, opening.secret, book, name
        )
        try:
            self._path.parent.mkdir(mode=0o700, exist_ok=True)
            self._path.mkdir(mode=0o700, exist_ok=True)
            pieces = {each.stem: each.read_bytes() for each in sorted(self._path.glob(f"*{_PIECE}"))}
        except OSError as error:
            raise cannot_write(self._path, error) from error
        if stored is None:
            documents.save(self._path / _TICKET, self._ticket)
            sync_folder(self._path.parent)
        self.opened = TournamentOpened(self._ticket.secret, pieces, returned=stored is not None)

    def stow(self, stow: Stow, then: Callable[[], None]) -> None:
        if not self._forgotten:
            _write(self._path / (stow.name + _PIECE), stow.data)
        then()

    def note_addresses(self, book: bytes) -> None:
        if self._ticket.address_book != book and not self._forgotten:
            self._ticket = replace(self._ticket, address_book=book)
            documents.save(self._path / _TICKET, self._ticket)

    def keep_archive(self, data: bytes) -> str:
        _write(path := self._records / self._ticket.archive, data)
        return str(path)

    def forget(self) -> None:
        self._forgotten = True
        put_away(self._path)


def unfinished_tournaments(folder: DataFolder) -> Iterator[UnfinishedTournament]:
    """The latest played comes first. One whose ticket is past reading cannot be resumed, and is left out."""
    for path in newest_first(list(_all(folder).glob("*-*"))):
        with suppress(StorageError, Malformed):
            if ticket := documents.load(path / _TICKET, TournamentTicket):
                yield UnfinishedTournament(path, ticket, read_charter(ticket.charter))


def tournament_to_resume(folder: DataFolder, record: str | None) -> UnfinishedTournament | None:
    """The one whose archive has that name or, with no name, the latest unless a match was played since."""
    free = (each for each in unfinished_tournaments(folder) if is_free(folder, each.ticket.identity))
    if record is not None:
        return next((each for each in free if each.ticket.archive == Path(record).name), None)
    latest = next(free, None)
    paths = [latest.path, *unfinished_records(folder)[:1]] if latest else []
    return latest if latest and newest_first(paths)[:1] == [latest.path] else None


def entrant_at_table(folder: DataFolder, name: str, is_that_table: Callable[[bytes], bool]) -> int | None:
    """The identity with which this player has entered the tournament that they are joining."""
    there = (
        each.ticket for each in unfinished_tournaments(folder) if is_that_table(each.ticket.address_book)
    )
    free = [each for each in there if is_free(folder, each.identity)]
    return min(free, key=lambda each: folded(each.player) != folded(name)).identity if free else None


def put_away(path: Path) -> None:
    shutil.rmtree(path, ignore_errors=True)


def _all(folder: DataFolder) -> Path:
    return folder.root / "tournaments"


def _write(path: Path, data: bytes) -> None:
    """Whole or not at all, and on disk when this returns."""
    draft = path.with_name(f".{path.name}.part")
    try:
        with draft.open("wb") as stream:
            stream.write(data)
            stream.flush()
            sync(stream.fileno())
        patiently(lambda: os.replace(draft, path))
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        raise cannot_write(path, error) from error
    sync_folder(path.parent)
