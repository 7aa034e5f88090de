"""Finds the records and archives among what the user named, and reads them."""

import hashlib
import os
import re
import stat
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from itertools import islice
from typing import IO

from languages import _
from p2pliar.client.season import RecordPlace, SkippedFile
from p2pliar.errors import UserError
from p2pliar.plain_text import harmless

LARGEST_FILE = 2**30
MOST_FILES = 200_000
_SUFFIXES = (".p2pliar", ".zip")
UNREADABLE = (OSError, KeyError, EOFError, ValueError, RuntimeError, zipfile.BadZipFile, zlib.error)
_ZIP = b"PK"
_TIME_IN_A_NAME = re.compile(r"20\d\d-\d\d-\d\d-\d{4}")


@dataclass(frozen=True)
class HashedFile:
    path: str
    content: str
    """Its SHA-256, which is all that an earlier audit is recognised by."""
    is_archive: bool
    played_at: float


def may_hold_matches(name: str) -> bool:
    return name.lower().endswith(_SUFFIXES)


def may_be_an_archive(path: str | os.PathLike[str]) -> bool:
    """Spares unpacking somebody's photos. A zip file that does not open may be a damaged archive."""
    with suppress(*UNREADABLE), zipfile.ZipFile(path) as listed:
        return "charter" in listed.namelist()
    return True


def files_at(paths: Iterable[str]) -> tuple[list[str], list[SkippedFile]]:
    """A file that is named is tried whatever it is called. In a folder, its name must fit."""
    found: dict[str, None] = {}
    skipped: list[SkippedFile] = []
    for path in paths:
        if not os.path.exists(path):
            raise UserError(
                _("There is no file or folder {path}. Check the path.").format(path=harmless(path))
            )
        if not os.path.isdir(path):
            found[path] = None
            continue
        for each in _under(path, skipped):
            if may_hold_matches(each):
                found[each] = None
            else:
                skipped.append(SkippedFile(each, "other"))
            if len(found) + len(skipped) > MOST_FILES:
                raise UserError(
                    _("{path} holds too many files. Name the folder that has the records.").format(
                        path=harmless(path)
                    )
                )
    return list(found), [each for each in dict.fromkeys(skipped) if each.path not in found]


def hashed(path: str) -> HashedFile | SkippedFile:
    try:
        facts = os.stat(path)
        if not stat.S_ISREG(facts.st_mode):
            return SkippedFile(path, "unreadable", _("it is a pipe or a device"))
        if facts.st_size > LARGEST_FILE:
            return SkippedFile(
                path, "damaged", _("it is larger than {size} MiB").format(size=LARGEST_FILE // 2**20)
            )
        with open(path, "rb", buffering=0) as stream:
            start = stream.read(2**20)
            content = hashlib.sha256(start)
            while more := stream.read(2**20):
                content.update(more)
    except OSError as error:
        return SkippedFile(path, "unreadable", error.strerror or "")
    return HashedFile(
        path,
        content.hexdigest(),
        start.startswith(_ZIP) or path.lower().endswith(".zip"),
        _played_at(path, facts.st_mtime),
    )


@contextmanager
def _opened(place: RecordPlace) -> Iterator[IO[bytes]]:
    """A member is asked for only once its archive has passed its audit."""
    if place.member:
        with zipfile.ZipFile(place.path) as archive, archive.open(place.member) as member:
            yield member
    else:
        with open(place.path, "rb") as stream:
            yield stream


def read_all(place: RecordPlace) -> bytes:
    """Empty if it has gone, which its hash then shows."""
    with suppress(*UNREADABLE), _opened(place) as stream:
        return b"".join(islice(iter(partial(stream.read, 2**20), b""), LARGEST_FILE // 2**20))
    return b""


def _under(folder: str, skipped: list[SkippedFile]) -> Iterator[str]:
    """Hidden files are passed over in silence: macOS leaves one beside each file on a memory stick."""

    def note(error: OSError) -> None:
        skipped.append(SkippedFile(error.filename, "unreadable", error.strerror or ""))

    for parent, folders, names in os.walk(folder, onerror=note):
        folders[:] = sorted(each for each in folders if not each.startswith("."))
        yield from (os.path.join(parent, name) for name in sorted(names) if not name.startswith("."))


def _played_at(path: str, changed_at: float) -> float:
    """The name keeps the date through mail and chat, which the file's own does not."""
    if found := _TIME_IN_A_NAME.search(os.path.basename(path)):
        with suppress(OverflowError, ValueError):
            minute = datetime.fromisoformat(found[0]).timestamp()
            return changed_at if 0 <= changed_at - minute < 60 else minute
    return max(0.0, changed_at)
