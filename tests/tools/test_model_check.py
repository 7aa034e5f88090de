from p2pliar.log.grounds import Grounds
from tools.model_check.scene import Bounds, without_closing_vote
from tools.model_check.search import search

TWO_AND_A_WITNESS = Bounds(roster=2, others=1, resigners=2, ballots=1)


def test_two_finalists_and_a_witness_never_reach_two_results():
    found = search(TWO_AND_A_WITNESS)
    assert found.fault is None and found.states > 500 and found.endings > 2


def test_without_the_closing_vote_a_split_at_the_last_step_gives_two_results():
    with without_closing_vote():
        assert search(TWO_AND_A_WITNESS).fault == "two results"


def test_a_finalist_that_gave_notice_after_voting_would_be_caught(monkeypatch):
    monkeypatch.setattr(Grounds, "may_give_notice", lambda grounds, peer, _: peer not in grounds.farewells)
    assert search(TWO_AND_A_WITNESS).fault is not None
