from dataclasses import replace

from p2pliar.log.status import Status
from p2pliar.protocol.electorate import Electorate, WholeElectorate
from p2pliar.table.match.timeouts import CLOCK_GRACE, LEAST_STALL, LINK_TIMEOUT, WISH_WAIT, GivenUp, Timeouts

ALL = (1, 2, 3)
DROP = ((3, "dropped"),)


def status(electorate=None, **changes):
    electorate = electorate or Electorate((0, 1, 2, 3), 4)
    shuffling = Status(
        0, 5, True, "shuffling", False, (3,), electorate.roster, False, 0, (), (), (), None, ()
    )
    return replace(shuffling, electorate=electorate, voters=electorate.voters, **changes)


def dues(status, *moments, drop_after=10, turn_clock=0, held=False, answering=True, asleep=()):
    """What is due at each of the moments, which say who is reachable from then on. It looks every second."""
    timeouts, changes, found = Timeouts(0, drop_after, turn_clock, 0), dict(moments), []
    for now in range(int(moments[-1][0]) + 1):
        reachable = changes.get(now, found[-1][1] if found else ())
        due = None if now in asleep else timeouts.observe(status, reachable, reachable, now, held)
        if due and due.roll_call and answering:
            for peer in reachable:
                timeouts.answered(peer)
            due = timeouts.observe(status, reachable, reachable, now, held)
        found.append((due, reachable))
    return [found[int(now)][0] for now, _ in moments]


def drops(*arguments, **how):
    return [due.drops for due in dues(*arguments, **how)]


def test_a_player_who_thinks_is_never_dropped_without_a_clock():
    last = dues(status(choosing=True), (0, ALL), (2000, ALL))[-1]
    assert (last.drops, last.give_up) == ((), None)


def test_a_missing_player_is_voted_against_after_drop_after():
    found = dues(status(choosing=True), (0, ALL), (100, (1, 2)), (109, (1, 2)), (110, (1, 2)))
    assert [each.drops for each in found] == [(), (), (), DROP]
    assert (found[1].absent, found[1].deadline) == ((3,), 110)


def test_a_linked_peer_gets_longer_for_a_proof_than_a_short_drop_after():
    assert drops(status(), (0, ALL), (LEAST_STALL - 1, ALL), (LEAST_STALL, ALL), drop_after=1) == [
        (),
        (),
        DROP,
    ]


def test_the_others_vote_only_a_grace_after_the_turn_clock():
    found = dues(status(choosing=True), (0, ALL), (20, ALL), (20 + CLOCK_GRACE, ALL), turn_clock=20)
    assert [(each.clock_out, each.drops) for each in found[1:]] == [(True, ()), (True, ((3, "timed-out"),))]


def test_a_lost_link_is_not_mistaken_for_running_out_of_time():
    assert (
        drops(status(choosing=True), (0, (1, 2)), (60, (1, 2)), (61, ALL), drop_after=120, turn_clock=5)
        == [()] * 3
    )


def test_time_asleep_does_not_count():
    found = dues(status(choosing=True), (0, ALL), (100, ALL), (126, ALL), turn_clock=20, asleep=range(3, 100))
    assert [(each.clock_out, bool(each.drops)) for each in found] == [
        (False, False),
        (False, False),
        (True, True),
    ]


def test_nobody_is_judged_before_the_links_have_answered_or_had_time_to_fail():
    moments = (
        (0, ALL),
        (LEAST_STALL, ALL),
        (LEAST_STALL + LINK_TIMEOUT - 1, ALL),
        (LEAST_STALL + LINK_TIMEOUT, ALL),
    )
    found = dues(status(), *moments, answering=False)
    assert [(each.roll_call, each.drops) for each in found[1:]] == [(True, ()), (False, ()), (False, DROP)]


def test_a_minority_never_votes_and_starts_counting_afresh_when_the_split_heals():
    found = dues(status(), (0, (1,)), (40, (1,)), (41, (1, 2)), (51, (1, 2)))
    assert [each.drops for each in found] == [(), (), (), DROP]
    assert found[1].outnumbered and not found[1].give_up


def test_a_finalist_votes_only_while_enough_of_those_who_are_out_are_there():
    finalists = status(WholeElectorate((0, 3), 4))
    assert drops(finalists, (0, (1, 2)), (10, (1, 2)))[-1] == DROP
    assert dues(finalists, (0, (1,)), (10, (1,)))[-1].give_up is GivenUp.UNREACHABLE


def test_a_patient_peer_adds_its_wish_only_against_someone_whom_it_has_lost_too():
    voting = status(voting=True, wishes=((1, 3), (2, 3)), wishes_wanted=(0,))
    lost = dues(voting, (0, (1, 2)), (WISH_WAIT - 1, (1, 2)), (WISH_WAIT, (1, 2)), drop_after=120)
    assert [(each.drops, each.more_wishes) for each in lost] == [((), True), (DROP, True), ((), False)]
    assert drops(voting, (0, ALL), (WISH_WAIT - 1, ALL), drop_after=1) == [(), ()]


def test_no_wait_for_the_missing_is_endless():
    two = status(Electorate((0, 3), 4))
    assert dues(two, (0, ()), (10, ()))[-1].give_up is GivenUp.UNREACHABLE
    assert dues(two, (0, ALL), (LEAST_STALL, ALL))[-1].give_up is GivenUp.SILENT
    assert dues(status(), (0, (1,)), (50, (1,)))[-1].give_up is GivenUp.NO_MAJORITY
    assert dues(status(begun=False), (0, (1, 2)), (10, (1, 2)))[-1].give_up is GivenUp.UNREACHABLE
    assert dues(status(), (0, (1, 2)), (1000, (1, 2)))[-1].give_up is GivenUp.SILENT
    assert dues(status(voting=True), (0, ALL), (1000, ALL))[-1].give_up is GivenUp.NO_DECISION
    assert dues(status(choosing=True, awaited=(0,)), (0, ()), (10, ()), held=True)[-1].give_up


def test_ballots_time_out_ever_more_slowly():
    found = dues(status(voting=True), *((now, ALL) for now in range(12)))
    assert [now for now, each in enumerate(found) if each.new_ballot] == [2, 5, 10]
