"""Things that happen in an unlucky order."""

from unittest.mock import Mock

from p2pliar.log.player import Player
from p2pliar.storage.documents import StorageError
from p2pliar.table.setup import Setup
from tests.faults.judge import judge
from tests.faults.scenes import answer, asked, at_a_choice, departures, play_on, table
from tests.faults.schedules import flip_bit
from ui.present.table.alerts import alert_text


def test_a_click_that_crosses_ones_own_deciding_wish_is_ignored(world, monkeypatch):
    missing, player, _ = table(world, "poker", 2, witnesses=1)
    missing.think = player.think = lambda: None
    world.run(lambda: asked(missing) and asked(player))
    player.crash()
    player.drop_after = 30.0
    player.boot().resume()
    world.run(lambda: asked(player))
    wish_drop = Player.wish_drop

    def click_meanwhile(log, peer, why):
        if log.peer == player.match.my_peer and asked(player):
            answer(player)
        wish_drop(log, peer, why)

    monkeypatch.setattr(Player, "wish_drop", click_meanwhile)
    missing.crash()
    assert judge(world) == "finished"
    assert departures(world) == {missing.name: "dropped"}


def test_a_damaged_match_against_bots_is_refused_even_if_its_table_was_open(world):
    host, watcher = world.add(2)
    host.think = lambda: 1.0
    host.boot().host(Setup("dice", 3, bots=("casual",) * 2))
    watcher.boot().join(world.run(lambda: host.state.table).invite, "spectator")
    world.run(lambda: watcher.match and len(world.entries) > 40)
    host.crash()
    (record,) = host.files("records")
    flip_bit(record, record.stat().st_size // 3)
    host.boot().resume()
    world.wait(20)
    assert not watcher.match.findings
    assert "nobody else" in alert_text(host.state.failure)


def test_a_player_who_gave_up_for_want_of_an_answer_goes_on_when_it_comes(world):
    mover, other = at_a_choice(world, "dice", 2, drop_after=600.0)
    (watcher,) = world.add(1)
    watcher.boot().join(other.state.table.invite, "spectator")
    world.run(lambda: watcher.match)
    mover.crash()
    mover.drop_after = 10.0
    world.network.unwired.add(frozenset((mover, other)))
    mover.boot().join(watcher.state.table.invite)
    assert world.run(lambda: mover.result).hands == "undecided"
    world.network.unwired.clear()
    world.wait(5)
    assert asked(mover)
    play_on(mover, other)
    assert judge(world) == "finished"


def test_a_player_who_could_not_store_a_seed_does_not_wait_for_their_own_first_step(world):
    host, other, guest = world.add(3)
    world.seat(Setup("dice", 3), [host, other])
    guest.boot().join(host.state.table.invite)
    guest.store.open_match = Mock(side_effect=StorageError("The disk is full."))
    world.run(lambda: host.match and guest.state.failure)
    guest.crash()
    guest.boot().join(host.state.table.invite)
    world.wait(200)
    assert guest.match.id == host.match.id
    assert guest.result.hands == "undecided"
