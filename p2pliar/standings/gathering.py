"""From paths to audited matches, each once however many copies there are.

The verifier is imported only when something is new, since loading it takes longer than all the rest.
"""

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import TypeAlias

from p2pliar.client.season import FoundMatch, RecordPlace, SkippedFile
from p2pliar.standings.cores import core_count, on_all_cores
from p2pliar.standings.files import HashedFile, files_at, hashed
from p2pliar.storage.audited import Audited, AuditMemory, TournamentOutcome

Tick: TypeAlias = Callable[[int, int], None]
"""Told how many matches have been audited, and of how many. It may raise, to stop the work."""


@dataclass
class Gathered:
    matches: list[FoundMatch] = field(default_factory=list)
    skipped: list[SkippedFile] = field(default_factory=list)
    tournaments: list[TournamentOutcome] = field(default_factory=list)
    files: list[str] = field(default_factory=list)
    """All that were used."""


@dataclass(frozen=True)
class _Copy:
    place: RecordPlace
    content: str
    played_at: float
    is_archive: bool = False
    match: str = ""
    """Its id, where an archive has said."""


def gather(paths: Iterable[str], memory: AuditMemory, tick: Tick = lambda done, total: None) -> Gathered:
    names, skipped = files_at(paths)
    gathered = Gathered(skipped=skipped)
    copies: list[_Copy] = []
    for file in _hashed_side_by_side(names):
        if isinstance(file, SkippedFile):
            skipped.append(file)
        else:
            copies.append(_Copy(RecordPlace(file.path), file.content, file.played_at, file.is_archive))
    archives, records = ([each for each in copies if each.is_archive == wanted] for wanted in (True, False))
    for tournament, group in _sorted_out(archives, memory, skipped).items():
        records += _records_in(gathered, tournament, group, memory, tick)
    fresh = []
    for group in _sorted_out(records, memory, skipped).values():
        if audited := memory.recall(_contents(group)):
            _take(gathered, group, audited)
        else:
            fresh.append(group)
    _audit(gathered, fresh, memory, tick)
    gathered.matches.sort(key=lambda match: (match.played_at, match.outcome.id))
    skipped.sort(key=lambda each: each.path)
    gathered.files = sorted(set(names) - {each.path for each in skipped})
    return gathered


def _hashed_side_by_side(names: list[str]) -> list[HashedFile | SkippedFile]:
    """Hashing lets other threads run, and is most of the work once all has been audited."""
    size = max(1, -(-len(names) // core_count()))
    shares = [names[start : start + size] for start in range(0, len(names), size)]
    with ThreadPoolExecutor(core_count()) as threads:
        return [file for share in threads.map(lambda share: [*map(hashed, share)], shares) for file in share]


def _contents(group: list[_Copy]) -> tuple[str, ...]:
    return tuple(sorted({copy.content for copy in group}))


def _sorted_out(
    copies: list[_Copy], memory: AuditMemory, skipped: list[SkippedFile]
) -> dict[str, list[_Copy]]:
    """By the id of their match or tournament."""
    groups: dict[str, list[_Copy]] = {}
    for copy in copies:
        found: str | SkippedFile | None = copy.match or memory.match_of(copy.content)
        if found is None:
            from p2pliar.standings.archives import tournament_in
            from p2pliar.standings.auditing import match_in

            found = (tournament_in if copy.is_archive else match_in)(copy.place)
        if isinstance(found, SkippedFile):
            skipped.append(found)
        else:
            groups.setdefault(found, []).append(copy)
    return groups


def _records_in(
    gathered: Gathered, tournament: str, archives: list[_Copy], memory: AuditMemory, tick: Tick
) -> list[_Copy]:
    """Those that the sheets cite. They are then treated like any others, which finds their bluffs."""
    audited: Audited | SkippedFile | None = memory.recall(_contents(archives))
    by_content = {each.content: each for each in archives}
    if audited is None:
        from p2pliar.standings.archives import audit_tournament

        audited = audit_tournament(tournament, {each.content: each.place for each in archives}, tick)
        if isinstance(audited, Audited):
            memory.remember(audited)
    if isinstance(audited, SkippedFile):
        gathered.skipped.append(audited)
        return []
    gathered.skipped += (
        SkippedFile(each.place.path, "bad-archive", audited.damaged[each.content])
        for each in archives
        if each.content in audited.damaged
    )
    gathered.tournaments += audited.tournaments
    played_at = min(each.played_at for each in archives)
    return [
        # The fraction of a second keeps the rounds in order.
        _Copy(
            RecordPlace(by_content[table.archive].place.path, table.member),
            table.content,
            played_at + number / 1000,
            match=table.match,
        )
        for each in audited.tournaments
        for number, table in enumerate(each.tables)
    ]


def _audit(gathered: Gathered, groups: list[list[_Copy]], memory: AuditMemory, tick: Tick) -> None:
    if not groups:
        return
    from p2pliar.standings.auditing import audit_match

    tick(0, len(groups))
    jobs = [{copy.content: copy.place for copy in group} for group in groups]
    with on_all_cores(audit_match, jobs) as audits:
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
