import pytest

from p2pliar.games import requests
from p2pliar.games.lair.moves import Put, Take
from p2pliar.games.values import End
from tests.p2pliar.games.lair.rig import FOUR, THREE, Table


@pytest.mark.parametrize(("cards", "liar", "victor"), [("0a 0b", 1, 0), ("4b 2a 4a", 0, 2)])
def test_whoever_laid_the_lie_is_out_whether_first_or_second(cards, liar, victor):
    table = Table()
    table.lay(cards)
    pair = cards[0]
    assert table.events()[-2:] == [("contradiction", f"{pair}a", f"{pair}b"), ("out", liar, "contradiction")]
    assert table.prompt.seat == victor
    assert all(laid.card[0] != pair for laid in table.prompt.view.table)


@pytest.mark.parametrize(("edition", "order"), [("standard", [0, 3, 2, 1]), ("original", [1, 2, 3, 0])])
def test_each_edition_reclaims_in_its_own_order(edition, order):
    table = Table(FOUR, starter=1, edition=edition)
    table.lay("2a 4a 6a 0a")
    assert list(table.prompt.view.to_reclaim) == order
    table.reclaim_own()
    assert [seat for _, seat, _ in table.events("reclaim")] == order


@pytest.mark.parametrize(
    ("edition", "offered"), [("standard", ["0a", "2a", "4a"]), ("original", ["2a", "4a"])]
)
def test_only_the_original_starter_may_not_take_back_their_own_card(edition, offered):
    table = Table(edition=edition)
    table.lay("0a 2a 4a")
    assert table.offered == offered


def test_the_original_starter_takes_back_their_own_card_if_it_is_the_only_one():
    table = Table(edition="original")
    table.lay("0a 2a 2b")
    table.move(1, Take("4a"))
    assert table.events("reclaim") == [("reclaim", 0, "0a")]


def test_the_ban_passes_to_nobody_when_the_starter_is_out():
    table = Table(FOUR, edition="original")
    table.lay("6b 2a 4a 6a")
    table.move(3, Take("0a"))
    assert (table.prompt.seat, table.offered) == (1, ["2a", "4a"])


@pytest.mark.parametrize(("moves", "starter"), [("left", 1), ("right", 3)])
def test_the_start_passes_on_from_a_starter_who_is_out_and_play_stays_clockwise(moves, starter):
    table = Table(FOUR, starter_moves=moves)
    table.lay("6b 2a 4a 6a")
    table.move(3, Take("0a"))
    table.reclaim_own()
    assert table.prompt.seat == 1
    table.declare()
    assert table.prompt.view.to_lay == {1: (1, 2, 3), 3: (3, 1, 2)}[starter]


def test_a_card_that_all_have_seen_is_not_revealed_again():
    table = Table()
    table.quiet_round("0a 2a 4a")
    before = len(table.referee.served)
    table.lay("2a 5a")
    assert table.requests(before) == ["Ask", "Ask", "Reveal"]


def test_a_leavers_card_leaves_the_table_and_contradicts_nothing():
    table = Table(FOUR)
    table.lay("0a")
    table.leave(0)
    table.lay("0b 4a 6a")
    assert table.events("contradiction") == []
    assert table.offered == ["0b", "4a", "6a"]


def test_a_leavers_card_stays_once_reclaiming_has_begun_and_what_is_left_then_leaves():
    table = Table(FOUR)
    table.lay("0a 2a 4a 6a")
    table.leave(0)
    table.reclaim("0a 2a 4a")
    assert table.events("discard") == [("discard", ["6a"])]
    assert table.prompt.view.table == ()


def test_a_card_once_chosen_is_not_chosen_again_because_another_seat_left():
    table = Table(FOUR)
    table.leave_at(requests.Reveal, 2)
    table.lay("1a")
    assert table.events()[-2:] == [("out", 2, "resigned"), ("play", 0, "1a")]


@pytest.mark.parametrize(
    ("leaver", "outs"), [(0, [(1, "contradiction"), (0, "resigned")]), (1, [(1, "resigned")])]
)
def test_a_contradiction_that_has_begun_is_settled_before_a_departure(leaver, outs):
    table = Table(FOUR)
    table.lay("0a")
    table.leave_at(requests.Reveal, leaver, skip=1)
    table.lay("0b")
    assert table.events()[4:] == [
        ("play", 1, "0b"),
        ("contradiction", "0a", "0b"),
        *(("out", *out) for out in outs),
    ]


def test_a_leaver_never_wins_by_a_contradiction_that_was_still_open():
    table = Table(THREE)
    table.leave(2)
    table.lay("0a")
    table.leave_at(requests.Reveal, 0, skip=1)
    table.lay("0b")
    assert table.end == End((1,), "last-seat")


def test_nobody_wins_when_the_last_seats_leave_together():
    table = Table()
    table.leave(0, 1, 2)
    assert table.end == End((), "last-seat")


def sudden_death_next(**chosen):
    """Two quiet rounds, short of the last claims. The coin would then pit seat 1's 3a against seat 2's 3b."""
    table = Table((*FOUR[:2], "4a 5a 3b 2b", FOUR[3]), starter=3, sudden_death=2, **chosen)
    table.chance.coin = 1
    table.quiet_round("6a 1a 0b 4a")
    table.lay("1a 0b 4a 6a")
    table.reclaim_own()
    return table


def test_sudden_death_draws_each_card_until_somebody_goes_out():
    table = sudden_death_next(spoils="table")
    assert table.events("sudden-death") == []
    table.declare()
    assert table.events("sudden-death", "play")[8:] == [
        ("sudden-death",),
        ("play", 1, "3a"),
        ("play", 2, "3b"),
    ]
    table.move(2, Put("5a"))
    assert (table.prompt.seat, table.prompt.moves[0].kind, table.prompt.view.quiet_rounds) == (3, "play", 0)


def test_a_departure_ends_sudden_death_too():
    table = sudden_death_next()
    table.leave_at(requests.Coin, 0)
    table.declare()
    assert (table.prompt.seat, table.prompt.moves[0].kind) == (1, "play")
