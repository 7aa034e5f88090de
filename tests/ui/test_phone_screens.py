"""The page's screens without a browser. tests/browser draws them."""

import json
import re
from dataclasses import replace
from types import SimpleNamespace

import pytest

from p2pliar.client.cards_state import CardsState
from p2pliar.client.state import Alert, State
from tests.browser.gallery import SCREENS, frame_of, keys_of
from tests.ui.window.staging import lobby_state, match_state, result_state
from ui.web.app.decks import PairSheet
from ui.web.app.nodes import el


@pytest.mark.parametrize("name", [name for name in SCREENS if "fewest-asks" in name])
def test_every_question_can_be_answered(name):
    assert any(key.startswith(("move/", "draft/")) for key in keys_of(json.loads(SCREENS[name]())["tree"]))


def test_long_names_are_cut_short_but_never_made_alike():
    names = ("A" * 40, "B" * 20 + "1" + "B" * 20, "B" * 20 + "2" + "B" * 20)
    frame = frame_of(match_state("dice", names))
    assert not any(name in frame for name in names) and "1BBB" in frame and "2BBB" in frame


def test_twins_keep_their_numbers_as_in_the_window():
    frame = json.loads(frame_of(match_state("dice", [f"{'A' * 30} ({number})" for number in (2, 10)])))
    assert all(f"{'A' * 15}… ({number})" in str(frame) for number in (2, 10))


def test_poker_shows_a_sealed_choice_while_the_other_decides():
    assert "Your choice: Believe it" in SCREENS["poker-chosen"]()


def test_the_end_is_not_told_before_the_moves_that_lead_to_it():
    end = result_state("dice")
    frame = frame_of(replace(end, match=replace(end.match, doing="finished", backlog=end.match.backlog - 5)))
    assert "Rematch" not in frame and "Finished" not in frame


def test_the_button_that_stands_out_is_the_one_that_the_tip_advises():
    assert re.search(r'primary[^}]*}, ?\["Don', SCREENS["lair-fewest-asks-volunteer"]())


def test_a_seat_that_is_open_twice_is_explained_without_flags():
    alert = Alert("key-in-use", exit_code=1, number=1)
    for state in (State("home", failure=alert), State("home", alerts=(alert,))):
        assert "another tab" in (frame := frame_of(state)) and "--new-key" not in frame


def forms_in(node, path=()):
    if node.tag == "form":
        yield path
    for index, child in enumerate(node.children):
        yield from () if isinstance(child, str) else forms_in(child, (*path, index))


def test_the_field_for_a_pair_stays_in_place_so_that_the_keyboard_stays_up():
    sheet = PairSheet(SimpleNamespace(state=lobby_state(cards=CardsState(needed=8, party=True))))
    before = el("", sheet.body())
    next(node for node in before.walk() if node.tag == "form").action("Bo hums.")
    after = el("", sheet.body())
    assert "Bo hums." in str(after.plain()) and list(forms_in(after)) == list(forms_in(before))
