"""This peer's files for one match: made when it sits down, and found again when it returns."""

from collections.abc import Callable, Container, Mapping
from dataclasses import replace
from itertools import count
from pathlib import Path

from p2pliar.log.record import SUFFIX
from p2pliar.protocol.charter import Charter
from p2pliar.storage import tickets
from p2pliar.storage.documents import StorageError, cannot_write
from p2pliar.storage.folder import DataFolder
from p2pliar.storage.identity import Identity
from p2pliar.storage.journal import Journal, salvage
from p2pliar.storage.tickets import Ticket
from p2pliar.table.effects import Load, Save
from p2pliar.table.events import Loaded


class FolderFiles:
    def __init__(self, folder: DataFolder, identity: Identity, load: Load, book: bytes) -> None:
        """A new seed is on disk before anything can be signed with it."""
        self.rebuilding = False
        self.closed = False
        self._folder = folder
        self._identity = identity
        self._ticket: Ticket | None = None
        if load.seed is None:
            self.loaded = self._find(load.charter)
        else:
            self._journal = Journal.begin(folder, load.charter, identity.key)
            self._ticket = Ticket(load.charter.match_id, identity.number, load.seed, book)
            try:
                tickets.save_ticket(folder, self._journal.path, self._ticket)
            except StorageError:
                self._journal.discard()
                raise
            self.loaded = Loaded(load.charter, load.seed, fresh=True)
        self.record = str(self._journal.path)

    def save(self, save: Save, then: Callable[[], None]) -> None:
        self._journal.append(save.entries, durable=save.durable)
        if save.seal:
            self._journal.seal()
        then()

    def note_addresses(self, book: bytes) -> None:
        if self._ticket and self._ticket.address_book != book and not self.closed:
            self._ticket = replace(self._ticket, address_book=book)
            tickets.save_ticket(self._folder, self._journal.path, self._ticket)

    def load_notes(self) -> Mapping[str, str]:
        return tickets.load_notes(self._folder, self._journal.path)

    def save_notes(self, notes: Mapping[str, str]) -> None:
        tickets.save_notes(self._folder, self._journal.path, notes)

    def close(self, resumable: bool) -> None:
        self.closed = True
        self._journal.close()
        if self._ticket and not resumable:
            tickets.discard_ticket(self._folder, self._journal.path)

    def _find(self, charter: Charter) -> Loaded:
        """Goes on with this peer's own record if that is sound. Every other copy in the folder is hearsay."""
        folder, key, short_id = self._folder, self._identity.key, charter.match_id.hex()[:8]
        unfinished = [path for path in tickets.unfinished_records(folder) if short_id in path.name]
        copies = {
            path: salvage(path) for path in (*unfinished, *sorted(folder.records.glob(f"*{short_id}*")))
        }
        copies = {path: copy for path, copy in copies.items() if copy.charter in (None, charter)}
        own = {
            path: copy.whole
            for path, copy in copies.items()
            if copy.whole and copy.whole.recorder == key.public
        }
        path = self._find_ticket(charter, unfinished, own) or next(
            (each for each in own if each.suffix == SUFFIX), None
        )
        if path in own:
            self._journal = Journal.reopen(path, own[path], key)
        else:
            self.rebuilding = path is not None
            self._journal = Journal.begin(folder, charter, key, _set_aside(path) if path else "")
        hearsay = (
            entry
            for each, copy in copies.items()
            if each != path or self.rebuilding
            for entry in copy.entries
        )
        return Loaded(
            charter,
            self._ticket.seed if self._ticket else None,
            str(tickets.ticket_path(folder, self._journal.path)),
            entries=own[path].entries if path in own else (),
            hearsay=tuple(dict.fromkeys(hearsay)),
        )

    def _find_ticket(self, charter: Charter, unfinished: list[Path], own: Container[Path]) -> Path | None:
        for path in unfinished:
            try:
                ticket = tickets.load_ticket(self._folder, path)
            except StorageError:
                if path in own:
                    raise
                continue  # Another window's.
            if ticket and (ticket.match, ticket.identity) == (charter.match_id, self._identity.number):
                self._ticket = ticket
                return path
        return None


def _set_aside(path: Path) -> str:
    """Frees the name, and loses nothing."""
    spare = next(each for n in count(1) if not (each := path.with_suffix(f".set-aside-{n}")).exists())
    try:
        if path.exists():
            path.rename(spare)
    except OSError as error:
        raise cannot_write(path, error) from error
    return path.stem
