from itertools import permutations

import pytest

from crypto.errors import Invalid
from crypto.hashing import digest
from p2pliar.log.council import MAX_BALLOT, Cast, Council
from p2pliar.protocol.electorate import Electorate
from p2pliar.protocol.entries import Accept, Head, Leaver, Outcome, Promise, Proposal
from p2pliar.protocol.wire import encode

LOW, HIGH = Head(3, bytes(32)), Head(4, bytes(32))
GONE = (Leaver(2, "dropped"),)
OUTCOME = Outcome(HIGH, GONE)
NOTHING = bytes(32)


class Vote:
    def __init__(self, roster=(0, 1, 2)):
        self.council = Council(0, LOW, Electorate(roster, len(roster)))
        self.rules = []

    def cast(self, sender, vote):
        cast = Cast(digest("vote", encode([sender, vote])), sender, vote)
        rule = getattr(self.council, f"admit_{type(vote).__name__.lower()}")(cast)
        self.rules += [(sender, rule)] if rule else []
        return cast.id

    def promises(self, ballot, senders=(0, 1), accepted=None):
        return tuple(self.cast(sender, Promise(ballot, HIGH, accepted)) for sender in senders)

    def propose(self, ballot=0, outcome=OUTCOME, senders=(0, 1)):
        return self.cast(ballot % 3, Proposal(ballot, outcome, self.promises(ballot, senders)))


@pytest.fixture
def vote():
    return Vote()


def test_an_outcome_is_chosen_by_a_majority_and_no_fewer(vote):
    proposal = vote.propose()
    chosen = []
    for sender in range(3):
        vote.cast(sender, Accept(proposal))
        chosen.append(list(vote.council.chosen))
    assert (chosen, vote.rules) == ([[], [OUTCOME], [OUTCOME]], [])


def test_half_of_the_roster_is_no_majority():
    vote = Vote((0, 1, 2, 3))
    with pytest.raises(Invalid, match="lacks a majority"):
        vote.propose()


def test_a_proposal_must_take_the_highest_head(vote):
    cited = vote.cast(0, Promise(0, LOW, None)), vote.cast(1, Promise(0, HIGH, None))
    with pytest.raises(Invalid, match="do not allow"):
        vote.cast(0, Proposal(0, Outcome(LOW, GONE), cited))
    assert vote.cast(0, Proposal(0, OUTCOME, cited)) in vote.council.proposals


def test_a_proposal_must_repeat_the_latest_accepted_outcome(vote):
    earlier = vote.propose(0, Outcome(HIGH, ()))
    later = vote.propose(1)
    cited = vote.promises(2, [0], earlier) + vote.promises(2, [1], later)
    with pytest.raises(Invalid, match="do not allow"):
        vote.cast(2, Proposal(2, Outcome(HIGH, ()), cited))
    assert vote.cast(2, Proposal(2, OUTCOME, cited)) in vote.council.proposals


def test_voting_differently_in_different_ballots_is_no_offence(vote):
    first = vote.propose(0, Outcome(HIGH, ()))
    vote.cast(0, Accept(first))
    vote.promises(1, [0], first)
    vote.cast(0, Accept(vote.propose(1, senders=(1, 2))))
    assert vote.rules == []


@pytest.mark.parametrize(
    ("sender", "make", "reason"),
    [
        (3, lambda vote: Promise(0, HIGH, None), "not on the roster"),
        (3, lambda vote: Accept(vote.propose()), "not on the roster"),
        (0, lambda vote: Promise(-1, HIGH, None), "no such ballot"),
        (0, lambda vote: Promise(MAX_BALLOT + 1, HIGH, None), "no such ballot"),
        (0, lambda vote: Promise(0, Head(4, bytes(33)), None), "no hash"),
        (0, lambda vote: Promise(1, HIGH, NOTHING), "names no proposal"),
        (2, lambda vote: Promise(0, HIGH, vote.propose()), "no earlier ballot"),
        (0, lambda vote: Accept(NOTHING), "names no proposal"),
        (1, lambda vote: Proposal(0, OUTCOME, vote.promises(0)), "another peer's to lead"),
        (0, lambda vote: Proposal(0, OUTCOME, (*vote.promises(0), NOTHING)), "no promise"),
        (0, lambda vote: Proposal(0, OUTCOME, vote.promises(1)), "another ballot"),
        (0, lambda vote: Proposal(0, OUTCOME, vote.promises(0, [0]) * 2), "lacks a majority"),
        (0, lambda vote: Proposal(0, Outcome(HIGH, GONE * 2), vote.promises(0)), "leavers"),
        (0, lambda vote: Proposal(0, Outcome(HIGH, (Leaver(3, "out"),)), vote.promises(0)), "leavers"),
    ],
)
def test_a_void_vote_is_refused(vote, sender, make, reason):
    void = make(vote)
    with pytest.raises(Invalid, match=reason):
        vote.cast(sender, void)


def test_two_votes_in_one_ballot_name_their_sender(vote):
    cited = vote.promises(0)
    vote.cast(1, Promise(0, LOW, None))
    for leavers in (GONE, ()):
        vote.cast(2, Accept(vote.cast(0, Proposal(0, Outcome(HIGH, leavers), cited))))
    assert vote.rules == [
        (1, "signed two promises in one ballot"),
        (0, "signed two proposals in one ballot"),
        (2, "voted twice in one ballot"),
    ]


@pytest.mark.parametrize("order", list(permutations(range(2))))
def test_a_false_promise_is_named_whichever_half_comes_first(vote, order):
    halves = Accept(vote.propose()), Promise(1, HIGH, None)
    for at in order:
        vote.cast(2, halves[at])
    assert vote.rules == [(2, "signed a promise that hides or is broken by one of its votes")]


def test_of_two_peers_the_one_who_stays_decides():
    vote = Vote((0, 2))
    vote.cast(0, Proposal(0, OUTCOME, ()))
    assert vote.council.chosen == [OUTCOME]


@pytest.mark.parametrize(
    ("sender", "void", "reason"),
    [
        (0, Promise(0, HIGH, None), "no vote below"),
        (0, Accept(NOTHING), "no vote below"),
        (0, Proposal(1, OUTCOME, ()), "no ballot below"),
        (2, Proposal(0, OUTCOME, ()), "who stays"),
        (2, Proposal(0, Outcome(HIGH, (Leaver(0, "resigned"), *GONE)), ()), "who stays"),
    ],
)
def test_two_peers_hold_no_vote(sender, void, reason):
    with pytest.raises(Invalid, match=reason):
        Vote((0, 2)).cast(sender, void)
