"""Restored backups, damaged files and copied folders never make a cheat of an honest player."""

import shutil

import pytest

from p2pliar.audit import audit_files
from p2pliar.desktop import library
from p2pliar.storage.folder import DataFolder
from p2pliar.storage.identity import renew_key
from p2pliar.table.setup import Setup
from tests.faults.judge import NAMED_AFTER_WARNING, judge
from tests.faults.scenes import answer, asked, at_a_choice, departures, play_on, table
from tests.faults.schedules import flip_bit, mistype_seed
from ui.present.table.alerts import alert_text
from ui.present.table.match import MatchWords


def restored_to_before_a_move(world):
    """Only the third machine still knows of that move, and it is not running."""
    mover, away, third = at_a_choice(world, "dice", 3, options={"dice": 2})
    mover.back_up()
    away.crash()
    answer(mover, 0)
    world.wait(1)
    mover.crash()
    third.crash()
    mover.restore()
    mover.boot().resume()
    away.boot().resume()
    return mover, away, third


def test_a_restored_player_waits_for_the_one_who_knows_more_and_says_why(world):
    mover, away, third = restored_to_before_a_move(world)
    world.wait(10)
    assert not asked(mover)
    assert mover.match.wait.about == "catching-up"
    assert third.name in MatchWords(mover.match).wait(mover.match.wait)
    third.boot().resume()
    play_on(mover, away, third)
    assert judge(world) == "finished"
    assert not mover.told("going-on-without")


def test_a_restored_player_who_has_waited_in_vain_is_warned_before_being_asked(world):
    mover, away, third = restored_to_before_a_move(world)
    assert world.run(lambda: mover.told("going-on-without")).names == (third.name,)
    world.wait(6)
    assert not asked(mover)
    world.run(lambda: asked(mover))
    answer(mover, 1)
    third.boot().resume()
    play_on(away, third)
    assert judge(world, {mover}) == NAMED_AFTER_WARNING


def test_a_restored_player_who_sleeps_still_waits_on_waking(world):
    mover, _, _ = restored_to_before_a_move(world)
    world.wait(5)
    mover.sleep(60)
    world.wait(63)
    assert not asked(mover)
    assert not mover.told("going-on-without")


def test_a_wrong_digit_in_the_seed_is_refused_by_the_files_name_and_can_be_put_right(world):
    player, *others = at_a_choice(world, "dice", 3)
    player.crash()
    (ticket,) = player.files("unfinished")
    sound, signed = ticket.read_text(), len(world.entries)
    mistype_seed(ticket)
    player.boot().resume()
    assert str(ticket) in alert_text(world.run(lambda: player.told("wrong-seed")))
    world.wait(2)
    assert len(world.entries) == signed
    player.crash()
    ticket.write_text(sound)
    player.boot().resume()
    play_on(player, *others)
    assert judge(world) == "finished"
    assert departures(world) == {}


@pytest.mark.parametrize("game", ["dice", "lair"])
def test_a_player_with_their_key_and_no_seed_resigns_at_once(world, game):
    player, *others = at_a_choice(world, game, 3, drop_after=600.0)
    player.crash()
    player.files("unfinished")[0].unlink()
    began = world.now
    player.boot().join(others[0].state.table.invite)
    world.run(lambda: others[0].status.departed)
    assert world.now - began < 15
    assert player.told("seed-lost")
    play_on(*others)
    assert judge(world, {player}) == "finished"
    assert departures(world) == {player.name: "resigned"}


@pytest.mark.parametrize("share", [0.0, 0.05, 0.5, 0.99])
def test_a_record_with_one_wrong_bit_is_rebuilt_from_the_others(world, share):
    player, *others = at_a_choice(world, "dice", 3)
    player.crash()
    (record,) = player.files("records")
    flip_bit(record, int(record.stat().st_size * share))
    damaged = record.read_bytes()
    player.boot().resume()
    play_on(player, *others)
    assert judge(world) == "finished"
    assert departures(world) == {}
    assert player.files("records") == [record]
    assert audit_files([record])[0].verdict == "valid"
    assert record.with_suffix(".set-aside-1").read_bytes() == damaged


