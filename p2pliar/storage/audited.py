"""What audits found, remembered by the records' content, so that standings need not audit twice.

One line for each audit is appended to one file. A line that is cut, altered or of another version is
passed over, and its match is audited again.
"""

import hashlib
import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from p2pliar.client.season import MatchOutcome, SeatOutcome, TournamentFacts
from p2pliar.storage.verdicts import AUDIT_EDITION

FILE_NAME = "audited.log"
VERSION = 1
"""Raise it too when places, bluffs or catches are counted differently."""
_LARGEST = 64 * 2**20
_CHECK_SIZE = 16


@dataclass(frozen=True)
class EntrantOutcome:
    signed_name: str
    fingerprint: str
    place: int
    played: int
    points: int
    by_round: Sequence[int | None]


@dataclass(frozen=True)
class CitedTable:
    """A match as a tournament's sheet counts it, and where its record is."""

    match: str
    archive: str
    member: str
    content: str
    """This and `archive` are hashes."""
    places: Sequence[int]
    points: Sequence[int]


@dataclass(frozen=True)
class TournamentOutcome:
    facts: TournamentFacts
    entrants: tuple[EntrantOutcome, ...]
    tables: tuple[CitedTable, ...]


@dataclass(frozen=True)
class Audited:
    match: str
    """The id of the match, or for archives that of their tournament."""
    contents: tuple[str, ...]
    """The SHA-256 of each copy, in order."""
    damaged: Mapping[str, str]
    """What is wrong with a copy, by its hash."""
    outcome: MatchOutcome | None
    """None if every copy is damaged, and for archives."""
    tournaments: tuple[TournamentOutcome, ...] = ()


class AuditMemory:
    """With no file, or one that cannot be used, it remembers only while it lives."""

    def __init__(self, path: Path | None) -> None:
        self._path = path
        self._audits: dict[tuple[str, ...], Audited] = {}
        self._matches: dict[str, str] = {}
        for line in self._lines():
            with suppress(ValueError, TypeError, KeyError, RecursionError):
                self._note(_parsed(line))

    def match_of(self, content: str) -> str | None:
        return self._matches.get(content)

    def recall(self, contents: tuple[str, ...]) -> Audited | None:
        """Only for just these copies, since one more can change a verdict."""
        return self._audits.get(contents)

    def remember(self, audited: Audited) -> None:
        self._note(audited)
        body = json.dumps({"version": VERSION, "edition": AUDIT_EDITION} | asdict(audited)).encode()
        if self._path:
            # The break comes first, so that a line that was cut short cannot spoil this one.
            with suppress(OSError), self._path.open("ab", buffering=0) as stream:
                stream.write(b"\n" + _check(body) + b" " + body)

    def _note(self, audited: Audited) -> None:
        self._audits[audited.contents] = audited
        self._matches.update(dict.fromkeys(audited.contents, audited.match))

    def _lines(self) -> list[bytes]:
        with suppress(OSError):
            if self._path and self._path.stat().st_size > _LARGEST:
                self._path.unlink()
            elif self._path:
                return self._path.read_bytes().splitlines()
        return []


def _check(body: bytes) -> bytes:
    return hashlib.sha256(body).hexdigest()[:_CHECK_SIZE].encode()


def _parsed(line: bytes) -> Audited:
    check, _, body = line.partition(b" ")
    if check != _check(body):
        raise ValueError("it was altered")
    fields: dict[str, Any] = json.loads(body)
    if (fields["version"], fields["edition"]) != (VERSION, AUDIT_EDITION):
        raise ValueError("it is of another version")
    outcome = fields["outcome"]
    if outcome:
        outcome = MatchOutcome(**outcome | {"seats": tuple(SeatOutcome(**each) for each in outcome["seats"])})
    tournaments = tuple(
        TournamentOutcome(
            TournamentFacts(**each["facts"] | {"cheats": tuple(each["facts"]["cheats"])}),
            tuple(EntrantOutcome(**entrant) for entrant in each["entrants"]),
            tuple(CitedTable(**table) for table in each["tables"]),
        )
        for each in fields["tournaments"]
    )
    return Audited(fields["match"], tuple(fields["contents"]), fields["damaged"], outcome, tournaments)
