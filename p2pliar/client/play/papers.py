"""This peer's files for one match: made when it sits down, and found again when it resumes."""

import secrets
from dataclasses import dataclass, replace
from pathlib import Path

from p2pliar.errors import UserError
from p2pliar.log.record import Record
from p2pliar.plain_text import harmless
from p2pliar.protocol.charter import Charter
from p2pliar.storage.documents import StorageError
from p2pliar.storage.folder import DataFolder
from p2pliar.storage.identity import Identity, claim
from p2pliar.storage.journal import Journal, read_journal
from p2pliar.storage.tickets import Ticket, discard_ticket, load_ticket, save_ticket, unfinished_records


@dataclass
class Papers:
    folder: DataFolder
    charter: Charter
    journal: Journal
    ticket: Ticket | None
    """None for a spectator."""
    saved: tuple[bytes, ...] | None = None
    """The entries in the record, if this is a return."""

    def note_addresses(self, book: bytes) -> None:
        if self.ticket and self.ticket.address_book != book:
            self.ticket = replace(self.ticket, address_book=book)
            save_ticket(self.folder, self.journal.path, self.ticket)

    def tear_up_ticket(self) -> None:
        if self.ticket:
            self.ticket = None
            discard_ticket(self.folder, self.journal.path)


@dataclass(frozen=True)
class Unfinished:
    path: Path
    ticket: Ticket
    record: Record


def new_papers(folder: DataFolder, charter: Charter, identity: Identity, book: bytes | None) -> Papers:
    """`book` is None for a spectator. The seed is on disk before anything can be signed with it."""
    journal = Journal.begin(folder, charter, identity.key)
    if book is None:
        return Papers(folder, charter, journal, None)
    ticket = Ticket(charter.match_id, identity.number, secrets.token_bytes(32), book)
    try:
        save_ticket(folder, journal.path, ticket)
    except StorageError:
        journal.discard()
        raise
    return Papers(folder, charter, journal, ticket)


def old_papers(folder: DataFolder, unfinished: Unfinished, identity: Identity) -> Papers:
    record = unfinished.record
    journal = Journal.reopen(unfinished.path, record, identity.key)
    return Papers(folder, record.charter, journal, unfinished.ticket, record.entries)


def claim_unfinished(folder: DataFolder, wanted: Path | None) -> tuple[Identity, Unfinished]:
    """The match named, or the latest that no other client is playing."""
    unfinished = unfinished_records(folder)
    refusal = UserError(f"There is no unfinished match in {folder.root}. Start one, or check --data-dir.")
    if wanted and unfinished:
        refusal = UserError(
            f"{harmless(wanted.name)} is no unfinished match in {folder.root}. "
            f"Leave the name out to resume the latest, {unfinished[0].name}."
        )
    for path in [folder.records / wanted.name] if wanted else unfinished:
        ticket = load_ticket(folder, path)
        if ticket is None:
            continue
        identity = claim(folder, ticket.identity)
        if identity is None:
            refusal = UserError("Another p2pliar is at a table under that match's identity. Close it first.")
            continue
        try:
            return identity, _read(path, ticket, identity)
        except BaseException:
            identity.release()
            raise
    raise refusal


def find_unfinished(folder: DataFolder, charter: Charter, identity: Identity) -> Unfinished | None:
    """For a player who comes back to a running match by joining its table."""
    for path in unfinished_records(folder):
        ticket = load_ticket(folder, path) if charter.match_id.hex()[:8] in path.name else None
        if ticket and (ticket.match, ticket.identity) == (charter.match_id, identity.number):
            return _read(path, ticket, identity)
    return None


def _read(path: Path, ticket: Ticket, identity: Identity) -> Unfinished:
    record = read_journal(path)
    key = identity.key.public
    if record.charter.match_id != ticket.match or record.recorder != key:
        raise StorageError(
            f"{path} was not recorded under this identity, so it cannot be resumed. "
            "Restore the data folder that played it."
        )
    return Unfinished(path, ticket, record)
