import pytest

from p2pliar.bots import strategy_of
from tools.bots.arena import Figure, Share, contest, report, seat_shares


def test_the_interval_is_wilsons():
    assert Share(81, 263).interval == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert Share(0, 20).interval == pytest.approx((0, 0.1611), abs=1e-4)


def test_the_hero_takes_every_seat_in_turn():
    places = []

    def hero(view, moves, random):
        if view.seat not in places:
            places.append(view.seat)
        return strategy_of("dice", "casual")(view, moves, random)

    contest("dice", hero, "random", seats=3, options={"dice": 2}, matches=3)
    assert places == [0, 1, 2]


def test_a_seed_fixes_the_shares_and_they_add_up():
    first, second = (
        seat_shares("dice", "random", seats=3, options={"dice": 1}, matches=30) for _ in range(2)
    )
    assert first == second
    assert sum(share.wins for share in first) == 30


def test_a_missed_target_fails_the_report(capsys):
    assert report("dice", [Figure("hopeless", "casual", 0.9, hero="random")], ["--matches", "10"]) == 1
    assert "MISSED" in capsys.readouterr().out
