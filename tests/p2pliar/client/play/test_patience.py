from dataclasses import replace

from p2pliar.client.play.patience import CLOCK_GRACE, LEAST_STALL, Patience
from p2pliar.log.status import Status

FOUR = Status(0, 5, True, "shuffling", False, (3,), (0, 1, 2, 3), False, 0, (), (), (), None, ())
THINKING = replace(FOUR, choosing=True)
ALL = (1, 2, 3)


def counsels(status, *moments, drop_after=10, turn_clock=0, **how):
    patience = Patience(0, drop_after, turn_clock, 0)
    return [patience.observe(status, reachable, now, **how) for now, reachable in moments]


def test_a_player_who_thinks_is_never_dropped_without_a_clock():
    last = counsels(THINKING, (0, ALL), (10**6, ALL))[-1]
    assert (last.drops, last.give_up) == ((), "")


def test_a_missing_player_is_voted_against_after_drop_after():
    found = counsels(THINKING, (0, ALL), (100, (1, 2)), (109, (1, 2)), (110, (1, 2)))
    assert [each.drops for each in found] == [(), (), (), ((3, "dropped"),)]
    assert (found[1].absent, found[1].deadline) == ((3,), 110)


def test_a_linked_peer_gets_longer_for_a_proof_than_a_short_drop_after():
    found = counsels(FOUR, (0, ALL), (LEAST_STALL - 1, ALL), (LEAST_STALL, ALL), drop_after=1)
    assert [each.drops for each in found] == [(), (), ((3, "dropped"),)]


def test_the_others_vote_only_a_grace_after_the_turn_clock():
    found = counsels(THINKING, (0, ALL), (20, ALL), (20 + CLOCK_GRACE, ALL), turn_clock=20)
    assert [(each.clock_out, each.drops) for each in found[1:]] == [(True, ()), (True, ((3, "timed-out"),))]


def test_a_lost_link_is_not_mistaken_for_running_out_of_time():
    found = counsels(THINKING, (0, (1, 2)), (60, (1, 2)), (61, ALL), drop_after=120, turn_clock=5)
    assert [each.drops for each in found] == [()] * 3


def test_a_minority_never_votes_and_starts_counting_afresh_when_the_split_heals():
    found = counsels(FOUR, (0, (1,)), (40, (1,)), (41, (1, 2)), (51, (1, 2)))
    assert [each.drops for each in found] == [(), (), (), ((3, "dropped"),)]
    assert found[1].outnumbered and not found[1].give_up


def test_no_wait_for_the_missing_is_endless():
    two = replace(FOUR, roster=(0, 3))
    assert counsels(two, (0, ()), (10, ()))[-1].give_up
    assert counsels(two, (0, ALL), (LEAST_STALL, ALL))[-1].give_up
    assert counsels(FOUR, (0, (1,)), (50, (1,)))[-1].give_up
    assert counsels(replace(FOUR, begun=False), (0, (1, 2)), (10, (1, 2)))[-1].give_up
    assert counsels(FOUR, (0, (1, 2)), (10, (1, 2)), (1000, (1, 2)))[-1].give_up
    assert counsels(replace(FOUR, voting=True), (0, ALL), (1000, ALL))[-1].give_up
    assert counsels(replace(THINKING, awaited=(0,)), (0, ()), (10, ()), live=False)[-1].give_up


def test_ballots_time_out_ever_more_slowly():
    found = counsels(replace(FOUR, voting=True), *((now, ALL) for now in range(12)))
    assert [now for now, each in enumerate(found) if each.new_ballot] == [2, 5, 10]
