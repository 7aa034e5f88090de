"""Gives one answer for all the copies of a match, whatever their order. Nothing here opens a file."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from crypto.signing import fingerprint
from languages import N_
from p2pliar.audit.copies import Copies, History
from p2pliar.audit.report import DropOut, Report, Signer, Verdict
from p2pliar.games.values import End, Event, is_abandoned
from p2pliar.log.corroboration import corroborated, voters_against
from p2pliar.log.match import Match
from p2pliar.log.record import Record
from p2pliar.log.status import Finding


@dataclass(frozen=True)
class Ruling:
    match: Match
    """The history that events and drop-outs come from."""
    end: End | None
    """The result that stands, with no named cheat among its winners."""
    disputed: bool
    """Whether the copies end with different winners."""
    findings: tuple[Finding, ...]
    cheaters: tuple[int, ...]


def audit_records(records: Mapping[Path, Record], with_events: bool = False) -> list[Report]:
    """As `audit_files`, for records that are already read. The paths serve only to name them."""
    matches: dict[bytes, Copies] = {}
    for name, record in sorted(records.items(), key=lambda item: -len(item[1].entries)):
        matches.setdefault(record.charter.match_id, Copies(record.charter)).add(name, record)
    reports = [report for copies in matches.values() for report in reports_on(copies, with_events)]
    return in_order(reports, records)


def reports_on(copies: Copies, with_events: bool) -> list[Report]:
    """One for each damaged copy, and one for all the sound ones."""
    reports = [Report((name,), Verdict.DAMAGED, why) for name, why in copies.damaged.items()]
    if copies.sound:
        reports.append(report_of(copies, rule_on(copies.merge()), with_events))
    return reports


def in_order(reports: Iterable[Report], names: Iterable[Path]) -> list[Report]:
    """Lists reports, and the copies within each, as the caller listed the records."""
    rank = {name: at for at, name in enumerate(names)}
    reports = [replace(each, paths=tuple(sorted(each.paths, key=rank.__getitem__))) for each in reports]
    return sorted(reports, key=lambda report: rank[report.paths[0]])


def rule_on(histories: Sequence[History]) -> Ruling:
    matches = [history.match for history in histories]
    findings: dict[int, Finding] = {}
    for match in matches:
        for peer, finding in match.grounds.findings.items():
            findings.setdefault(peer, finding)
    cheaters = tuple(sorted(seat for peer in findings for seat in matches[0].charter.seats_of(peer)))

    # Merging can finish a history that a cheat began, so an ending that a copy holds itself comes first.
    ended = [history.match for history in histories if history.ended_alone] or matches
    ends = {match: match.end for match in ended if match.end is not None}
    best = [match for match in ends if set(cheaters).isdisjoint(ends[match].winners)] or list(ends)
    best = [match for match in best if corroborated(match)] or best
    # Losers can abandon a match with no drop and no closing vote, and so in a copy that is corroborated.
    best = [match for match in best if not is_abandoned(ends[match].why)] or best

    chosen = best[0] if best else max(matches, key=lambda match: (match.status.epoch, match.status.step))
    agreed = len({ends[match].winners for match in best}) == 1
    return Ruling(
        match=chosen,
        end=_without(cheaters, ends[chosen]) if agreed else None,
        disputed=len({end.winners for end in ends.values()}) > 1,
        findings=tuple(findings.values()),
        cheaters=cheaters,
    )


def report_of(copies: Copies, ruling: Ruling, with_events: bool) -> Report:
    match, (verdict, why) = ruling.match, _verdict(ruling, sealed=bool(copies.sealers))
    charter, status = match.charter, match.status
    first = match.chain.position(charter.match_id)
    return Report(
        paths=tuple(copies.sound),
        verdict=verdict,
        why=why,
        match=charter.match_id.hex(),
        winners=ruling.end.winners if ruling.end else (),
        cheaters=ruling.cheaters,
        charter=charter,
        signers=tuple(
            Signer(
                member.name, member.key, charter.seats_of(peer), first is not None and peer in first.signers
            )
            for peer, member in enumerate(charter.members)
        ),
        recorders=tuple(sorted(map(fingerprint, copies.sealers.values()))),
        findings=ruling.findings,
        drop_outs=tuple(
            DropOut(leaver.peer, leaver.why, voters_against(match, leaver))
            for leaver in status.departed
            if leaver.why != "out"
        ),
        signatures=status.checked,
        checked=tuple((task.value, count) for task, count in match.chain.tally().items()),
        events=_events(ruling) if with_events else (),
        corroborated=ruling.end is not None and corroborated(match),
        protocol=charter.version,
        disputed=ruling.disputed,
    )


def _without(cheaters: Sequence[int], end: End) -> End:
    winners = tuple(seat for seat in end.winners if seat not in cheaters)
    return end if winners == end.winners else End(winners, "cheated")


def _verdict(ruling: Ruling, sealed: bool) -> tuple[Verdict, str]:
    if ruling.findings:
        return Verdict.CHEATING, N_("it holds signed proof of cheating")
    if ruling.disputed:
        return Verdict.INCOMPLETE, N_("the copies end in different results")
    if ruling.end is None:
        return Verdict.INCOMPLETE, N_("it stops before a result: the match was cut short or abandoned")
    if is_abandoned(ruling.end.why):
        return Verdict.INCOMPLETE, ruling.end.why
    if not sealed:
        return Verdict.INCOMPLETE, N_("it has a result, but was cut short before its seal")
    return Verdict.VALID, ruling.end.why


def _events(ruling: Ruling) -> tuple[Event, ...]:
    """The last gives the audit's result, which may not be the one that this history reached."""
    events = (moment.event for moment in ruling.match.opened(with_views=False))
    played = (event for event in events if event.streamed and not isinstance(event, End))
    return *played, ruling.end or End((), Verdict.INCOMPLETE.value)
