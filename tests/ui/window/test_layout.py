from dataclasses import fields

import pytest

from p2pliar.client.state import TableTerms
from p2pliar.games import GAME_NAMES, spec_of
from tests.ui.window.gallery import SCREENS
from tests.ui.window.layout import faults, faults_at_both_sizes, overlap
from tests.ui.window.situations import SITUATIONS
from tests.ui.window.staging import Visitor, home_state, lobby_state
from ui.window.kit import theme
from ui.window.kit.elements import Control, Text
from ui.window.kit.geometry import Rect
from ui.window.paint.painter import Viewport
from ui.window.scene import SCENE
from ui.window.system.opening import SMALLEST


@pytest.mark.parametrize("name", SCREENS | SITUATIONS)
def test_text_stays_in_its_box_and_controls_stay_apart(name):
    assert faults_at_both_sizes((SCREENS | SITUATIONS)[name]()) == []


@pytest.mark.parametrize(
    "name", ["home-full", "lobby-full", "people", "bots-rules", "result-dice-full", "chat"]
)
def test_tab_reaches_every_control(name):
    visitor = SCREENS[name]()
    steering, reached = visitor.app.steering, set()
    keys = {stop.key for stop in steering.reach.stops}
    for _ in range(len(keys) + 1):
        steering.press_key("tab")
        reached.add(steering.focus)
    assert reached == keys


@pytest.mark.parametrize("name", ["chat", "chat-shut"])
def test_the_chat_in_a_match_covers_nothing_of_the_table(name):
    visitor = SCREENS[name]()
    chat = [control for control in visitor.app.steering.reach.controls if control.key.startswith("chat")]
    assert "You said that an hour ago" in visitor.words
    assert not any(overlap(control.rect, SCENE) for control in chat)


def test_earlier_chat_is_one_click_away():
    visitor = SCREENS["chat-shut"]()
    assert "Who taught the bot" not in visitor.words
    assert "Who taught the bot" in visitor.click("chat/all").words


def test_no_text_is_under_twelve_pixels_in_the_smallest_window():
    assert theme.TINY * Viewport(SMALLEST).scale >= 12


def test_a_round_limit_of_zero_is_shown_as_no_limit():
    assert "no limit" in Visitor(lobby_state("poker")).click("house-rules").words


@pytest.mark.parametrize("game", GAME_NAMES)
def test_every_declared_option_is_on_screen(game):
    options = [option.name for option in spec_of(game).options]
    alone = Visitor(home_state()).click(f"play/{game}").click("setup/rules")
    assert all(alone.control(f"option/{name}") for name in (*options, "hints"))
    for leading in (True, False):
        lobby = Visitor(lobby_state(game, leading=leading)).click("house-rules")
        terms = (field.name.replace("_", "-") for field in fields(TableTerms))
        assert all(lobby.control(f"option/{name}") for name in (*options, *terms))


@pytest.mark.parametrize(
    ("elements", "fault"),
    [
        ([Text(Rect(0, 0, 40, 20), "Far too long for its box")], "cut short"),
        ([Text(Rect(0, 0, 90, 60), "Teilnehmerliste")], "broken in the middle"),
        ([Text(Rect(0, 0, 90, 20), "Small", 9)], "too small to read"),
        ([Text(Rect(0, 0, 90, 8), "Tall")], "outside its box"),
        ([Text(Rect(0, 0, 90, 20), "One"), Text(Rect(5, 5, 90, 20), "Two")], "text over text"),
        ([Control(key, Rect(0, 0, 40, 40), (), print) for key in "ab"], "controls overlap"),
        ([Control("a", Rect(1270, 0, 40, 40), (), print)], "out of bounds"),
    ],
)
def test_the_layout_check_finds_faults(elements, fault):
    assert [found.split(":")[0] for found in faults(elements)] == [fault]
