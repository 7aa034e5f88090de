"""Past matches and their verdicts. Everything here reads files, so it runs aside."""

import hashlib
import shutil
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import count
from pathlib import Path

import platformdirs

from p2pliar.audit import audit_files
from p2pliar.client.state import PastMatch
from p2pliar.errors import UserError
from p2pliar.log.record import SUFFIX, Damaged, LaterVersion, RecordReader
from p2pliar.plain_text import distinct_names, file_safe, harmless
from p2pliar.storage.documents import StorageError
from p2pliar.storage.folder import DataFolder
from p2pliar.storage.identity import is_free
from p2pliar.storage.tickets import discard_ticket, load_ticket, newest_first, unfinished_records
from p2pliar.storage.unfinished import unfinished_named
from p2pliar.storage.verdicts import AUDIT_EDITION, CachedVerdict, cache_verdict, cached_verdict

MOST_LISTED = 200


def past_matches(folder: DataFolder) -> Iterator[tuple[PastMatch, ...]]:
    """The list at once, and again after each audit that it lacked."""
    resumable = {path for path in unfinished_records(folder) if _is_free(folder, path)}
    listed: list[tuple[PastMatch, bytes]] = []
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
    path = next((each for each in unfinished_named(folder, record) if _is_free(folder, each)), None)
    if path is None:
        raise UserError("Another p2pliar is playing that match. Close it first.")
    discard_ticket(folder, path)
    return path


def export(record: Path, destination: Path | None) -> Path:
    """Copies the record, never over another file."""
    if destination is None:
        downloads = platformdirs.user_downloads_path()
        destination = downloads if downloads.is_dir() else Path.home()
    stem, copies = f"p2pliar-{file_safe(record.stem)}", count(2)
    target = destination / (stem + SUFFIX)
    while target.exists():
        target = destination / f"{stem}-{next(copies)}{SUFFIX}"
    try:
        with record.open("rb") as source, target.open("xb") as copy:
            shutil.copyfileobj(source, copy)
    except OSError as error:
        if not isinstance(error, FileExistsError):
            with suppress(OSError):
                target.unlink()
        raise UserError(
            f"Cannot copy {record} to {destination}: {error.strerror}. Try another folder."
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
            return replace(match, verdict="newer", why=f"{later}. Upgrade p2pliar to open it."), content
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
