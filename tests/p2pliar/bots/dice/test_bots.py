from itertools import product
from random import Random

import pytest

from p2pliar.bots import LEVELS
from p2pliar.bots.dice.duels import table_name
from p2pliar.bots.dice.sharp import play_sharp, sharp_mix
from p2pliar.bots.dice.simple import play_casual, play_random
from p2pliar.bots.stored import stored_table
from p2pliar.games.dice import SPEC
from p2pliar.games.dice.moves import Bid, Call, SpotOn
from tests.p2pliar.games.dice.test_rules import dice
from tests.p2pliar.games.scripted import random_options
from tools.bots.arena import contest, play_match
from tools.bots.dice import echo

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


def test_casual_says_spot_on_when_it_is_the_best_chance():
    prompt = dice("234", "666", options={"spot-on": "on", "wild": "off"}).play(Bid(3, 6)).prompt
    moves = [move for move in prompt.moves if not isinstance(move, Bid)]
    assert play_casual(prompt.view, moves, Random(0)) == SpotOn()


def test_sharp_says_spot_on_when_a_call_must_lose():
    prompt = dice("2", "6", options={"spot-on": "on", "wild": "off"}).play(Bid(1, 6)).prompt
    assert set(sharp_mix(prompt.view, prompt.moves)) == {SpotOn()}


@pytest.mark.parametrize(("wild", "spot_on"), RULES)
@pytest.mark.parametrize("seats", [2, 3])
def test_sharp_weighs_only_legal_moves_however_oddly_the_others_bid(wild, spot_on, seats):
    sizes = set()

    def checked(view, moves, random):
        mix = sharp_mix(view, moves)
        assert set(mix) <= set(moves) and min(mix.values()) > 0
        sizes.add(len(view.own_dice))
        return play_sharp(view, moves, random)

    def odd(view, moves, random):
        return random.choice(moves[:14]) if random.random() < 0.3 else play_sharp(view, moves, random)

    options = {"dice": 6, "wild": wild, "spot-on": spot_on}
    contest("dice", checked, odd, seats=seats, options=options, matches=8 if seats > 2 else 40)
    assert sizes == {1, 2, 3, 4, 5, 6}


def test_every_duel_has_a_stored_strategy_for_either_seat():
    for own, other, *flags in product(range(1, 7), range(1, 7), *[(True, False)] * 3):
        assert stored_table("dice", table_name(own, other, *flags))


def test_the_echo_trick_loses_to_sharp():
    assert contest("dice", echo, "sharp", matches=1000).interval[1] < 0.45


@pytest.mark.parametrize(("better", "worse"), [(play_sharp, play_casual), (play_casual, play_random)])
def test_each_level_beats_the_one_below(better, worse):
    assert contest("dice", better, worse, options={"dice": 4}, matches=60).interval[0] > 0.5


def test_sharp_wins_well_over_its_share_against_three_casual_bots():
    assert contest("dice", "sharp", "casual", seats=4, options={"dice": 3}, matches=120).interval[0] > 0.3


def test_casual_opens_near_the_expected_count_among_fifty_dice():
    prompt = dice(*["23456"] * 10).prompt
    assert {play_casual(prompt.view, prompt.moves, Random(seed)).count for seed in range(5)} <= {
        12,
        13,
        14,
        15,
    }
