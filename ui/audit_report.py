"""An audit's reports, worded for people and as JSON."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict
from pathlib import Path

from languages import N_, _, all_of, ngettext, pgettext, series
from languages.lines import in_columns, width_of
from p2pliar.audit import Report, Verdict
from p2pliar.audit.report import Signer
from p2pliar.games.values import Json, as_json
from p2pliar.plain_text import distinct_names, harmless
from p2pliar.protocol.charter import Charter
from ui.present.corroboration import minority_warning
from ui.present.reasons import reason_text, verdict_word
from ui.present.table.rules import level_label

_WRAP_WIDTH = 68
# Translators: each is a line under the heading "Left", and may be followed by who voted for it.
_LEAVINGS = {
    "out": N_("{name} went out"),
    "resigned": N_("{name} resigned"),
    "dropped": N_("{name} was dropped"),
    "timed-out": N_("{name} ran out of time"),
    "cheated": N_("{name} was caught cheating"),
}
_CORROBORATED = N_("corroborated: no minority of the table could have made this result")
_DISPUTE_SETTLED = N_(
    "The copies end with different winners. The result above is the one that stands, because "
    "the others favour a named cheat, rest on a minority or were abandoned."
)
_DISPUTE_OPEN = N_(
    "The copies end with different winners, and nothing shows which is right. This can happen "
    "honestly, as when a resignation crosses the last move. Ask the players what happened, "
    "or play the match again."
)
_UNFINISHED = N_("Another player’s record may go further. Get it, and audit them together.")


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
        said = _("damaged: {why}. This blames nobody; ask for another copy.")
        yield from under_headings([(_("Verdict"), [said.format(why=reason_text(report.why))])])
        return
    valid = report.verdict is Verdict.VALID
    why = _("complete, and every check holds") if valid else reason_text(report.why)
    verdict = _("Verdict"), [f"{verdict_word(report.verdict)}: {why}"]
    yield from under_headings([verdict, *_sections(report, report.charter)])


def under_headings(sections: Sequence[tuple[str, list[str]]]) -> Iterator[str]:
    width = max(9, *(width_of(heading) for heading, _lines in sections))
    for heading, lines in sections:
        for at, line in enumerate(lines):
            shown = heading if at == 0 else ""
            yield f"  {shown}{' ' * (width - width_of(shown))} {line}"


def _sections(report: Report, charter: Charter) -> Iterator[tuple[str, list[str]]]:
    names = distinct_names((*charter.names, *(charter.members[peer].name for peer in charter.witnesses)))
    seats, witness_names = names[: len(charter.seats)], iter(names[len(charter.seats) :])
    peers = [seats[signer.seats[0]] if signer.seats else next(witness_names) for signer in report.signers]
    where = _("{game} at the table {table}").format(game=_(charter.spec.title), table=harmless(charter.table))
    yield _("Match"), [where, str(report.match)]
    yield (
        _("Options"),
        [", ".join(f"{name}={value}" for name, value in charter.options.items()), _terms(charter)],
    )
    yield _("Players"), [_seat(report, charter, seat, name) for seat, name in enumerate(seats)]
    yield _("Witnesses"), [_key_and_name(report.signers[peer], peers[peer]) for peer in charter.witnesses]
    winners = all_of(
        [_("{name} (seat {seat})").format(name=seats[seat], seat=seat) for seat in report.winners]
    )
    won = ngettext("{names} won", "{names} won", len(report.winners)).format(names=winners)
    undecided = _("a draw") if report.verdict is Verdict.VALID else _("no winner")
    backing = [_(_CORROBORATED)] if report.corroborated and winners else []
    yield _("Result"), [won if winners else undecided, *backing]
    yield _("Caution"), [line for caution in _cautions(report) for line in in_columns(caution, _WRAP_WIDTH)]
    # Translators: {rule} says what they did, as in "voted twice in one ballot".
    cheated = _("{name}, at step {step}, {rule}")
    yield (
        _("Cheating"),
        [
            cheated.format(name=peers[each.peer], step=each.step, rule=_(each.rule))
            for each in report.findings
        ],
    )
    yield (
        pgettext("heading for those who left", "Left"),
        [
            _leaving(peers[each.peer], each.why, [peers[voter] for voter in each.voters])
            for each in report.drop_outs
        ],
    )
    # Translators: a number of messages, and what the table was doing, as in "12 for shuffling".
    counted = _("{count} for {task}")
    counts = [counted.format(count=f"{count:>6}", task=_(task)) for task, count in report.checked]
    entries = ngettext(
        "{count} signed entry, among them these messages and their proofs:",
        "{count} signed entries, among them these messages and their proofs:",
        report.signatures,
    )
    yield _("Checked"), [entries.format(count=report.signatures), *counts]
    yield _("Sealed by"), list(dict.fromkeys(report.recorders))


def _leaving(name: str, why: str, voters: Sequence[str]) -> str:
    said = _(_LEAVINGS[why]).format(name=name)
    if not voters:
        return said
    # Translators: {leaving} is a line such as "Ann was dropped".
    return _("{leaving}, by the votes of {names}").format(leaving=said, names=series(voters))


def _cautions(report: Report) -> Iterator[str]:
    if report.disputed:
        yield _(_DISPUTE_SETTLED if report.winners else _DISPUTE_OPEN)
    elif report.verdict is Verdict.INCOMPLETE and not report.winners:
        yield _(_UNFINISHED)
    if report.rests_on_minority:
        yield minority_warning()


def _seat(report: Report, charter: Charter, seat: int, name: str) -> str:
    plan = charter.seats[seat]
    signer = report.signers[plan.peer]
    facts = [_("seat {seat}").format(seat=seat) + f"  {_key_and_name(signer, name)}"]
    if plan.bot is not None:
        facts.append(_("a {level} bot").format(level=level_label(harmless(plan.bot))))
    if signer.name != plan.name:
        facts.append(_("held by {name}").format(name=harmless(signer.name)))
    return series(facts)


def _key_and_name(signer: Signer, name: str) -> str:
    said = _("key {key}") if signer.signed else _("key {key} (never signed)")
    return f"{said.format(key=signer.fingerprint)}  {name}"


def _terms(charter: Charter) -> str:
    terms = charter.terms
    return series(
        [
            _("strict") if terms.strict else _("not strict"),
            _("sealed") if terms.sealed else _("hands opened at the end"),
            _("{seconds} s a turn").format(seconds=terms.turn_clock)
            if terms.turn_clock
            else _("no turn clock"),
            *([_("full quorum")] if charter.full_quorum else []),
        ]
    )
