from dataclasses import replace

import pytest

from crypto.errors import Invalid
from crypto.signing import SigningKey
from p2pliar.audit.archive import audit_archives
from p2pliar.protocol.entries import Accept, Head, Outcome, Proposal, entry_id
from p2pliar.tournament.archive import archive_of
from p2pliar.tournament.draw import draw_round
from p2pliar.tournament.ledger import QUOTA, SlipLedger
from p2pliar.tournament.slips import (
    Application,
    EntrantRoll,
    Halt,
    SheetPromise,
    SlipKind,
    VoterHolding,
    coin_share,
    commitments_of,
    read_application,
    sign_slip,
)
from p2pliar.tournament.voter import holding_of
from tests.tournament.drawing import charter_of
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
    return paper.results()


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
    admission = paper.admit("Ann", "Fay", to=["Ann"])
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


def test_a_second_vote_that_was_kept_back_undoes_no_later_round(paper):
    halves = ("Bob", "Cat"), ("Dan", "Eve")
    sheet, (shown, kept_back) = two_proposals(paper, halves)
    for half in halves:
        paper.vote(half, to=half)
    paper.say("Ann", SlipKind.ACCEPT, shown, sheet)
    share_everything(paper)
    paper.open_coin(2)
    paper.vote(HONEST)
    paper.say("Ann", SlipKind.ACCEPT, kept_back, sheet)
    for ledger in map(paper.ledgers.get, HONEST):
        assert (len(ledger.councils[0].chosen), ledger.forked, ledger.sheet.round) == (2, False, 2)


def test_two_sheets_that_both_have_a_successor_stop_the_tournament_before_them(paper):
    halves = ("Bob", "Cat"), ("Dan", "Eve")
    sheet, accepts = two_proposals(paper, halves)
    for half, accept in zip(halves, accepts, strict=True):
        paper.vote(half, to=half)
        paper.say("Ann", SlipKind.ACCEPT, accept, sheet, half)
    paper.open_coin(2)
    for follower, voters in (("Bob", ("Ann", "Cat", "Bob")), ("Dan", ("Ann", "Cat", "Dan", "Eve"))):
        for cheat in ("Ann", "Cat"):
            paper.ledgers[cheat] = SlipLedger(paper.charter)
            paper.ledgers[cheat].restore(paper.ledgers[follower].slips)
        paper.vote(voters, to=voters)
    bob, dan = paper.ledgers["Bob"], paper.ledgers["Dan"]
    assert bob.sheet.round == dan.sheet.round == 2
    bob.restore(dan.slips)
    assert bob.forked and bob.sheet.id == sheet


def under_another_roll(paper):
    """Ann makes Cat the successor, on a roll that nobody else has seen."""
    ledger = SlipLedger(paper.charter)
    ledger.receive(paper.say("Ann", SlipKind.ROLL, replace(paper.roll, successor=2), to=()))
    return ledger


def test_another_roll_cannot_make_the_true_successor_look_like_a_cheat(paper):
    forged = under_another_roll(paper)
    forged.receive(paper.admit("Bob", "Fay"))
    assert not forged.findings and "Fay" in paper.ledgers["Cat"].names.values()


def test_archives_with_different_rolls_name_the_organiser(paper, tmp_path):
    paper.vote(NAMES[:5])
    for name, ledger in ("true", paper.ledgers["Bob"]), ("forged", under_another_roll(paper)):
        (tmp_path / name).write_bytes(archive_of(ledger, {}, paper.keys["Ann"]))
    true, forged = audit_archives([tmp_path / "true", tmp_path / "forged"])
    assert [(each.verdict, each.cheats[0].name) for each in (true, forged)] == [("cheating", "Ann")] * 2
    bob = next(row.fingerprint for row in true.standings if row.name == "Bob")
    assert true.summary.signed_by("Bob", bob) and not forged.summary.signed_by("Bob", bob)


def test_citing_its_own_slips_takes_nobody_past_the_quota(paper):
    ledger = paper.ledgers["Bob"]
    halts = [paper.say("Eve", SlipKind.HALT, Halt(bytes(32), (0, n, 0)), to=()) for n in range(QUOTA + 20)]
    holding = VoterHolding(False, (*map(entry_id, halts), bytes(32)))
    paper.say("Eve", SlipKind.PROMISE, SheetPromise(0, None, holding), ledger.sheet.id)
    for halt in halts:
        ledger.receive(halt)
    assert sum(map(ledger.holds, halts)) == QUOTA
    assert not ledger.holds(paper.say("Dan", SlipKind.HALT, Halt(bytes(600), ())))


def test_the_largest_applications_fit_a_roll_and_a_padded_one_is_refused():
    keys = [SigningKey(bytes([n]) * 32) for n in range(32)]
    charter = charter_of(rounds=12, final=True, organiser=keys[0].public)

    def application(key, padding=b""):
        body = Application("🎲" * 64, True, commitments_of(charter, key.public, key.seed))
        return sign_slip(key, charter.id, SlipKind.APPLICATION, body, padding)

    ledger = SlipLedger(charter)
    ledger.receive(
        sign_slip(keys[0], charter.id, SlipKind.ROLL, EntrantRoll(tuple(map(application, keys)), 1))
    )
    assert len(ledger.sheet.entrants) == 32
    with pytest.raises(Invalid, match="too large"):
        read_application(charter, application(keys[1], bytes(300)))


def test_a_second_list_of_entrants_names_the_organiser_and_undoes_nothing(paper):
    in_round_1(paper)
    paper.say("Ann", SlipKind.ROLL, replace(paper.roll, applications=paper.roll.applications[:4]))
    ledger = paper.ledgers["Bob"]
    assert (paper.named(ledger), ledger.sheet.round) == ({"Ann": "signed two lists of entrants"}, 1)


def test_only_the_organiser_and_the_successor_can_admit(paper):
    paper.admit("Cat", "Fay")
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
