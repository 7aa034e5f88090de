import pytest

from p2pliar.log.local_table import local_charter
from p2pliar.protocol.charter import Terms
from tests.crypto.stand_in import stand_in_group
from tests.faults.judge import judge
from tests.faults.schedules import GAMES, SHORT, kill, kill_points, run_schedule
from tests.faults.simulator import Simulator


@pytest.fixture(autouse=True)
def fast_group():
    with stand_in_group():
        yield


def table(game, peers, **terms):
    return Simulator(local_charter(game, range(peers), SHORT[game], Terms(**terms)), seed=0)


def crash_when(simulator, peers, doing):
    def strike(node):
        if node.peer in peers and node.player.status.doing == doing:
            simulator.crash(node.peer)

    simulator.before_sending = strike
    return simulator


def test_seeded_faults_leave_one_result_and_blame_nobody():
    outcomes = [run_schedule(seed) for seed in range(60)]
    assert outcomes.count("finished") > 40


@pytest.mark.parametrize("resume", [True, False])
@pytest.mark.parametrize("game", GAMES)
def test_a_peer_can_be_killed_at_every_kind_of_step(game, resume):
    """`python -m tests.faults kills` does the same for every peer at every point."""
    peers = 2 if game == "poker" else 4
    outcomes = []
    for victim in range(peers):
        kinds = {(at.epoch, at.doing, at.voting): entries for entries, at in kill_points(game, victim)}
        turns = [kinds[kind] for kind in sorted(kinds)[victim::peers]]
        outcomes += [kill(game, victim, entries, resume) for entries in turns]
    assert len(outcomes) >= 5
    assert "finished" in outcomes or (game == "poker" and not resume)


def test_an_even_split_decides_nothing_and_plays_on_when_it_heals():
    simulator = table("lair", 4)
    simulator.fault_at(0.2, simulator.split, {0, 1})
    simulator.fault_at(200, simulator.heal, {0, 1})
    assert judge(simulator.run()) == "finished"
    assert {leaver.why for leaver in simulator.nodes[0].player.status.departed} <= {"out"}


def test_a_minority_is_dropped_and_learns_the_result_on_its_return():
    simulator = table("dice", 5)
    simulator.fault_at(0.025, simulator.split, {0, 1})
    simulator.fault_at(200, simulator.heal, {0, 1})
    assert judge(simulator.run()) == "finished"
    status = simulator.nodes[0].player.status
    assert {leaver.peer for leaver in status.departed if leaver.why == "dropped"} == {0, 1}
    assert status.end.winners[0] in (2, 3, 4)


def test_a_peer_that_vanishes_ends_a_strict_lair_match():
    simulator = crash_when(table("lair", 4, strict=True), {2}, "choosing a move")
    assert judge(simulator.run()) == "a peer vanished from a strict table"


def test_a_peer_that_resigns_does_not_end_a_strict_lair_match():
    simulator = table("lair", 4, strict=True)
    simulator.before_sending = lambda node: (
        node.peer == 2 and node.player.status.choosing and node.player.resign()
    )
    assert judge(simulator.run()) == "finished"
    assert (2, "resigned") in [(each.peer, each.why) for each in simulator.nodes[0].player.status.departed]


def test_a_departure_before_escrow_restarts_the_deal_even_at_a_strict_table():
    assert judge(crash_when(table("lair", 4, strict=True), {0}, "shuffling").run()) == "finished"


def test_two_of_five_can_vanish_together():
    assert judge(crash_when(table("lair", 5), {0, 3}, "choosing a move").run()) == "finished"


def test_a_match_does_not_begin_without_every_signature():
    simulator = table("dice", 4)
    simulator.crash(3)
    assert judge(simulator.run()) == "a peer never signed"


def test_resigning_poker_loses_it_and_keeps_the_key_share_secret():
    simulator = table("poker", 2, sealed=True)
    simulator.before_sending = lambda node: (
        node.peer == 1 and node.player.status.choosing and node.player.resign()
    )
    assert judge(simulator.run()) == "finished"
    status = simulator.nodes[0].player.status
    assert status.end.winners == (0,)
    assert [(each.peer, each.why, each.share) for each in status.departed] == [(1, "resigned", None)]
