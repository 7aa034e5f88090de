"""A limit never shuts out what an unnamed member builds on. The test holds the cheats' keys."""

import pytest

from crypto.hashing import digest, number
from p2pliar.audit import Verdict
from p2pliar.log import chain, foundations
from p2pliar.log.local_table import LocalTable, local_charter
from p2pliar.log.match import MAX_EVIDENCE, Match
from p2pliar.protocol.entries import Accept, Head, Kind, Leaver, Notice, Outcome, Promise, Proposal, Wish
from p2pliar.referee.joint.steps import Place, Task
from tests.cheats.table import audit
from tests.cheats.test_guards import fast_group, tell, vote  # noqa: F401


def two_sides(task, peers=5):
    """Two honest peers that have heard the same, up to a step that nobody has signed."""
    table = LocalTable(local_charter("dice", range(peers), {"dice": 2}))
    near, far = table.players[-2:]
    table.play(until=lambda: near.chain.tip.step.task is task)
    return near, far


def flood(match, *peers):
    for peer in peers:
        for junk in range(MAX_EVIDENCE):
            tell(match, peer, Kind.NOTICE, bytes([junk]))


def catch_up(match, source):
    for entry in list(source.entries):
        match.receive(entry)


def assert_record_holds(match, tmp_path):
    restored = Match(match.charter)
    for entry in match.entries:
        restored.restore(entry)
    assert (restored.entries, restored.status) == (match.entries, match.status)
    assert audit(tmp_path, [match]).verdict is Verdict.CHEATING


def move(match, index):
    [speaker] = match.chain.tip.speakers
    tell(match, speaker, Kind.STEP, index.to_bytes(4, "little"))
    return speaker


def forked_by_two_moves():
    """`far` has followed two cheats' moves in a row, and `near` holds another version of the first."""
    for seed in range(20):
        table = LocalTable(local_charter("dice", range(5), {"dice": 2}, seed=seed), seed)
        near, far = table.players[-2:]
        table.play(until=lambda near=near: near.status.choosing)
        if near.chain.tip.speakers[0] < 2:
            flood(near, move(near, 1))
            move(far, 2)
            flood(near, move(far, 1))
            return near, far
    raise AssertionError("no cheat had the first move")


def test_a_peer_follows_a_fork_through_steps_that_only_cheats_signed(tmp_path):
    near, far = forked_by_two_moves()
    catch_up(near, far)
    assert near.holds(far.chain.tip.head) is None and not near.lacking
    vote(near, far.peer, Promise(0, far.chain.tip.head, None))
    assert near.holds(far.chain.tip.head) is not None
    assert_record_holds(near, tmp_path)


def test_a_named_cheat_gets_nothing_past_a_limit_by_building_on_it():
    near, far = forked_by_two_moves()
    catch_up(near, far)
    vote(near, next(iter(near.grounds.findings)), Promise(0, far.chain.tip.head, None))
    assert near.holds(far.chain.tip.head) is None and not near.lacking


def test_a_member_gets_only_so_much_past_the_limits(monkeypatch):
    monkeypatch.setattr(foundations, "MAX_BUILT_ON", 0)
    near, far = forked_by_two_moves()
    catch_up(near, far)
    vote(near, far.peer, Promise(0, far.chain.tip.head, None))
    assert near.holds(far.chain.tip.head) is None and near.lacking == {far.peer}


@pytest.mark.parametrize("flooded", [True, False])
def test_a_peer_finds_the_one_way_in_thousands_in_which_two_cheats_completed_a_step(flooded, tmp_path):
    near, far = two_sides(Task.COMMIT_COIN)
    place = near.chain.tip.place

    def commit(match, peer, version):
        tell(match, peer, Kind.STEP, digest("any", number(version)), place)

    for version in range(MAX_EVIDENCE + flooded):
        commit(near, 0, version)
        commit(near, 1, version)
    commit(far, 0, 99 if flooded else MAX_EVIDENCE - 1)
    commit(far, 1, 99 if flooded else MAX_EVIDENCE - 1)
    assert far.speak()
    near.receive(far.entries[-1])
    for match in (near, far):
        commit(match, 2, 0)
        commit(match, near.peer, 0)
    assert far.chain.tip.place.step == place.step + 1 and near.holds(far.chain.tip.head) is None
    assert far.speak()
    catch_up(near, far)
    assert far.entries[-1] in near.entries
    assert_record_holds(near, tmp_path)


def test_a_branch_that_a_member_builds_on_is_followed_however_many_there_are(monkeypatch, tmp_path):
    monkeypatch.setattr(chain, "MAX_BRANCHES", 1)
    near, far = two_sides(Task.CHOOSE)
    move(near, 1)
    move(far, 2)
    catch_up(near, far)
    assert near.holds(far.chain.tip.head) is None
    vote(near, far.peer, Promise(0, far.chain.tip.head, None))
    assert near.holds(far.chain.tip.head) is not None
    assert_record_holds(near, tmp_path)


def test_a_flooders_part_in_a_decision_reaches_the_peer_that_it_flooded(tmp_path):
    near, far = two_sides(Task.COMMIT_COIN, peers=3)
    head = far.chain.tip.head
    flood(near, 0)
    vote(near, 0, Promise(0, Head(head.step, bytes(32)), None))
    far.wish_drop(near.peer)
    tell(far, 0, Kind.WISH, Wish(near.peer, "dropped"))
    assert far.speak()
    cited = (vote(far, 0, Promise(0, head, None)), next(iter(far.council.promises)))
    vote(far, 0, Accept(vote(far, 0, Proposal(0, Outcome(head, (Leaver(near.peer, "dropped"),)), cited))))
    assert far.speak() and far.status.epoch == 1
    catch_up(near, far)
    assert near.chain.tip.place == far.chain.tip.place
    assert_record_holds(near, tmp_path)


def test_a_flooder_gets_no_second_notice_past_its_limit_but_one_with_new_grounds():
    near, _ = two_sides(Task.CHOOSE)
    flood(near, 0)
    kept = [tell(near, 0, Kind.NOTICE, Notice(spoke, None)) in near.entries for spoke in (True, False)]
    assert kept == [True, False]


def test_both_reasons_count_when_a_cheat_wishes_twice():
    near, _ = two_sides(Task.COMMIT_COIN, peers=3)
    for peer, why in [(1, "timed-out"), (0, "timed-out"), (0, "dropped")]:
        tell(near, peer, Kind.WISH, Wish(2, why))
    near.speak()
    assert near.grounds.allow(near.council, Leaver(2, "dropped"))


def test_a_step_of_nobody_at_an_unknown_place_crashes_nothing():
    near, _ = two_sides(Task.CHOOSE)
    flood(near, 0)
    nowhere = Place(near.charter.match_id, 0, 9, bytes(32))
    tell(near, 0, Kind.STEP, b"", nowhere)
    vote(near, 1, Promise(0, Head(10, chain.step_hash(nowhere.previous, ())), None))
    assert near.lacking == {1}
