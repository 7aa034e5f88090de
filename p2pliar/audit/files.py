"""Audits records on disk or in pipes. Each is checked as it is read, so junk never fills memory."""

import hashlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from io import BufferedReader
from pathlib import Path
from typing import TypeAlias

from languages import _
from p2pliar.audit.copies import Copies
from p2pliar.audit.judge import in_order, report_of, reports_on, rule_on
from p2pliar.audit.report import Report, Verdict
from p2pliar.errors import UserError
from p2pliar.games.values import Moment
from p2pliar.log.record import Damaged, LaterVersion, RecordReader
from p2pliar.plain_text import harmless
from p2pliar.protocol.charter import Charter

Progress: TypeAlias = Callable[[Path, int, int], None]
"""Told the file, how many of its bytes are checked, and how many it has: 0 for a pipe."""


@dataclass(frozen=True)
class Replay:
    charter: Charter
    moments: tuple[Moment, ...]
    report: Report


class LaterRecords(UserError):
    """Some files are of a later version. `reports` holds what was found in the others."""

    def __init__(self, refused: Mapping[Path, str], reports: list[Report]) -> None:
        super().__init__("\n".join(upgrade_sentence(path, why) for path, why in refused.items()))
        self.refused = refused
        self.reports = reports


def audit_files(
    paths: Iterable[Path | str], progress: Progress | None = None, with_events: bool = False
) -> list[Report]:
    """One report for each match and one for each damaged file.

    A file that cannot be read raises `UserError`. So does one of a later version, once the others are done.
    """
    files = list(dict.fromkeys(map(Path, paths)))
    docket = _Docket(progress)
    for path in files:
        docket.enter(path)
    reports = in_order(docket.judge(with_events), files)
    if docket.refused:
        raise LaterRecords(docket.refused, reports)
    return reports


def replay_of(path: Path | str, progress: Progress | None = None) -> Replay:
    path = Path(path)
    try:
        with _opened(path) as reader:
            copies = Copies(reader.charter)
            _check(copies, path, reader, progress)
        if copies.damaged:
            raise Damaged(copies.damaged[path])
    except Damaged as damage:
        raise UserError(
            _("{path} cannot be replayed: {why}. Ask for another copy.").format(
                path=harmless(str(path)), why=_(str(damage))
            )
        ) from None
    except LaterVersion as later:
        raise UserError(upgrade_sentence(path, str(later))) from None
    ruling = rule_on(copies.merge())
    return Replay(copies.charter, tuple(ruling.match.opened()), report_of(copies, ruling, with_events=False))


class _Docket:
    """Sorts the files by match first, so that only one match at a time is held in memory."""

    def __init__(self, progress: Progress | None) -> None:
        self.refused: dict[Path, str] = {}
        self._progress = progress
        self._reports: list[Report] = []
        self._copies: dict[bytes, Copies] = {}
        self._unread: dict[bytes, dict[Path, int]] = {}

    def enter(self, path: Path) -> None:
        with self._noting_faults(path), _opened(path) as reader:
            match = reader.charter.match_id
            copies = self._copies.setdefault(match, Copies(reader.charter))
            if size := _size(path):
                self._unread.setdefault(match, {})[path] = size
            else:
                _check(copies, path, reader, self._progress)  # A pipe cannot be read a second time.

    def judge(self, with_events: bool) -> list[Report]:
        for match in list(self._copies):
            copies = self._copies.pop(match)
            self._read_each(copies, self._unread.get(match, {}))
            self._reports += reports_on(copies, with_events)
        return self._reports

    def _read_each(self, copies: Copies, sizes: Mapping[Path, int]) -> None:
        of_size = Counter(sizes.values())
        checked: dict[bytes | Path, Path] = {}
        for path in sorted(sizes, key=sizes.__getitem__, reverse=True):
            content = _content_hash(path) if of_size[sizes[path]] > 1 else path
            if content in checked:
                copies.add_twin(path, checked[content])
                continue
            with self._noting_faults(path), _opened(path) as reader:
                _check(copies, path, reader, self._progress)
                checked[content] = path

    @contextmanager
    def _noting_faults(self, path: Path) -> Iterator[None]:
        try:
            yield
        except Damaged as damage:
            self._reports.append(Report((path,), Verdict.DAMAGED, str(damage)))
        except LaterVersion as later:
            self.refused[path] = str(later)


@contextmanager
def _opened(path: Path) -> Iterator[RecordReader]:
    with opened_file(path) as stream:
        yield RecordReader(stream)


def _content_hash(path: Path) -> bytes:
    with opened_file(path) as stream:
        return hashlib.file_digest(stream, "blake2b").digest()


@contextmanager
def opened_file(path: Path) -> Iterator[BufferedReader]:
    try:
        with path.open("rb") as stream:
            yield stream
    except OSError as error:
        cause = error.strerror or _("it cannot be opened")
        raise UserError(
            _("Cannot read {path}: {cause}. Check the path of the record.").format(
                path=harmless(str(path)), cause=cause
            )
        ) from None


def _check(copies: Copies, path: Path, reader: RecordReader, progress: Progress | None) -> None:
    size = _size(path)
    copies.add(path, reader, lambda: progress(path, reader.length, size) if progress else None)


def _size(path: Path) -> int:
    return path.stat().st_size if path.is_file() else 0


def upgrade_sentence(path: Path, why: str) -> str:
    # Translators: {why} is a clause such as "it comes from a newer p2pliar". It may be in English.
    said = _("{path} was not checked, because {why}. Upgrade p2pliar to open it.")
    return said.format(path=harmless(str(path)), why=_(why))
