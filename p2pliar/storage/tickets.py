"""What a seat keeps beside its record: the secrets that resuming needs, and the player's notes."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from p2pliar.log.record import SUFFIX
from p2pliar.storage.disk import patiently
from p2pliar.storage.documents import load, save
from p2pliar.storage.folder import DataFolder


@dataclass(frozen=True)
class Ticket:
    """Exists while a match can be resumed."""

    match: bytes
    identity: int
    seed: bytes = field(repr=False)
    address_book: bytes = field(repr=False)
    """Empty for a match played alone."""

    def __post_init__(self) -> None:
        if len(self.seed) != 32 or self.identity < 1:
            raise ValueError("the seed or the identity is out of range")


@dataclass(frozen=True)
class StoredNote:
    card: str
    text: str


@dataclass(frozen=True)
class StoredNotes:
    notes: tuple[StoredNote, ...]


def ticket_path(folder: DataFolder, record: Path) -> Path:
    return _beside(folder.unfinished, record)


def load_ticket(folder: DataFolder, record: Path) -> Ticket | None:
    return load(_beside(folder.unfinished, record), Ticket)


def save_ticket(folder: DataFolder, record: Path, ticket: Ticket) -> None:
    save(_beside(folder.unfinished, record), ticket)


def discard_ticket(folder: DataFolder, record: Path) -> None:
    # One left behind is harmless: resuming finds the match over and discards it then.
    with suppress(OSError):
        patiently(_beside(folder.unfinished, record).unlink)


def unfinished_records(folder: DataFolder) -> list[Path]:
    """The latest played comes first. A record that is missing can be rebuilt, so it is among them."""
    records = {ticket: folder.records / (ticket.stem + SUFFIX) for ticket in folder.unfinished.glob("*.json")}
    dated = {record if record.exists() else ticket: record for ticket, record in records.items()}
    return [dated[path] for path in newest_first(list(dated))]


def newest_first(paths: list[Path]) -> list[Path]:
    times = {}
    for path in paths:
        with suppress(OSError):
            times[path] = path.stat().st_mtime_ns
    return sorted(times, key=times.__getitem__, reverse=True)


def load_notes(folder: DataFolder, record: Path) -> dict[str, str]:
    stored = load(_beside(folder.notes, record), StoredNotes)
    return {note.card: note.text for note in stored.notes} if stored else {}


def save_notes(folder: DataFolder, record: Path, notes: Mapping[str, str]) -> None:
    stored = StoredNotes(tuple(StoredNote(card, text) for card, text in notes.items()))
    folder.update(_beside(folder.notes, record), StoredNotes, lambda _: stored)


def _beside(folder: Path, record: Path) -> Path:
    return folder / f"{record.stem}.json"
