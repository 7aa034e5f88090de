"""Past matches and their verdicts, and files on their way to and from friends."""

import filecmp
import hashlib
import os
import shutil
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from languages import _
from p2pliar.audit import audit_files
from p2pliar.audit.archive import is_archive
from p2pliar.client.season import Season
from p2pliar.client.state import PastMatch
from p2pliar.desktop.tournaments import give_up_tournament, resumable_tournament
from p2pliar.errors import UserError
from p2pliar.log.record import SUFFIX, Damaged, LaterVersion, RecordReader
from p2pliar.plain_text import distinct_names, file_safe, harmless
from p2pliar.standings import saving
from p2pliar.storage.browsing import downloads, free_name
from p2pliar.storage.documents import StorageError, cannot_write
from p2pliar.storage.folder import DataFolder
from p2pliar.storage.identity import is_free
from p2pliar.storage.tickets import discard_ticket, load_ticket, newest_first, unfinished_records
from p2pliar.storage.unfinished import unfinished_named
from p2pliar.storage.verdicts import AUDIT_EDITION, CachedVerdict, cache_verdict, cached_verdict

MOST_LISTED = 200
_RECEIVED = "received"


def past_matches(folder: DataFolder) -> Iterator[tuple[PastMatch, ...]]:
    """The list at once, and again after each audit that it lacked."""
    resumable = {path for path in unfinished_records(folder) if _is_free(folder, path)}
    listed = [(each, b"") for each in resumable_tournament(folder)]
    for path in newest_first(list(folder.records.glob(f"*{SUFFIX}")))[:MOST_LISTED]:
        with suppress(OSError):
            listed.append(_glance(folder, path, path in resumable))
    matches = [match for match, _ in listed]
    yield tuple(matches)
    for index, (match, content) in enumerate(listed):
        if match.verdict is None:
            matches[index] = _audited(folder, match, content)
            yield tuple(matches)


def give_up(folder: DataFolder, record: str | None) -> Path:
    """The match named, or the latest that nobody is playing."""
    if kept := give_up_tournament(folder, record):
        return kept
    path = next((each for each in unfinished_named(folder, record) if _is_free(folder, each)), None)
    if path is None:
        raise UserError(_("Another p2pliar is playing that match. Close it first."))
    discard_ticket(folder, path)
    return path


def export(record: Path, destination: Path | None) -> Path:
    """Copies the record, never over another file."""
    stem, suffix = f"p2pliar-{file_safe(record.stem)}", ".zip" if is_archive(record) else SUFFIX
    return _copy(record, free_name(destination or downloads(), stem, suffix))


def receive(folder: DataFolder, files: Iterable[Path]) -> None:
    """Keeps copies apart from this player's own records, which resuming relies on."""
    received = folder.root / _RECEIVED
    try:
        received.mkdir(exist_ok=True)
        for file in files:
            stem, suffix = file_safe(file.stem), ".zip" if is_archive(file) else SUFFIX
            if not any(filecmp.cmp(file, each, shallow=False) for each in received.glob(f"{stem}*")):
                facts = file.stat()
                os.utime(_copy(file, free_name(received, stem, suffix)), (facts.st_atime, facts.st_mtime))
    except OSError as error:
        raise cannot_write(received, error) from error


def own_places(folder: DataFolder) -> list[str]:
    """Where the matches lie that make up this player's standings."""
    return [str(each) for each in (folder.records, folder.root / _RECEIVED) if each.is_dir()]


def download(season: Season, suffix: str, content: bytes) -> Path:
    """Saves a file about these standings, never over another."""
    day = time.localtime(season.counted[-1].played_at if season.counted else None)
    target = free_name(downloads(), time.strftime("p2pliar-standings-%Y-%m-%d", day), suffix)
    saving.write(target, content)
    return target


def _copy(record: Path, target: Path) -> Path:
    try:
        with record.open("rb") as source, target.open("xb") as copy:
            shutil.copyfileobj(source, copy)
    except OSError as error:
        if not isinstance(error, FileExistsError):
            with suppress(OSError):
                target.unlink()
        raise UserError(
            _("Cannot copy {path} to {folder}: {cause}. Try another folder.").format(
                path=record, folder=target.parent, cause=error.strerror
            )
        ) from error
    return target


def _is_free(folder: DataFolder, record: Path) -> bool:
    """False while another window is playing it."""
    try:
        ticket = load_ticket(folder, record)
        return ticket is not None and is_free(folder, ticket.identity)
    except StorageError:
        return True  # Resuming it says what is wrong.


def _glance(folder: DataFolder, path: Path, resumable: bool) -> tuple[PastMatch, bytes]:
    match = PastMatch(str(path), "", harmless(path.stem), (), path.stat().st_mtime, resumable=resumable)
    with path.open("rb") as stream:
        content = hashlib.file_digest(stream, "sha256").digest()
        with suppress(StorageError):
            if verdict := cached_verdict(folder, path, content):
                return _with_verdict(match, verdict), content
        stream.seek(0)
        try:
            charter = RecordReader(stream).charter
        except LaterVersion as later:
            return replace(
                match, verdict="newer", why=_("{why}. Upgrade p2pliar to open it.").format(why=later)
            ), content
        except Damaged as damage:
            return replace(match, verdict="damaged", why=harmless(str(damage))), content
    names = distinct_names(charter.names)
    return replace(match, game=charter.game, table=harmless(charter.table), names=names), content


def _audited(folder: DataFolder, match: PastMatch, content: bytes) -> PastMatch:
    try:
        (report,) = audit_files([match.record])
    except UserError as error:
        return replace(match, verdict="damaged", why=harmless(str(error)))
    verdict = CachedVerdict(
        content,
        match.game,
        match.table,
        match.names,
        report.verdict.value,
        report.winners,
        report.why,
        report.rests_on_minority,
        AUDIT_EDITION,
    )
    cache_verdict(folder, Path(match.record), verdict)
    return _with_verdict(match, verdict)


def _with_verdict(match: PastMatch, found: CachedVerdict) -> PastMatch:
    return replace(
        match,
        game=found.game,
        table=harmless(found.table),
        names=tuple(map(harmless, found.names)),
        verdict=found.verdict,
        winners=found.winners,
        why=harmless(found.why),
        rests_on_minority=found.rests_on_minority,
    )
