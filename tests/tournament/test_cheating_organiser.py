from dataclasses import replace

import pytest

from p2pliar.audit.archive import audit_archives
from p2pliar.protocol.entries import Accept, Head, Outcome, Proposal, entry_id
from p2pliar.tournament.archive import archive_of
from p2pliar.tournament.draw import draw_round
from p2pliar.tournament.results import TableResult
from p2pliar.tournament.slips import SheetPromise, SlipKind, VoterHolding, coin_share
from p2pliar.tournament.voter import holding_of
from tests.tournament.paper_vote import NAMES, PaperVote

HONEST = ("Bob", "Cat", "Dan", "Eve")


@pytest.fixture
def paper():
    paper = PaperVote()
    paper.open_coin(1)
    return paper


def in_round_1(paper):
    paper.vote(NAMES[:5])
    paper.open_coin(2)
    tables = paper.ledgers["Bob"].sheet.tables
    return [TableResult(each.charter.match_id, tuple(range(1, len(each.players) + 1))) for each in tables]


def propose_altered(paper, alter, results=()):
    """Ann leads the first ballot with honest promises, and puts up another sheet than their union."""
    ledger = paper.ledgers["Ann"]
    paper.vote(HONEST, results)
    paper.say("Ann", *paper.next_slip("Ann", results), ledger.sheet.id)
    _, proposal = paper.next_slip("Ann", results)
    union = ledger.council.drafts[proposal.outcome.head]
    rigged = alter(union)
    assert rigged.id != union.id
    outcome = Outcome(Head(proposal.outcome.head.step, rigged.id), ())
    paper.say("Ann", SlipKind.PROPOSAL, replace(proposal, outcome=outcome), ledger.sheet.id)
    paper.vote(HONEST, results)
    return union


def assert_named_and_overruled(paper, union):
    for ledger in map(paper.ledgers.get, HONEST):
        assert ledger.sheet == union
        assert paper.named(ledger) == {"Ann": "sent a bad proposal: its promises do not allow it"}


def test_rigged_pairings_name_the_organiser_and_the_next_leader_draws_the_true_ones(paper):
    def rig(sheet):
        return replace(
            sheet, playing=draw_round(paper.charter, replace(sheet, playing=None), range(5), b"mine")
        )

    assert_named_and_overruled(paper, propose_altered(paper, rig))


def test_leaving_out_a_result_names_the_organiser_and_the_result_counts(paper):
    def lose_a_result(sheet):
        first, *rest = sheet.played[0].tables
        return replace(sheet, played=(replace(sheet.played[0], tables=(replace(first, result=None), *rest)),))

    results = in_round_1(paper)
    assert_named_and_overruled(paper, union := propose_altered(paper, lose_a_result, results))
    assert list(union.results) == results


def test_leaving_out_an_entrant_names_the_organiser_and_the_entrant_stays(paper):
    def strike_eve(sheet):
        return replace(sheet, entrants=(*sheet.entrants[:4], replace(sheet.entrants[4], left=True)))

    assert_named_and_overruled(paper, union := propose_altered(paper, strike_eve))
    assert 4 in union.voters


def test_choosing_whose_promises_to_cite_leaves_nothing_out(paper):
    results, ledger = in_round_1(paper), paper.ledgers["Ann"]
    paper.say("Ann", SlipKind.PROMISE, SheetPromise(0, None, VoterHolding(True, ())), ledger.sheet.id)
    paper.audited["Ann"].update(results)
    paper.vote(("Bob", "Cat"), results)
    paper.vote(("Ann", "Bob", "Cat"), results)
    assert list(ledger.sheet.results) == results
    assert sorted(each for table in ledger.sheet.tables for each in table.players) == list(range(5))


def test_a_result_that_nobody_else_has_audited_is_accepted_by_nobody(paper):
    results = in_round_1(paper)
    made_up = [replace(results[0], places=results[0].places[::-1]), *results[1:]]
    paper.audited["Ann"].update(results)
    paper.vote(HONEST, results)
    paper.vote(("Ann",), made_up)
    paper.vote(HONEST, results)
    assert paper.ledgers["Bob"].sheet.round == 1
    paper.vote(HONEST, results, timed_out=True)
    assert list(paper.ledgers["Bob"].sheet.results) == results


