"""From paths to audited matches, each once however many copies there are.

The verifier is imported only when something is new, since loading it takes longer than all the rest.
"""

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass, field
from typing import TypeAlias

from p2pliar.client.season import FoundMatch, RecordPlace, SkippedFile
from p2pliar.standings.cores import core_count, on_all_cores
from p2pliar.standings.files import HashedFile, files_at, hashed
from p2pliar.storage.audited import Audited, AuditMemory

Tick: TypeAlias = Callable[[int, int], None]
"""Told how many matches have been audited, and of how many. It may raise, to stop the work."""


@dataclass
class Gathered:
    matches: list[FoundMatch] = field(default_factory=list)
    skipped: list[SkippedFile] = field(default_factory=list)


@dataclass(frozen=True)
class _Copy:
    place: RecordPlace
    content: str
    played_at: float


def gather(paths: Iterable[str], memory: AuditMemory, tick: Tick = lambda done, total: None) -> Gathered:
    names, skipped = files_at(paths)
    gathered = Gathered(skipped=skipped)
    copies: list[_Copy] = []
    for file in _hashed_side_by_side(names):
        if isinstance(file, SkippedFile):
            skipped.append(file)
        else:
            copies.append(_Copy(RecordPlace(file.path), file.content, file.played_at))
    fresh = []
    for group in _by_match(copies, memory, skipped):
        if audited := memory.recall(tuple(sorted({copy.content for copy in group}))):
            _take(gathered, group, audited)
        else:
            fresh.append(group)
    _audit(gathered, fresh, memory, tick)
    gathered.matches.sort(key=lambda match: (match.played_at, match.outcome.id))
    skipped.sort(key=lambda each: each.path)
    return gathered


def _hashed_side_by_side(names: list[str]) -> list[HashedFile | SkippedFile]:
    """Hashing lets other threads run, and is most of the work once all has been audited."""
    size = max(1, -(-len(names) // core_count()))
    shares = [names[start : start + size] for start in range(0, len(names), size)]
    with ThreadPoolExecutor(core_count()) as threads:
        return [file for share in threads.map(lambda share: [*map(hashed, share)], shares) for file in share]


def _by_match(copies: list[_Copy], memory: AuditMemory, skipped: list[SkippedFile]) -> Iterable[list[_Copy]]:
    groups: dict[str, list[_Copy]] = {}
    for copy in copies:
        match: str | SkippedFile | None = memory.match_of(copy.content)
        if match is None:
            from p2pliar.standings.auditing import match_in

            match = match_in(copy.place)
        if isinstance(match, SkippedFile):
            skipped.append(match)
        else:
            groups.setdefault(match, []).append(copy)
    return groups.values()


def _audit(gathered: Gathered, groups: list[list[_Copy]], memory: AuditMemory, tick: Tick) -> None:
    if not groups:
        return
    from p2pliar.standings.auditing import audit_match

    tick(0, len(groups))
    jobs = [{copy.content: copy.place for copy in group} for group in groups]
    with closing(on_all_cores(audit_match, jobs)) as audits:
        for done, (group, audited) in enumerate(zip(groups, audits, strict=True), 1):
            if isinstance(audited, SkippedFile):
                gathered.skipped.append(audited)
            else:
                memory.remember(audited)
                _take(gathered, group, audited)
            tick(done, len(groups))


def _take(gathered: Gathered, group: list[_Copy], audited: Audited) -> None:
    sound = []
    for copy in group:
        if copy.content in audited.damaged:
            gathered.skipped.append(SkippedFile(copy.place.path, "damaged", audited.damaged[copy.content]))
        else:
            sound.append(copy)
    if audited.outcome:
        places = {copy.content: copy.place for copy in reversed(sound)}
        played_at = min(copy.played_at for copy in sound)
        gathered.matches.append(FoundMatch(audited.outcome, tuple(places.values()), played_at))
