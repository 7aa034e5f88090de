"""Audits the copies of one match. This is the slow part, and runs in processes of its own."""

import hashlib
from collections.abc import Mapping, Sequence
from io import BytesIO
from pathlib import Path

from p2pliar.audit.copies import Copies
from p2pliar.audit.judge import report_of, rule_on
from p2pliar.client.season import RecordPlace, SkippedFile
from p2pliar.log.record import Damaged, LaterVersion, RecordReader
from p2pliar.standings.files import read_all
from p2pliar.standings.outcomes import ToldBluff, outcome_of, told_bluffs
from p2pliar.storage.audited import Audited


def match_in(place: RecordPlace) -> str | SkippedFile:
    try:
        with open(place.path, "rb") as stream:
            return RecordReader(stream).charter.match_id.hex()
    except Damaged as damage:
        return SkippedFile(place.path, "damaged", str(damage))
    except LaterVersion:
        return SkippedFile(place.path, "newer")
    except OSError as error:
        return SkippedFile(place.path, "unreadable", error.strerror or "")


def audit_match(places: Mapping[str, RecordPlace]) -> Audited | SkippedFile:
    """`places` are by content. The very bytes that are audited are hashed again."""
    contents = {content: read_all(place) for content, place in places.items()}
    for content, data in contents.items():
        if hashlib.sha256(data).hexdigest() != content:
            return SkippedFile(places[content].path, "changing")
    copies = _replayed(contents)
    outcome = None
    if copies.sound:
        ruling = rule_on(copies.merge())
        match = ruling.match
        open_hands = not (match.charter.terms.sealed or match.status.seeds_missing)
        report = report_of(copies, ruling, with_events=False)
        outcome = outcome_of(report, ruling.end, match.opened(), open_hands)
    damaged = {str(content): why for content, why in copies.damaged.items()}
    return Audited(copies.charter.match_id.hex(), tuple(sorted(places)), damaged, outcome)


def bluffs_in(job: tuple[str, Sequence[RecordPlace]]) -> list[ToldBluff]:
    """Of the match with this id, from whichever of the places still hold it."""
    match_id, places = job
    try:
        copies = _replayed({str(number): read_all(place) for number, place in enumerate(places)})
    except ValueError:
        return []
    if not copies.sound or copies.charter.match_id.hex() != match_id:
        return []
    return told_bluffs(copies.charter.spec, rule_on(copies.merge()).match.opened())


def _replayed(contents: Mapping[str, bytes]) -> Copies:
    longest_first = sorted(contents, key=lambda name: -len(contents[name]))
    readers = {name: RecordReader(BytesIO(contents[name])) for name in longest_first}
    copies = Copies(readers[longest_first[0]].charter)
    for name, reader in readers.items():
        copies.add(Path(name), reader)
    return copies