def two_proposals(paper, halves):
    """One sheet has the latecomer Fay, whom Ann has admitted in secret."""
    ann = paper.ledgers["Ann"]
    sheet = ann.sheet.id
    paper.vote(HONEST)
    plain = holding_of(ann, ())
    admission = paper.say("Ann", SlipKind.ADMISSION, paper.application("Fay"), to=["Ann"])
    paper.open_coin(1, ["Fay"])
    proposals = []
    for holding, half in zip((plain, holding_of(ann, ())), halves, strict=True):
        promise = paper.say("Ann", SlipKind.PROMISE, SheetPromise(0, None, holding), sheet, ["Ann", *half])
        cited = (
            entry_id(promise),
            *(each.id for each in ann.council.promises.values() if each.sender in (1, 2)),
        )
        head = ann.council.required(ann.council.promises[each].vote for each in cited)
        proposals.append(
            paper.say("Ann", SlipKind.PROPOSAL, Proposal(0, Outcome(head, ()), cited), sheet, ["Ann", *half])
        )
    for name in halves[1]:
        paper.ledgers[name].receive(admission)
    return sheet, [Accept(entry_id(each)) for each in proposals]


def share_everything(paper):
    slips = [slip for ledger in paper.ledgers.values() for slip in ledger.slips]
    for ledger in paper.ledgers.values():
        for slip in slips:
            ledger.receive(slip)


def test_an_organiser_who_shows_two_sheets_is_named_and_only_one_is_decided(paper):
    halves = ("Bob", "Cat"), ("Dan", "Eve")
    two_proposals(paper, halves)
    for half in halves:
        paper.vote(half, to=half)
    share_everything(paper)
    paper.vote(HONEST)
    sheets = {paper.ledgers[name].sheet for name in HONEST}
    assert len(sheets) == 1 and sheets.pop().round == 1
    assert all(set(paper.named(paper.ledgers[name])) == {"Ann"} for name in HONEST)


def test_two_sheets_by_double_voting_stop_the_audit_at_the_last_common_one(paper, tmp_path):
    halves = ("Bob", "Cat"), ("Dan", "Eve")
    sheet, accepts = two_proposals(paper, halves)
    for half, accept in zip(halves, accepts, strict=True):
        paper.vote(half, to=half)
        paper.say("Ann", SlipKind.ACCEPT, accept, sheet, half)
    assert paper.ledgers["Bob"].sheet != paper.ledgers["Dan"].sheet
    paths = [tmp_path / f"{name}.zip" for name in ("Bob", "Dan")]
    for path in paths:
        path.write_bytes(archive_of(paper.ledgers[path.stem], {}, paper.keys[path.stem]))
    for order in paths, paths[::-1]:
        (report,) = audit_archives(order)
        assert (report.verdict, [each.name for each in report.cheats]) == ("cheating", ["Ann"])
        assert "rival sheets" in report.why and len(report.standings) == 5
    share_everything(paper)
    assert all(ledger.forked and ledger.sheet.id == sheet for ledger in map(paper.ledgers.get, HONEST))


def test_a_second_list_of_entrants_names_the_organiser_and_undoes_nothing(paper):
    in_round_1(paper)
    paper.say("Ann", SlipKind.ROLL, replace(paper.roll, applications=paper.roll.applications[:4]))
    ledger = paper.ledgers["Bob"]
    assert (paper.named(ledger), ledger.sheet.round) == ({"Ann": "signed two lists of entrants"}, 1)


def test_only_the_organiser_and_the_successor_can_admit(paper):
    paper.say("Cat", SlipKind.ADMISSION, paper.application("Fay"))
    paper.open_coin(1, ["Fay"])
    paper.vote(("Ann", "Bob", "Dan"))
    ledger = paper.ledgers["Bob"]
    assert (len(ledger.sheet.entrants), set(paper.named(ledger))) == (5, {"Cat"})


def test_whoever_does_not_open_the_coin_sits_the_round_out():
    paper = PaperVote()
    paper.open_coin(1, NAMES[:4])
    paper.say("Eve", SlipKind.OPENING, coin_share(b"another secret", 1))
    paper.vote(NAMES[:5])
    sheet = paper.ledgers["Bob"].sheet
    assert sorted(each for table in sheet.tables for each in table.players) == [0, 1, 2, 3]
    assert not sheet.playing.byes
