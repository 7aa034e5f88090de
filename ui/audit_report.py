"""An audit's reports, worded for people and as JSON."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from textwrap import wrap

from p2pliar.audit import Report, Verdict
from p2pliar.audit.report import Signer
from p2pliar.games.endings import LEAVING_WORDS
from p2pliar.games.values import Json, as_json
from p2pliar.plain_text import distinct_names, harmless
from p2pliar.protocol.charter import Charter
from ui.present.corroboration import minority_warning

_WRAP_WIDTH = 68
_CORROBORATED = "corroborated: no minority of the table could have made this result"
_DISPUTE_SETTLED = (
    "The copies end with different winners. The result above is the one that stands, because the others "
    "favour a named cheat, rest on a minority or were abandoned."
)
_DISPUTE_OPEN = (
    "The copies end with different winners, and nothing shows which is right. This can happen honestly, as "
    "when a resignation crosses the last move. Ask the players what happened, or play the match again."
)
_UNFINISHED = "Another player’s record may go further. Get it, and audit them together."


def gravest(reports: Sequence[Report]) -> Report:
    """Ties are broken by what the reports say, so that the order of the files does not matter."""
    return min(
        reports,
        key=lambda each: (list(Verdict).index(each.verdict), each.corroborated, each.match or "", each.why),
    )


def audit_json(reports: Sequence[Report], refused: Mapping[Path, str]) -> dict[str, Json]:
    return report_json(gravest(reports)) | {
        "reports": [report_json(each) for each in reports],
        "refused": [{"file": str(path), "why": why} for path, why in refused.items()],
    }


def report_json(report: Report) -> dict[str, Json]:
    charter = report.charter
    return {
        "verdict": report.verdict.value,
        "why": report.why,
        "match": report.match,
        "winners": list(report.winners),
        "cheaters": list(report.cheaters),
        "corroborated": report.corroborated,
        "disputed": report.disputed,
        "protocol": report.protocol,
        "files": [str(path) for path in report.paths],
        "game": charter.game if charter else None,
        "options": as_json(charter.options) if charter else None,
        "terms": as_json(asdict(charter.terms)) if charter else None,
        "full_quorum": charter.full_quorum if charter else None,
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
    names = distinct_names((*charter.names, *(charter.members[peer].name for peer in charter.witnesses)))
    seats, witness_names = names[: len(charter.seats)], iter(names[len(charter.seats) :])
    peers = [seats[signer.seats[0]] if signer.seats else next(witness_names) for signer in report.signers]
    yield "Match", [f"{charter.spec.title} at the table {harmless(charter.table)}", str(report.match)]
    yield (
        "Options",
        [", ".join(f"{name}={value}" for name, value in charter.options.items()), _terms(charter)],
    )
    yield "Players", [_seat(report, charter, seat, name) for seat, name in enumerate(seats)]
    yield "Witnesses", [_key_and_name(report.signers[peer], peers[peer]) for peer in charter.witnesses]
    winners = " and ".join(f"{seats[seat]} (seat {seat})" for seat in report.winners)
    undecided = "a draw" if report.verdict is Verdict.VALID else "no winner"
    backing = [_CORROBORATED] if report.corroborated and winners else []
    yield "Result", [f"{winners} won" if winners else undecided, *backing]
    yield "Caution", [line for caution in _cautions(report) for line in wrap(caution, _WRAP_WIDTH)]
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
    yield "Sealed by", list(dict.fromkeys(report.recorders))


def _cautions(report: Report) -> Iterator[str]:
    if report.disputed:
        yield _DISPUTE_SETTLED if report.winners else _DISPUTE_OPEN
    elif report.verdict is Verdict.INCOMPLETE and not report.winners:
        yield _UNFINISHED
    if report.rests_on_minority:
        yield minority_warning()


def _seat(report: Report, charter: Charter, seat: int, name: str) -> str:
    plan = charter.seats[seat]
    signer = report.signers[plan.peer]
    role = "" if plan.bot is None else f", a {harmless(plan.bot)} bot"
    holder = "" if signer.name == plan.name else f", held by {harmless(signer.name)}"
    return f"seat {seat}  {_key_and_name(signer, name)}{role}{holder}"


def _key_and_name(signer: Signer, name: str) -> str:
    return f"key {signer.fingerprint}{'' if signer.signed else ' (never signed)'}  {name}"


def _terms(charter: Charter) -> str:
    terms = charter.terms
    return ", ".join(
        [
            "strict" if terms.strict else "not strict",
            "sealed" if terms.sealed else "hands opened at the end",
            f"{terms.turn_clock} s a turn" if terms.turn_clock else "no turn clock",
            *(["full quorum"] if charter.full_quorum else []),
        ]
    )
