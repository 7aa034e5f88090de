import pytest

from p2pliar.table.setup import Setup
from tests.faults.judge import VOTED_TWICE, judge, merged_match
from tests.faults.machine import Machine
from tests.faults.scenes import at_a_choice, departures, play_on, table, when_signing
from tests.faults.schedules import GAMES, kill, kill_points, run_schedule


def test_seeded_faults_leave_one_result_and_blame_nobody():
    outcomes = [run_schedule(seed).outcome for seed in range(30)]
    assert outcomes.count("finished") > 20


def test_a_witness_with_restored_files_is_warned_before_it_votes_again():
    assert run_schedule(9013).outcome == VOTED_TWICE


@pytest.mark.parametrize("resume", [True, False])
@pytest.mark.parametrize("game", GAMES)
def test_a_peer_can_be_killed_at_every_kind_of_step(game, resume):
    """`python -m tools.soak --kills` does the same for every peer at every point."""
    peers = 2 if game == "poker" else 4
    outcomes = []
    for victim in range(peers):
        kinds = {(at.doing, at.voting): point for point, at in kill_points(game, victim).items()}
        outcomes += [kill(game, victim, kinds[kind], resume) for kind in sorted(kinds)[victim::peers]]
    assert len(outcomes) >= 3
    assert "finished" in outcomes or (game == "poker" and not resume)


def test_an_even_split_decides_nothing_and_plays_on_when_it_heals(world):
    machines = at_a_choice(world, "lair", 4)
    world.split(set(machines[:2]), 200)
    play_on(*machines)
    assert judge(world) == "finished"
    assert departures(world) == {}


def test_a_minority_is_dropped_and_learns_the_result_on_its_return(world):
    machines = at_a_choice(world, "dice", 5)
    world.split(set(machines[:2]), 200)
    play_on(*machines)
    assert judge(world) == "finished"
    assert departures(world) == {each.name: "dropped" for each in machines[:2]}
    assert machines[0].result.winners == machines[-1].result.winners != ()


def test_a_peer_that_vanishes_ends_a_strict_lair_match(world):
    vanisher, *others = at_a_choice(world, "lair", 4, strict=True)
    vanisher.crash()
    play_on(*others)
    assert judge(world) == "a peer vanished from a strict table"


def test_a_peer_that_resigns_does_not_end_a_strict_lair_match(world):
    resigner, *others = at_a_choice(world, "lair", 4, strict=True)
    resigner.client.resign()
    play_on(*others)
    assert judge(world) == "finished"
    assert departures(world) == {resigner.name: "resigned"}


def test_a_departure_before_escrow_restarts_the_deal_even_at_a_strict_table(world):
    first, *_ = table(world, "lair", 4, strict=True)
    when_signing(world, [first], "shuffling", Machine.crash)
    assert judge(world) == "finished"
    assert departures(world) == {first.name: "dropped"}


def test_two_of_five_can_vanish_together(world):
    machines = at_a_choice(world, "lair", 5)
    for machine in machines[:2]:
        machine.crash()
    play_on(*machines[2:])
    assert judge(world) == "finished"
    assert departures(world) == {each.name: "dropped" for each in machines[:2]}


def test_a_match_does_not_begin_without_every_signature(world):
    machines = world.add(4)
    world.on_signing = lambda machine: machine is machines[3] and machine.crash()
    world.seat(Setup("dice", 4), machines)
    world.run(lambda: machines[0].result)
    assert not machines[0].status.begun
    assert machines[0].result.hands == "undecided"


def test_resigning_poker_loses_it_and_keeps_the_key_share_secret(world):
    resigner, other = at_a_choice(world, "poker", 2, sealed=True)
    resigner.client.resign()
    assert judge(world) == "finished"
    assert other.result.winners == (other.match.me,)
    assert [(each.why, each.share) for each in merged_match(world).status.departed] == [("resigned", None)]


def test_a_witness_lets_the_poker_player_who_stays_win(world):
    vanisher, *others = at_a_choice(world, "poker", 2, witnesses=1)
    vanisher.crash()
    assert judge(world) == "finished"
    stayer = next(each for each in others if each.match.me is not None)
    assert (stayer.result.winners, stayer.result.corroborated) == ((stayer.match.me,), True)
