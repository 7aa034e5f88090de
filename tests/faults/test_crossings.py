"""Things that happen in an unlucky order."""

from p2pliar.log.player import Player
from tests.faults.judge import judge
from tests.faults.scenes import answer, asked, departures, table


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
