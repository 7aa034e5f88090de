"""What a ledger keeps, whom it names, and what an honest voter makes of it."""

from dataclasses import replace

import pytest

from crypto.signing import SigningKey
from p2pliar.protocol.entries import Head, Leaver, Outcome, Proposal, entry_id
from p2pliar.tournament import ledger as limits
from p2pliar.tournament.ledger import SlipLedger
from p2pliar.tournament.results import TableResult
from p2pliar.tournament.slips import (
    CoinShare,
    Halt,
    SheetPromise,
    SlipKind,
    VoterHolding,
    coin_share,
    sign_slip,
)
from p2pliar.tournament.voter import due_to_open, holding_of, openings
from tests.tournament.paper_vote import NAMES, PaperVote

ALL = NAMES[:5]
NOTHING = VoterHolding(False, ())


@pytest.fixture
def paper():
    paper = PaperVote()
    paper.open_coin(1)
    return paper


@pytest.fixture
def ledger(paper):
    return paper.ledgers["Bob"]


def promise(paper, name, holding, ballot=0):
    return paper.say(
        name, SlipKind.PROMISE, SheetPromise(ballot, None, holding), paper.ledgers[name].sheet.id
    )


def halts(paper, name, count):
    """Signed, and not yet sent."""
    return [paper.say(name, SlipKind.HALT, Halt(bytes(32), (0, n, 0)), to=()) for n in range(count)]


def test_an_application_that_somebody_passes_on_as_a_slip_names_nobody(paper, ledger):
    for application in paper.roll.applications:
        ledger.receive(application)
    assert not ledger.findings and not any(map(ledger.holds, paper.roll.applications))


def test_a_strangers_slip_is_kept_only_once_the_stranger_is_admitted(paper, ledger):
    slip = paper.say("Fay", SlipKind.OPENING, coin_share(paper.keys["Fay"].seed, 1))
    assert not ledger.holds(slip) and not ledger.lacks_slips
    paper.admit("Bob", "Fay")
    assert ledger.holds(slip)


def test_only_the_organiser_can_sign_the_roll(paper, ledger):
    roll, fresh = paper.say("Eve", SlipKind.ROLL, paper.roll), SlipLedger(paper.charter)
    fresh.receive(roll)
    assert fresh.sheet is None
    assert paper.named(ledger) == {"Eve": "sent a bad roll: it has no place here"}


@pytest.mark.parametrize("share", [CoinShare(0, bytes(32)), CoinShare(3, bytes(32)), CoinShare(1, b"")])
def test_an_opening_that_is_no_share_of_a_coin_names_its_sender(paper, ledger, share):
    paper.say("Eve", SlipKind.OPENING, share)
    assert paper.named(ledger) == {"Eve": "sent a bad opening: it is no share of a coin"}


def test_strangers_share_one_queue_in_which_the_oldest_gives_way(paper, ledger, monkeypatch):
    monkeypatch.setattr(limits, "MOST_WAITING", 2)
    oldest = paper.say("Fay", SlipKind.DEPARTURE, None)
    for n in range(2):
        ledger.receive(sign_slip(SigningKey(bytes([n]) * 32), paper.charter.id, SlipKind.DEPARTURE, None))
    paper.admit("Bob", "Fay")
    assert not ledger.holds(oldest)


def test_a_voter_brings_in_only_what_it_cites_beyond_the_quota_and_only_so_much(paper, ledger, monkeypatch):
    monkeypatch.setattr(limits, "QUOTA", 1)
    monkeypatch.setattr(limits, "MOST_CITED", 1)
    within, uncited, *cited = slips = halts(paper, "Eve", 4)
    promise(paper, "Dan", VoterHolding(False, tuple(map(entry_id, cited))))
    for slip in slips:
        ledger.receive(slip)
    assert list(filter(ledger.holds, slips)) == [within, cited[0]] and not ledger.holds(uncited)


def test_a_promise_that_holds_a_slip_of_the_wrong_kind_names_its_sender(paper, ledger):
    promise(paper, "Eve", VoterHolding(True, (entry_id(ledger.roll),)))
    assert paper.named(ledger) == {"Eve": "sent a bad promise: it holds a slip of the wrong kind"}


