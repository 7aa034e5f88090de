import shutil

import pytest

from p2pliar.client.tournament_state import Finish
from p2pliar.desktop import library
from p2pliar.storage.folder import DataFolder
from tests.crypto.stand_in import stand_in_group
from tests.faults.tournaments import come, judge_tournament, opened, run_out, run_tournament, whole_ledger


def in_round(world, machine, round):
    world.run(lambda: machine.tournament.round == round and machine.match and not machine.result)


def played(machine):
    return {row.name: row.played for row in machine.standings[-1].rows}


def think(machines, seconds):
    for machine in machines:
        machine.think = lambda: seconds


def test_it_goes_on_without_its_organiser_and_the_successor_admits_a_latecomer(world):
    ann, bob, cat, dan, eve = machines = opened(world, 5, 2, 4)
    think(machines, 1.0)
    eve.client.leave_after(1)
    in_round(world, ann, 2)
    ann.crash()
    assert come(world, fay := world.add(1, drop_after=10.0)[0])
    assert judge_tournament(world) == "complete"
    assert played(bob) == {"Ann": 2, "Bob": 4, "Cat": 4, "Dan": 4, "Eve": 1, "Fay": 2}
    assert eve.standings[-1].finish is Finish.WITHDRAWN
    assert {each.standings[-1].finish for each in (cat, dan, fay)} == {Finish.COMPLETE}


def test_someone_who_crashes_is_offered_the_tournament_at_home_and_plays_on(world):
    machines = opened(world, 4, 4, 2)
    think(machines, 1.0)
    in_round(world, cat := machines[2], 1)
    cat.crash(power_failure=True)
    offered = next(library.past_matches(DataFolder(cat.path)))[0]
    assert offered.resumable
    cat.boot().resume(offered.record)
    assert judge_tournament(world) == "complete"
    assert set(played(cat).values()) == {2}
    assert not any(each.resumable for each in next(library.past_matches(DataFolder(cat.path))))


def test_someone_who_has_lost_the_secret_is_withdrawn_and_not_named(world):
    machines = opened(world, 4, 4, 2)
    think(machines, 1.0)
    in_round(world, cat := machines[2], 1)
    cat.crash()
    shutil.rmtree(cat.path / "tournaments")
    assert come(world, cat)
    assert judge_tournament(world) == "complete"
    assert cat.told("secret-lost") and played(machines[0])["Cat"] == 1


def test_those_who_withdraw_shrink_the_quorum_and_those_who_vanish_do_not(world):
    ann, *others = machines = opened(world, 5, 5, 3)
    think(machines, 1.0)
    in_round(world, ann, 1)
    for leaver in others[:2]:
        leaver.client.withdraw()
        world.run(lambda leaver=leaver: leaver.state.screen == "home")
        leaver.crash()
    in_round(world, ann, 2)
    for each in others[2:]:
        each.crash()
    assert judge_tournament(world) == "no quorum"
    assert (ann.standings[-1].finish, ann.standings[-1].round) == (Finish.NO_QUORUM, 1)


def test_an_absent_witness_is_replaced(world):
    machines = opened(world, 5, 2, 1, game="poker")
    victims = []

    def strike(_):
        if not victims and (sheet := whole_ledger(world).sheet) and sheet.playing:
            victims.append(machines[sheet.playing.byes[0]])
            victims[0].crash()

    world.on_stowing = strike
    assert judge_tournament(world) == "complete"
    ledger = whole_ledger(world)
    first, last = ledger.councils[1].sheet.tables, ledger.sheet.played[0].tables
    assert victims[0].name in [table.charter.members[2].name for table in first]
    assert all(table.result.finished and table.charter.members[2].name != victims[0].name for table in last)


def test_people_get_a_break_and_a_spectator_sees_the_same_and_can_watch(world):
    ann, *_ = machines = opened(world, 4, 2, 2, unattended=False)
    think(machines, 1.0)
    come(world, eve := world.add(1, unattended=False)[0], "spectator")
    world.run(lambda: len(ann.tournament.rows) == 4 and eve.tournament)
    assert (eve.tournament.part, eve.state.screen) == ("watching", "tournament")
    ann.client.name_successor(ann.tournament.rows[3].id)
    ann.client.start_tournament()
    world.run(lambda: eve.tournament.tables)
    for _ in range(2):
        eve.client.watch_table(table := eve.tournament.tables[1].match)
        world.run(lambda table=table: eve.match and eve.match.id == table)
        eve.client.to_lobby()
        world.run(lambda: eve.state.screen == "tournament")
    world.run(lambda: all(each.tournament.break_ends for each in machines))
    world.wait(15)
    assert (ann.tournament.round, ann.state.screen) == (1, "tournament")
    assert [(row.name, row.points) for row in eve.tournament.rows] == [
        (row.name, row.points) for row in ann.tournament.rows
    ]
    assert next(row.name for row in eve.tournament.rows if row.office == "successor") == "Dan"
    for machine in machines:
        machine.client.end_break()
    world.wait(1)
    assert (ann.tournament.round, ann.state.screen) == (2, "match")


def test_an_organiser_who_leaves_before_the_start_calls_it_off(world):
    ann, bob, *_ = opened(world, 4, 2, 2, unattended=False)
    ann.client.leave()
    run_out(world)
    assert bob.state.failure.about == "called-off"
    assert not list(bob.path.glob("tournaments/*"))


def test_a_tournament_under_seeded_faults_ends_with_one_set_of_standings():
    with stand_in_group():
        assert run_tournament(3, 5).outcome == "complete"


@pytest.mark.parametrize(("seed", "entrants"), [(78, 4), (330, 5)], ids=["old backup", "damaged piece"])
def test_a_promise_that_was_lost_before_it_was_sent_names_nobody(seed, entrants):
    with stand_in_group():
        assert run_tournament(seed, entrants).outcome == "complete"
