from dataclasses import replace
from itertools import product
from random import Random

import pytest

from p2pliar.bots import LEVELS
from p2pliar.bots.dice.cups import hits
from p2pliar.bots.dice.endgame import endgame_mix
from p2pliar.bots.dice.reading import dot, likely_cups
from p2pliar.bots.dice.sharp import play_sharp, sharp_mix
from p2pliar.bots.dice.simple import play_casual, play_random
from p2pliar.games.dice import SPEC
from p2pliar.games.dice.moves import Bid, Call, SpotOn
from p2pliar.games.dice.view import BiddingHabits
from tests.p2pliar.games.dice.test_rules import dice
from tests.p2pliar.games.scripted import random_options
from tools.bots.arena import contest, play_match
from tools.bots.best_response import best_response, gain_over_value

RULES = list(product(("on", "off"), repeat=2))


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("seed", range(4))
def test_every_level_ends_a_match_under_random_options(level, seed):
    random = Random(seed)
    options = random_options(SPEC, random) | ({"dice": 2} if seed == 3 else {})
    assert len(play_match("dice", [level] * (2, 2, 3, 10)[seed], options, seed).winners) == 1


@pytest.mark.parametrize("strategy", [play_casual, play_sharp])
@pytest.mark.parametrize("seats", [2, 10])
def test_an_impossible_bid_is_called(strategy, seats):
    prompt = dice(*["223344"] * seats).play(Bid(6 * seats - 5, 5)).prompt
    assert strategy(prompt.view, prompt.moves, Random(0)) == Call()


@pytest.mark.parametrize("strategy", [play_casual, play_sharp])
def test_a_bid_that_ones_own_dice_prove_is_raised(strategy):
    prompt = dice("23456", "44412").play(Bid(2, 4)).prompt
    assert all(isinstance(strategy(prompt.view, prompt.moves, Random(seed)), Bid) for seed in range(5))


@pytest.mark.parametrize("strategy", [play_casual, play_sharp])
def test_spot_on_is_said_when_it_is_the_best_chance(strategy):
    prompt = dice("234", "666", options={"spot-on": "on", "wild": "off"}).play(Bid(3, 6)).prompt
    moves = [move for move in prompt.moves if not isinstance(move, Bid)]
    assert strategy(prompt.view, moves, Random(0)) == SpotOn()


def test_a_bid_is_read_as_a_sign_of_that_face_and_less_so_from_a_bluffer():
    view = dice("23456", "22334").play(Bid(2, 5)).prompt.view
    honest, bluffer = (
        dot(
            likely_cups(replace(view, habits=(BiddingHabits(20, bluffs, 10, 3), BiddingHabits())), 0),
            hits(5, 5, True),
        )
        for bluffs in (0, 10)
    )
    assert honest > bluffer + 0.3 and bluffer > 5 / 3


@pytest.mark.parametrize(("wild", "spot_on"), RULES)
def test_the_stored_endgames_cover_every_position_that_sharp_gets_into(wild, spot_on):
    sizes = set()

    def checked(view, moves, random):
        if view.dice_in_play <= 4:
            assert set(endgame_mix(view)) <= set(moves)
            sizes.add(tuple(map(len, view.dice)))
        return play_sharp(view, moves, random)

    options = {"dice": 2, "wild": wild, "spot-on": spot_on}
    contest(
        "dice", checked, lambda view, moves, random: random.choice(moves[:9]), options=options, matches=40
    )
    assert sizes == {(1, 1), (1, 2), (2, 1), (2, 2)}


@pytest.mark.parametrize(("wild", "spot_on"), RULES)
def test_with_one_die_each_a_best_response_gains_under_a_hundredth(wild, spot_on):
    assert -1e-9 < gain_over_value(sharp_mix, wild=wild == "on", spot_on=spot_on == "on") < 0.01


def test_the_best_response_punishes_a_strategy_that_always_calls():
    def always_calls(view, moves):
        return {moves[0]: 1}

    assert best_response(always_calls, opens=True, wild=False, spot_on=False) == pytest.approx(1)


@pytest.mark.parametrize(("better", "worse"), [(play_sharp, play_casual), (play_casual, play_random)])
def test_each_level_beats_the_one_below(better, worse):
    assert contest("dice", better, worse, options={"dice": 4}, matches=60).interval[0] > 0.5


def test_casual_opens_near_the_expected_count_among_fifty_dice():
    prompt = dice(*["23456"] * 10).prompt
    assert {play_casual(prompt.view, prompt.moves, Random(seed)).count for seed in range(5)} <= {
        12,
        13,
        14,
        15,
    }