@pytest.mark.parametrize(
    "change",
    [
        lambda result: (replace(result, match=bytes(32)),),
        lambda result: (replace(result, places=(1,)),),
        lambda result: (replace(result, cheaters=(7,)),),
        lambda result: (result, result),
    ],
    ids=["another match", "too few places", "no such seat", "twice"],
)
def test_a_promise_that_holds_a_result_of_no_table_names_its_sender(paper, ledger, change):
    paper.vote(ALL)
    promise(paper, "Eve", VoterHolding(True, (), change(paper.results()[0])))
    assert "of no table" in paper.named(ledger)["Eve"]


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (lambda sound: replace(sound, promises=sound.promises + sound.promises[:1]), "counts a voter twice"),
        (lambda sound: replace(sound, outcome=Outcome(sound.outcome.head, (Leaver(4, "x"),))), "is no sheet"),
    ],
    ids=["a voter twice", "leavers"],
)
def test_a_proposal_with_more_than_a_sheet_and_its_promises_names_its_leader(paper, ledger, change, reason):
    for name in ALL:
        promise(paper, name, holding_of(ledger, ()))
    _, sound = paper.next_slip("Ann")
    paper.say("Ann", SlipKind.PROPOSAL, change(sound), ledger.sheet.id)
    assert paper.named(ledger) == {"Ann": f"sent a bad proposal: it {reason}"}


def test_a_sheet_that_changes_nothing_is_proposed_only_by_a_cheat(paper, ledger):
    cited = tuple(entry_id(promise(paper, name, NOTHING)) for name in ALL)
    assert paper.next_slip("Ann") is None
    paper.say("Ann", SlipKind.PROPOSAL, Proposal(0, Outcome(Head(1, b""), ()), cited), ledger.sheet.id)
    assert paper.named(ledger) == {"Ann": "sent a bad proposal: it is no sheet"}


def test_a_vote_after_the_closing_sheet_names_its_sender(paper, ledger):
    paper.open_coin(2)
    for _ in range(3):
        paper.vote(ALL, paper.results())
    promise(paper, "Eve", NOTHING)
    assert paper.named(ledger) == {"Eve": "sent a bad promise: the tournament was over"}


def test_a_sheet_that_one_voter_has_accepted_binds_the_next_ballot(paper, ledger):
    sheet = ledger.sheet.id
    for name in ALL:
        promise(paper, name, holding_of(ledger, ()))
    for name in ("Ann", "Cat"):
        paper.say(name, *paper.next_slip(name), sheet)
    (first,) = ledger.council.proposals.values()
    paper.say("Eve", SlipKind.DEPARTURE, None)
    for name, accepted in (("Bob", None), ("Cat", first.id), ("Dan", None)):
        paper.say(name, SlipKind.PROMISE, SheetPromise(1, accepted, holding_of(ledger, ())), sheet)
    kind, second = paper.next_slip("Bob")
    assert (kind, second.outcome) == (SlipKind.PROPOSAL, first.vote.outcome)


def test_a_leader_builds_on_no_promise_of_a_named_cheat(paper, ledger):
    paper.say("Eve", SlipKind.OPENING, CoinShare(0, b""))
    for name in ("Ann", "Bob", "Eve"):
        promise(paper, name, holding_of(ledger, ()))
    assert paper.next_slip("Ann") is None


def test_a_leader_builds_on_no_result_that_it_has_not_audited(paper, ledger):
    paper.vote(ALL)
    results = paper.results()
    made_up = TableResult(results[0].match, results[0].places[::-1])
    for name, held in (("Ann", results), ("Bob", results), ("Eve", [made_up])):
        promise(paper, name, holding_of(ledger, held))
    assert paper.next_slip("Ann", results) is None


def test_only_a_true_share_of_the_next_coin_from_someone_who_stays_is_an_opening():
    paper = PaperVote()
    ledger = paper.ledgers["Bob"]
    paper.open_coin(1, ["Ann", "Eve"])
    paper.open_coin(2, ["Cat"])
    paper.say("Dan", SlipKind.OPENING, coin_share(b"another secret", 1))
    paper.say("Eve", SlipKind.DEPARTURE, None)
    assert paper.keys["Eve"].public not in due_to_open(ledger)
    assert list(openings(ledger)) == [paper.keys["Ann"].public]


def test_a_departure_is_voted_on_once(paper, ledger):
    paper.say("Eve", SlipKind.DEPARTURE, None)
    assert holding_of(ledger, None)
    paper.vote(NAMES[:4])
    assert holding_of(ledger, None) is None
