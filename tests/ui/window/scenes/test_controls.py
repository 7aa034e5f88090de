from dataclasses import replace

import pytest

from tests.ui.window.scenes.pressing import every_state, live_controls, moves_on
from tests.ui.window.scenes.sittings import LARGEST_LAIR, first, random_table, sittings
from ui.window.kit.actions import Choose
from ui.window.scenes import SCENES

THEIR_KEYS = {"t", "m", "h", "?", "tab", "enter", "space"}
PROMPTS = {
    "volunteer": ("lair", 3, {}, "volunteer"),
    "lay": ("lair", 4, {"hand": 8}, "play"),
    "take": ("lair", 3, {"hand": 8}, "take"),
    "gift": ("lair", 3, {"spoils": "gift"}, "give"),
    "table": ("lair", 3, {"spoils": "table"}, "put"),
    "reclaim": ("lair", 10, LARGEST_LAIR, "reclaim"),
    "claim": ("lair", 3, LARGEST_LAIR, "claim"),
    "challenge": ("lair", 3, {}, "challenge"),
    "bid": ("dice", 2, {"dice": 3}, "bid"),
    "call": ("dice", 3, {"dice": 2}, "call"),
    "spot-on": ("dice", 2, {"dice": 2, "spot-on": "on", "wild": "off"}, "spot-on"),
    "show": ("poker", 2, {}, "show"),
    "name": ("poker", 2, {}, "name"),
    "suspect": ("poker", 2, {}, "suspect"),
}


def prompt_for(name):
    game, seats, options, kind = PROMPTS[name]

    def fits(sitting):
        return any(move.kind == kind for move in sitting.moves)

    return game, first(game, seats, options, fits, level="random")


def assert_offers_exactly_the_legal_moves(game, sitting):
    reached = set()
    for _, controls in every_state(game, sitting):
        reached |= moves_on(controls)
        assert sum(control.first for control in controls) == 1
        assert THEIR_KEYS.isdisjoint(control.hotkey for control in controls)
        assert all(control.hotkey for control in controls if isinstance(control.action, Choose))
    assert reached == set(sitting.moves)


@pytest.mark.parametrize("name", PROMPTS)
def test_the_controls_reach_every_legal_move_and_no_other(name):
    assert_offers_exactly_the_legal_moves(*prompt_for(name))


def test_the_controls_follow_a_dice_match_up_to_the_highest_bid():
    prompts = [each for seed in range(12) for each in sittings("dice", 2, {"dice": 1}, seed, level="random")]
    prompts = [each for each in prompts if each.moves]
    highest = next(each for each in prompts if each.view.bid)
    for sitting in (*prompts, replace(highest, moves=highest.moves[:1])):
        assert_offers_exactly_the_legal_moves("dice", sitting)


def test_the_starter_cannot_take_back_their_own_card_in_the_original_edition():
    def barred(sitting):
        return sitting.moves and sitting.moves[0].kind == "reclaim" and sitting.view.starter == 0

    sitting = first("lair", 4, {"edition": "original"}, barred)
    assert len(sitting.moves) == len(sitting.view.table) - 1
    assert_offers_exactly_the_legal_moves("lair", sitting)


@pytest.mark.parametrize("name", PROMPTS)
def test_pressing_the_first_control_soon_makes_a_move(name):
    game, sitting = prompt_for(name)
    for _ in range(4):
        (control,) = (each for each in live_controls(game, sitting) if each.first)
        if isinstance(control.action, Choose):
            break
        sitting = replace(sitting, local=control.action.local)
    assert control.action.move in sitting.moves


@pytest.mark.parametrize("name", ["bid", "show", "name"])
def test_a_choice_half_made_does_not_carry_over_to_the_next_prompt(name):
    game, sitting = prompt_for(name)
    states = every_state(game, sitting)
    next(states)
    drafted, _ = next(states)
    assert SCENES[game].draw(drafted) != SCENES[game].draw(sitting)
    later = sitting.prompt_number + 1
    fresh, stale = (SCENES[game].draw(replace(each, prompt_number=later)) for each in (sitting, drafted))
    assert stale == fresh


@pytest.mark.parametrize("game", SCENES)
def test_no_move_is_on_offer_without_a_prompt(game):
    for sitting in sittings(game, *random_table(game, 5), 5, prompts=20):
        if not sitting.moves:
            assert moves_on(live_controls(game, sitting)) == set()
