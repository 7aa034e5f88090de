import pytest

from p2pliar.games import requests
from p2pliar.games.lair.moves import Give, Put, Take
from tests.p2pliar.games.lair.rig import FOUR, Table


def clash(spoils):
    """Seat 0 has caught seat 1, who still holds 1b, 2a and 3a."""
    table = Table(FOUR, spoils=spoils)
    table.lay("0a 0b")
    return table


def spoils_seen(table):
    return [[held.card for held in table.view(seat).clash.hand] for seat in (0, 1, 2, None)]


def test_the_victor_alone_sees_the_liars_hand_takes_a_card_and_does_not_reclaim():
    table = clash("take")
    assert spoils_seen(table) == [["1b", "2a", "3a"], ["1b", "2a", "3a"], [], []]
    table.move(0, Take("2a"))
    assert table.hand(0) == ["1a", "2a", "6b", "7b"]
    assert table.view(0).hand[1].truth is None
    assert table.view(1).notebook.note("2a").seat is None
    table.lay("4a 6a")
    assert table.prompt.view.to_reclaim == (3, 2)


def test_the_liar_picks_a_gift_and_the_victor_sees_that_card_only():
    table = clash("gift")
    assert spoils_seen(table) == [[], ["1b", "2a", "3a"], [], []]
    table.move(1, Give("3a"))
    assert table.hand(0) == ["1a", "3a", "6b", "7b"]
    assert [table.view(0).notebook.note(card).place for card in ("3a", "2a")] == ["held", "unknown"]
    assert table.view(2).notebook.note("3a").place == "unknown"
    assert table.prompt.view.to_reclaim == (3, 2)


def test_a_card_put_on_the_table_contradicts_nothing_and_the_victor_reclaims():
    table = clash("table")
    table.move(1, Put("2a"))
    table.lay("2b 6a")
    assert len(table.events("contradiction")) == 1
    assert table.offered == ["2a", "2b", "6a"]
    assert table.prompt.view.to_reclaim == (3, 2, 0)


@pytest.mark.parametrize(("spoils", "move"), [("gift", Give), ("table", Put)])
def test_a_liar_is_not_retired_while_they_owe_a_choice(spoils, move):
    table = clash(spoils)
    assert not table.referee.game.retired(1)
    table.move(1, move("2a"))
    assert table.referee.game.retired(1)
    assert clash("take").referee.game.retired(1)


def test_the_coin_puts_a_card_on_the_table_for_a_liar_who_leaves():
    table = clash("table")
    table.chance.coin = 1
    table.leave(1)
    assert table.events()[-2:] == [("out", 1, "contradiction"), ("spoils", "3a")]


def test_chance_picks_a_leavers_gift_by_a_joint_shuffle_so_that_nobody_can_follow_it():
    table = clash("gift")
    before = len(table.referee.served)
    table.leave(1)
    assert table.requests(before) == ["Shuffle", "Coin", "ShuffleOwn", "Peek"]
    assert table.events()[-1][1] in table.hand(0)


def test_a_gift_that_was_chosen_stands_though_the_liar_then_leaves():
    table = clash("gift")
    table.leave_at(requests.ShuffleOwn, 1)
    table.move(1, Give("1b"))
    assert table.events()[-1] == ("spoils", "1b")


@pytest.mark.parametrize("spoils", ["take", "gift"])
def test_a_victor_who_leaves_gets_nothing(spoils):
    table = clash(spoils)
    table.leave(0)
    assert table.events("spoils") == []
    assert (table.prompt.seat, table.referee.game.retired(1)) == (2, True)


@pytest.mark.parametrize(("spoils", "chooser", "move"), [("take", 0, Take), ("gift", 1, Give)])
def test_no_handle_follows_the_spoils_from_one_hand_to_the_other(spoils, chooser, move):
    table = Table(FOUR, spoils=spoils)
    game = table.referee.game
    earlier = {row.face for hand in game.hands for row in hand}
    table.lay("0a 0b")
    table.move(chooser, move("2a"))
    (_, first), _, (choice, _), (_, second), _ = table.referee.served[-5:]
    assert table.requests()[-5:] == ["ShuffleOwn", "Peek", "Ask", "ShuffleOwn", "Peek"]
    assert (list(first), list(second)) == ([chooser], [0])
    offered = {row.face for row in choice.choices}
    assert not offered & earlier
    assert not {row.face for row in game.hands[0]} & (earlier | offered)
