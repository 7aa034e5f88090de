from collections import Counter

import pytest

from p2pliar.games import requests
from p2pliar.games.lair import SPEC
from p2pliar.games.lair.moves import Volunteer
from p2pliar.referee.open import SeededChance
from tests.p2pliar.games.lair.rig import FOUR, THREE, Table, options_with


def dealt(seed=1, seats=4, **chosen):
    return Table([""] * seats, chance=SeededChance(seed), starter=None, **chosen)


def widths(table, kind):
    (request,) = (request for request, _ in table.referee.served if isinstance(request, kind))
    piles = request.piles.values() if kind is requests.ShuffleOwn else request.piles
    return [len(pile[0]) for pile in piles]


def test_the_default_deal_makes_seven_requests_on_the_narrowest_rows():
    table = dealt()
    assert table.requests() == ["Collect", "Coin", "Flip", "Shuffle", "Escrow", "ShuffleOwn", "Peek"]
    assert widths(table, requests.Shuffle) == [1, 1]
    assert widths(table, requests.ShuffleOwn) == [2, 2, 2, 2]


@pytest.mark.parametrize(
    ("chosen", "tags"),
    [
        ({"edition": "original"}, 1),
        ({"absolution": "on"}, 2),
        ({"characters": "own-lies"}, 0),
        ({"characters": "secret"}, 1),
        ({"edition": "original", "characters": "secret", "absolution": "on"}, 2),
    ],
)
def test_rows_carry_tags_only_for_the_claims_on_offer(chosen, tags):
    assert set(widths(dealt(**chosen), requests.ShuffleOwn)) == {2 + tags}


@pytest.mark.parametrize(
    "chosen", [{}, {"characters": "own-lies"}, {"characters": "secret"}, {"mix": "random"}]
)
def test_a_place_in_a_hand_says_nothing_of_a_cards_truth(chosen):
    true_at = Counter()
    for seed in range(40):
        referee = dealt(seed, **chosen).referee
        for hand in referee.game.hands:
            true_at.update(place for place, row in enumerate(hand) if referee.open_sight(row.truth) == "true")
    assert all(55 < true_at[place] < 105 for place in range(4))


def test_a_random_mix_deals_uneven_hands():
    counts = {sum(held.truth for held in dealt(seed, mix="random").view(0).hand) for seed in range(20)}
    assert {1, 2, 3} <= counts


def test_spare_pairs_are_about_nobody_and_may_leave_a_partner_undealt():
    table = dealt(spare_pairs=6, characters="on")
    ((_, hands, truths, about),) = table.events("deal")
    assert len(truths) == len(table.view(0).pairs) == 14
    assert about == [[0, 1], [2, 3], [4, 5], [6, 7]]
    assert 1 in Counter(card[:-1] for hand in hands for card in hand).values()


def test_the_lies_about_a_seat_go_round_again_but_never_to_itself():
    ((_, hands, truths, about),) = dealt(seats=3, hand=6, characters="own-truths").events("deal")
    lies_about_0 = [sum(card not in truths and int(card[:-1]) in about[0] for card in hand) for hand in hands]
    assert lies_about_0 == [0, 2, 1]


def test_a_secret_character_is_known_to_its_owner_alone_and_is_drawn_at_random():
    tables = [dealt(seed, characters="secret") for seed in range(20)]
    assert {table.view(1).seats[1].character for table in tables} == {0, 1, 2, 3}
    assert [seat.character is None for seat in tables[0].view(1).seats] == [True, False, True, True]


@pytest.mark.parametrize("kind", [requests.Coin, requests.Flip, requests.Shuffle, requests.Escrow])
def test_a_departure_before_the_escrow_restarts_the_deal_without_the_leaver(kind):
    table = dealt(leave_at=(kind, 1), characters="on")
    ((_, hands, truths, about),) = table.events("deal")
    assert table.events("dealing") == [("dealing", False), ("dealing", True)]
    assert (list(map(len, hands)), len(truths)) == ([4, 0, 4, 4], 6)
    assert about == [[0, 1], None, [2, 3], [4, 5]]


@pytest.mark.parametrize("kind", [requests.ShuffleOwn, requests.Peek])
def test_a_departure_after_the_escrow_keeps_the_deal(kind):
    table = dealt(leave_at=(kind, 1))
    assert table.requests() == ["Collect", "Coin", "Flip", "Shuffle", "Escrow", "ShuffleOwn", "Peek"]
    assert [seat.cards for seat in table.view(0).seats] == [4, 0, 4, 4]


@pytest.mark.parametrize(("volunteers", "coin", "starter"), [((1, 3), 0, 1), ((1, 3), 1, 3), ((), 2, 2)])
def test_the_starter_is_drawn_from_the_volunteers_or_else_from_everyone(volunteers, coin, starter):
    table = Table(FOUR, starter=None)
    table.chance.coin = coin
    for seat in range(4):
        table.move(seat, Volunteer(seat in volunteers))
    assert table.events("round") == [("round", starter)]


def test_a_volunteer_who_leaves_before_the_draw_cannot_start():
    table = Table(THREE, starter=None)
    table.leave_at(requests.Coin, 0)
    for seat in range(3):
        table.move(seat, Volunteer(seat != 1))
    assert table.events("round") == [("round", 2)]


def test_the_editions_seat_three_to_eight_and_three_to_ten():
    assert SPEC.seat_counts(SPEC.defaults) == range(3, 9)
    assert SPEC.seat_counts(options_with(edition="original")) == range(3, 11)


@pytest.mark.parametrize("characters", ["own-truths", "own-lies", "secret"])
def test_characters_that_fix_the_deal_refuse_a_random_mix_and_spare_pairs(characters):
    assert "mix=random" in SPEC.conflict(options_with(characters=characters, mix="random"))
    assert "spare" in SPEC.conflict(options_with(characters=characters, spare_pairs=1))
    assert SPEC.conflict(options_with(characters=characters)) is None
    assert SPEC.conflict(options_with(characters="on", mix="random", spare_pairs=1)) is None
