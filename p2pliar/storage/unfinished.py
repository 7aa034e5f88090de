"""Which unfinished match, and which identity, a returning player means."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from languages import _, all_of, sentences
from p2pliar.errors import UserError
from p2pliar.plain_text import harmless
from p2pliar.protocol.charter import Charter
from p2pliar.storage.acquaintances import folded
from p2pliar.storage.documents import StorageError
from p2pliar.storage.folder import DataFolder
from p2pliar.storage.identity import is_free, key_of
from p2pliar.storage.journal import salvage
from p2pliar.storage.tickets import Ticket, load_ticket, ticket_path, unfinished_records


@dataclass(frozen=True)
class Unfinished:
    path: Path
    ticket: Ticket
    charter: Charter | None
    """None if the record is past reading, and must come from the other players."""
    player: str = ""


def unfinished_named(folder: DataFolder, record: str | None) -> list[Path]:
    """That one, or with no name all of them, the latest first."""
    paths = unfinished_records(folder)
    if not paths:
        raise UserError(
            _("There is no unfinished match in {folder}. Start one, or check --data-dir.").format(
                folder=folder.root
            )
        )
    if record is None:
        return paths
    if (path := folder.records / Path(record).name) not in paths:
        latest = paths[0].name
        raise UserError(
            _(
                "{name} is no unfinished match in {folder}. Leave the name out to resume the latest, "
                "{latest}."
            ).format(name=harmless(path.name), folder=folder.root, latest=latest)
        )
    return [path]


def choose_unfinished(
    folder: DataFolder, record: str | None, usable: Callable[[Unfinished], bool]
) -> Unfinished:
    paths = unfinished_named(folder, record)
    for path in paths:
        try:
            found = _read(folder, path)
        except StorageError as error:
            older = next(iter(_sound(folder, paths[paths.index(path) + 1 :])), None)
            offer = (
                _("An older match can be resumed: `p2pliar resume {name}`.").format(name=older.path.name)
                if older
                else ""
            )
            raise StorageError(sentences(str(error), offer)) from error
        if found and usable(found):
            return found
    raise UserError(_("Another p2pliar is at a table under that match's identity. Close it first."))


def seat_at_table(folder: DataFolder, name: str, is_that_table: Callable[[bytes], bool]) -> int | None:
    """The identity with which this player has left a match at the table that they are joining."""
    there = _sound(folder, unfinished_records(folder), is_that_table)
    free = [each for each in there if is_free(folder, each.ticket.identity)]
    numbers = [each.ticket.identity for each in free if folded(each.player) == folded(name)]
    numbers = numbers or list({each.ticket.identity for each in free})
    if len(numbers) > 1 and not any(folded(each.player) == folded(name) for each in free):
        players = all_of(list(dict.fromkeys(harmless(each.player) for each in free)))
        raise UserError(
            _(
                "{players} have seats at that table from this computer. Join under your own seat's name."
            ).format(players=players)
        )
    return next(iter(numbers), None)


def _sound(
    folder: DataFolder, paths: list[Path], at_table: Callable[[bytes], bool] = lambda _: True
) -> list[Unfinished]:
    found = []
    for path in paths:
        with suppress(StorageError):
            ticket = load_ticket(folder, path)
            if ticket and at_table(ticket.address_book) and (unfinished := _read(folder, path)):
                found.append(unfinished)
    return found


def _read(folder: DataFolder, path: Path) -> Unfinished | None:
    ticket, record = load_ticket(folder, path), salvage(path)
    if ticket is None:
        return None
    alone = not ticket.address_book or (record.charter and len(record.charter.members) == 1)
    if record.whole is None and alone:
        raise StorageError(
            _(
                "{path} cannot be used, because {damage}, and nobody else has a copy. Restore it from a "
                "backup."
            ).format(path=path, damage=_(record.damage))
        )
    if record.charter is None:
        return Unfinished(path, ticket, None)
    if record.charter.match_id != ticket.match:
        raise StorageError(
            _("{folder} is for another match than its record. Restore both from a backup.").format(
                folder=ticket_path(folder, path)
            )
        )
    peer = record.charter.peer_with(key_of(folder, ticket.identity).public)
    if peer is None:
        raise StorageError(
            _(
                "{path} was not played with the key {identity}.key, so it cannot be resumed. Restore the "
                "data folder that played it."
            ).format(path=path, identity=ticket.identity)
        )
    return Unfinished(path, ticket, record.charter, record.charter.members[peer].name)
