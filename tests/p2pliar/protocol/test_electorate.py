from itertools import combinations

import pytest

from p2pliar.log.local_table import local_charter
from p2pliar.protocol.electorate import electorate_of


def electorate(members, roster, version=2, full_quorum=False):
    return electorate_of(
        local_charter("dice", range(members), version=version, full_quorum=full_quorum), roster
    )


def subsets(members):
    return [set(each) for size in range(members + 1) for each in combinations(range(members), size)]


@pytest.mark.parametrize("members", range(2, 7))
def test_any_two_quorums_meet_and_hold_half_of_the_roster(members):
    for size in range(1, members + 1):
        quorums = list(filter(electorate(members, tuple(range(size))).is_quorum, subsets(members)))
        assert all(one & other for one, other in combinations(quorums, 2))
        assert all(2 * len(each & set(range(size))) >= size for each in quorums)


def test_those_who_do_not_play_only_break_ties():
    pair, three = electorate(6, (0, 1)), electorate(6, (0, 1, 2))
    assert pair.is_quorum({0, 1}) and pair.is_quorum({0, 2, 3, 4})
    assert not pair.is_quorum({0, 2, 3}) and not pair.is_quorum({2, 3, 4, 5})
    assert three.is_quorum({0, 1}) and not three.is_quorum({0, 3, 4, 5})


def test_two_of_six_can_eject_nobody_at_a_full_quorum_table():
    full = electorate(6, (0, 1, 2), full_quorum=True)
    assert electorate(6, (0, 1, 2)).can_drop({0, 1})
    assert full.is_quorum({0, 1}) and not full.can_drop({0, 1, 3}) and full.can_drop({0, 1, 3, 4})
    assert not full.can_drop({0, 3, 4, 5})


def test_a_roster_of_two_votes_only_in_version_2_with_a_third_member():
    assert electorate(3, (0, 1)).holds_votes
    assert not electorate(3, (0, 1), version=1).holds_votes and not electorate(3, (0,)).holds_votes
    assert electorate(2, (0, 1)) == electorate(2, (0, 1), version=1)