def test_two_windows_that_share_a_folder_each_get_their_own_seat_back(world):
    (host,) = world.add(1)
    windows = world.add(2, path=world.root / "shared")
    for machine in world.machines:
        machine.think = lambda: None
    world.seat(Setup("dice", 3, {"dice": 1}), [host, *windows])
    world.run(lambda: any(map(asked, world.machines)))
    seats = [each.match.me for each in windows]
    for window in windows:
        window.crash()
    for window in reversed(windows):
        window.boot().join(host.state.table.invite)
        world.run(lambda window=window: window.match)
    assert [each.match.me for each in windows] == seats
    play_on(*world.machines)
    assert judge(world) == "finished"


def test_the_second_guest_with_a_copied_folder_is_told_and_plays_with_a_new_key(world):
    host, first, second = world.add(3)
    shutil.copytree(first.path, second.path, dirs_exist_ok=True)
    world.seat(Setup("dice", 3, {"dice": 1}), [host, first])
    world.wait(5)
    second.boot().join(host.state.table.invite)
    assert "--new-key" in alert_text(world.run(lambda: second.told("key-in-use")))
    world.wait(10)
    assert first.state.screen == "lobby"
    second.crash()
    renew_key(DataFolder(second.path))
    second.boot().join(host.state.table.invite)
    world.run(lambda: second.match)
    assert judge(world) == "finished"


def dropped_and_away(world):
    player, *others = at_a_choice(world, "dice", 3)
    player.crash()
    play_on(*others)
    world.come_to_rest()
    return player, others


def test_a_dropped_player_who_resumes_after_the_end_gets_the_result(world):
    player, others = dropped_and_away(world)
    player.boot().resume()
    world.come_to_rest()
    assert player.result.winners == others[0].result.winners != ()
    assert player.files("unfinished") == []


def test_a_dropped_player_who_finds_nobody_is_told_so_and_can_put_the_match_away(world):
    player, others = dropped_and_away(world)
    for other in others:
        other.crash()
    player.boot().resume()
    assert world.run(lambda: player.result).unreached
    player.crash()
    library.give_up(DataFolder(player.path), None)
    assert player.files("unfinished") == []
    assert len(player.files("records")) == 1


def test_a_player_whose_record_is_gone_does_not_wait_for_a_match_that_has_ended(world):
    player, _ = dropped_and_away(world)
    player.files("records")[0].unlink()
    player.boot().resume()
    assert "--give-up" in alert_text(world.run(lambda: player.told("nobody-there")))


def test_an_older_match_is_offered_when_the_newest_file_is_damaged(world):
    (player,) = world.add(1)
    player.think = lambda: None
    tickets = []
    for _ in range(2):
        player.boot().play_bots(Setup("dice", 2))
        world.run(lambda: asked(player))
        player.crash()
        tickets += set(player.files("unfinished")) - set(tickets)
    tickets[1].write_text("{")
    player.boot().resume()
    said = alert_text(world.run(lambda: player.state.failure))
    assert str(tickets[1]) in said
    assert f"p2pliar resume {tickets[0].stem}.p2pliar" in said


def test_a_player_who_goes_out_leaves_and_joins_again_has_one_record(world):
    machines = table(world, "dice", 4)
    for machine in machines:
        machine.think = lambda: 5.0
    world.run(lambda: all(each.match for each in machines) and machines[0].match.departed)
    loser = world.machine_of(machines[0].match.departed[0][0])
    loser.client.close()
    world.run(lambda: loser.client is None)
    loser.boot().join(next(each for each in machines if each is not loser).state.table.invite)
    world.run(lambda: loser.match)
    assert judge(world) == "finished"
    (record,) = loser.files("records")
    assert audit_files([record])[0].verdict == "valid"
