"""An audit's reports, worded for people and as JSON."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict

from p2pliar.audit import Report, Verdict
from p2pliar.games.endings import LEAVING_WORDS
from p2pliar.games.values import Json, as_json
from p2pliar.plain_text import distinct_names, harmless
from p2pliar.protocol.charter import Charter


def gravest(reports: Sequence[Report]) -> Report:
    return min(reports, key=lambda report: list(Verdict).index(report.verdict))


def report_json(report: Report) -> dict[str, Json]:
    charter = report.charter
    return {
        "verdict": report.verdict.value,
        "why": report.why,
        "match": report.match,
        "winners": list(report.winners),
        "cheaters": list(report.cheaters),
        "files": [str(path) for path in report.paths],
        "game": charter.game if charter else None,
        "options": as_json(charter.options) if charter else None,
        "terms": as_json(asdict(charter.terms)) if charter else None,
        "names": list(charter.names) if charter else [],
        "peers": [
            {
                "name": each.name,
                "fingerprint": each.fingerprint,
                "seats": list(each.seats),
                "signed": each.signed,
            }
            for each in report.signers
        ],
        "findings": as_json(report.findings),
        "drop_outs": as_json(report.drop_outs),
        "sealed_by": list(report.recorders),
        "signatures": report.signatures,
        "checked": dict(report.checked),
    }


def report_lines(report: Report) -> Iterator[str]:
    for path in report.paths:
        yield harmless(str(path))
    if report.charter is None:
        yield f"  Verdict   damaged: {report.why}. This blames nobody; ask for another copy."
        return
    valid = report.verdict is Verdict.VALID
    yield f"  Verdict   {report.verdict}: {'complete, and every check holds' if valid else report.why}"
    for heading, lines in _sections(report, report.charter):
        for at, line in enumerate(lines):
            yield f"  {heading if at == 0 else '':<10}{line}"


def _sections(report: Report, charter: Charter) -> Iterator[tuple[str, list[str]]]:
    seats = distinct_names(charter.names)
    peers = [seats[signer.seats[0]] for signer in report.signers]
    yield "Match", [f"{charter.spec.title} at the table {harmless(charter.table)}", str(report.match)]
    yield (
        "Options",
        [", ".join(f"{name}={value}" for name, value in charter.options.items()), _terms(charter)],
    )
    yield "Players", [_seat(report, charter, seat, name) for seat, name in enumerate(seats)]
    winners = " and ".join(f"{seats[seat]} (seat {seat})" for seat in report.winners)
    undecided = "a draw" if report.verdict is Verdict.VALID else "no winner"
    yield "Result", [f"{winners} won" if winners else undecided]
    yield "Cheating", [f"{peers[each.peer]}, at step {each.step}, {each.rule}" for each in report.findings]
    yield (
        "Left",
        [
            f"{peers[each.peer]} {LEAVING_WORDS[each.why]}"
            + (f", by the votes of {', '.join(peers[voter] for voter in each.voters)}" if each.voters else "")
            for each in report.drop_outs
        ],
    )
    counts = [f"{count:>6} for {task}" for task, count in report.checked]
    yield (
        "Checked",
        [f"{report.signatures} signed entries, among them these messages and their proofs:", *counts],
    )
    yield "Sealed by", list(report.recorders)


def _seat(report: Report, charter: Charter, seat: int, name: str) -> str:
    plan = charter.seats[seat]
    signer = report.signers[plan.peer]
    role = "" if plan.bot is None else f", a {harmless(plan.bot)} bot"
    holder = "" if signer.name == plan.name else f", held by {harmless(signer.name)}"
    unsigned = "" if signer.signed else " (never signed)"
    return f"seat {seat}  key {signer.fingerprint}{unsigned}  {name}{role}{holder}"


def _terms(charter: Charter) -> str:
    terms = charter.terms
    return ", ".join(
        [
            "strict" if terms.strict else "not strict",
            "sealed" if terms.sealed else "hands opened at the end",
            f"{terms.turn_clock} s a turn" if terms.turn_clock else "no turn clock",
        ]
    )
