from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

from p2pliar.client.state import Setup, TableTerms
from p2pliar.errors import UserError
from p2pliar.games import GAME_NAMES
from p2pliar.table.lobby import plan as plans

KEYS = [bytes([n]) * 32 for n in range(12)]


def lined_up(setup):
    return plans.lined_up(plans.first_plan(setup, "Den", KEYS[0]), KEYS, ())


def test_any_run_of_changes_leaves_a_plan_that_guests_accept():
    random, plan = Random(1), lined_up(Setup("lair"))
    changes = [
        lambda: plans.with_game(plan, random.choice(GAME_NAMES)),
        lambda: plans.with_options(plan, {"edition": random.choice(["standard", "original"])}),
        lambda: plans.with_seats(plan, random.randrange(-1, 13)),
        lambda: plans.with_bot(plan, random.choice(["sharp", "psychic"])),
        lambda: plans.filled_with_bots(plan, "casual"),
        lambda: plans.without_bot(plan, random.randrange(-1, 12)),
        lambda: plans.fitted_to_party(plan),
        lambda: plans.with_terms(plan, TableTerms(turn_clock=random.choice([-1, 30, 10**9]))),
        lambda: plans.seating(plan, random.sample(KEYS, random.randrange(13))),
        lambda: replace(plan, elastic=True),
    ]
    for _ in range(2000):
        with suppress(UserError):
            plan = random.choice(changes)()
        plan.check()


def test_after_a_match_latecomers_add_seats_and_then_take_those_of_bots():
    plan = replace(lined_up(Setup("lair", 4, bots=("casual",) * 3)), elastic=True)
    shapes = [plans.seating(plan, KEYS[:people]) for people in (2, 7, 9)]
    assert [(each.seats, len(each.players), len(each.bots)) for each in shapes] == [
        (5, 2, 3),
        (8, 7, 1),
        (8, 8, 0),
    ]


@pytest.mark.parametrize(
    "setup",
    [Setup("chess"), Setup("poker", 3), Setup("dice", 2, bots=("casual",) * 2), Setup("dice", 2, {"x": 1})],
)
def test_an_impossible_table_is_refused(setup):
    with pytest.raises(UserError):
        plans.first_plan(setup, "Den", KEYS[0])
