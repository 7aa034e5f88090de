from dataclasses import replace

import pytest

from p2pliar.client.settings import Settings
from tests.ui.window.layout import faults
from tests.ui.window.scenes.pressing import every_state
from tests.ui.window.scenes.sittings import (
    LARGEST_LAIR,
    VIEWPOINTS,
    first,
    one_of_each_kind,
    random_table,
    sittings,
)
from ui.present.lair.notebook import NotebookTab
from ui.window.kit import look
from ui.window.kit.elements import Control, walk
from ui.window.kit.geometry import Rect
from ui.window.paint.painter import picture
from ui.window.scene import SCENE
from ui.window.scenes import SCENES

EXTREMES = (
    ("lair", 3, {}),
    ("lair", 8, {"hand": 8, "spoils": "table", "characters": "on", "spare-pairs": 20}),
    ("lair", 10, LARGEST_LAIR),
    ("dice", 2, {"dice": 1}),
    ("dice", 10, {"dice": 6, "spot-on": "on"}),
    ("poker", 2, {"chips": 10_000, "ante": 50, "rounds": 1000}),
)


def assert_sound(game, match, sizes=("normal",)):
    for sitting in one_of_each_kind(match):
        for size in sizes:
            look.follow(Settings(text_size=size))
            assert faults(SCENES[game].draw(sitting), SCENE) == [], (size, sitting.event)


@pytest.mark.parametrize("seed", range(9))
@pytest.mark.parametrize("game", SCENES)
def test_text_fits_and_controls_stay_apart_with_random_options(game, seed):
    seats, options = random_table(game, seed)
    role, level = ("player", *VIEWPOINTS)[seed % 4], ("casual", "random")[seed % 2]
    assert_sound(game, sittings(game, seats, options, seed, role, hints=seed % 3 > 0, level=level))


@pytest.mark.parametrize("role", VIEWPOINTS)
@pytest.mark.parametrize(("game", "seats", "options"), EXTREMES)
def test_the_longest_names_and_texts_fit_the_smallest_and_largest_tables(game, seats, options, role):
    match = sittings(game, seats, options, 1, role, longest=True, level="random")
    assert_sound(game, match, ("normal", "largest") if role == "player" else ("normal",))


def test_every_page_of_the_fullest_notebook_fits():
    sitting = first("lair", 10, LARGEST_LAIR, lambda each: each.moves and each.view.round == 2, longest=True)
    states = [state for state, _ in every_state("lair", sitting)]
    assert {state.local.tab for state in states if state.local} == {None, *NotebookTab}
    for state in states:
        assert faults(SCENES["lair"].draw(state), SCENE) == []


def test_pointing_at_any_card_leaves_the_layout_sound():
    sitting = first("lair", 7, {}, lambda each: each.moves and len(each.view.table) == 7, longest=True)
    for control in (each for each in walk(SCENES["lair"].draw(sitting)) if isinstance(each, Control)):
        if control.key.startswith(("hand", "table")):
            assert faults(SCENES["lair"].draw(replace(sitting, pointed=control.key)), SCENE) == []


@pytest.mark.parametrize("game", SCENES)
def test_a_scene_and_its_emblem_can_be_painted(game):
    sitting, place = (
        first(game, 3 if game == "lair" else 2, {}, lambda each: each.moves),
        Rect(9, 9, 300, 150),
    )
    assert faults(SCENES[game].emblem(place), place) == []
    blank = picture((), (512, 320)).tobytes()
    for elements in (SCENES[game].draw(sitting), SCENES[game].emblem(place)):
        assert picture(elements, (512, 320)).tobytes() != blank
