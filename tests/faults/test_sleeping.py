"""Whoever wakes catches up, and judges nobody for the time that it slept."""

import pytest

from tests.faults.judge import judge
from tests.faults.scenes import answer, at_a_choice, play_on, table, when_signing

clocks = pytest.mark.parametrize("clock_stops", [False, True])


@clocks
def test_two_who_wake_do_not_vote_out_the_one_who_moved_meanwhile(world, clock_stops):
    mover, *sleepers = at_a_choice(world, "dice", 3, turn_clock=15)
    for sleeper in sleepers:
        sleeper.sleep(30, clock_stops)
    world.wait(2)
    answer(mover)
    play_on(mover, *sleepers)
    assert judge(world) == "finished"
    assert world.wishes == []


@clocks
def test_two_who_sleep_through_a_deal_do_not_vote_out_the_third(world, clock_stops):
    awake, *sleepers = table(world, "lair", 3)
    when_signing(world, [awake], "shuffling", lambda _: [each.sleep(45, clock_stops) for each in sleepers])
    assert judge(world) == "finished"
    assert world.now > 45
    assert world.wishes == []


@clocks
def test_when_all_sleep_nobody_is_voted_out_and_no_move_is_made_for_anyone(world, clock_stops):
    machines = at_a_choice(world, "dice", 3, turn_clock=15)
    for machine in machines:
        machine.sleep(60, clock_stops)
    world.wait(65)
    assert not machines[0].told("time-ran-out")
    play_on(*machines)
    assert judge(world) == "finished"
    assert world.wishes == []


@clocks
def test_a_waiting_player_who_sleeps_past_the_turn_clock_does_not_abandon_the_match(world, clock_stops):
    mover, sleeper = at_a_choice(world, "dice", 2, turn_clock=15, drop_after=60.0)
    shown = []
    sleeper.client.subscribe(lambda: shown.append(sleeper.result and sleeper.result.hands))
    sleeper.sleep(40, clock_stops)
    play_on(mover, sleeper)
    assert judge(world) == "finished"
    assert "undecided" not in shown
