import pytest

from tests.ui.window.staging import Visitor, home_state


@pytest.mark.parametrize(
    ("keys", "text"),
    [
        ((*"dn", "left", "e", "end", "!"), "den!"),
        ((*"xden", "home", "delete", "left", "backspace"), "den"),
        ((*"old", "select-all", *"new"), "new"),
        ((*"1 ?", "\x1b", "\u202e"), "1 ?"),
    ],
)
def test_a_field_is_edited_at_its_caret(keys, text):
    assert Visitor(home_state()).press("j", *keys).app.desk.texts["where"] == text


def test_a_field_stops_at_its_limit():
    assert len(Visitor(home_state()).click("name").press(*"x" * 70).app.desk.texts["name"]) == 64


def test_arrows_move_to_the_neighbour():
    visitor = Visitor(home_state()).press("right")
    assert [visitor.press(key).app.steering.focus for key in ("right", "right", "left")] == [
        "host/lair",
        "play/dice",
        "host/lair",
    ]


def test_a_dialog_keeps_the_mouse_and_keys_and_gives_the_focus_back():
    visitor = Visitor(home_state()).press("tab", "tab")
    beneath = visitor.control("past/0/export").rect.centre
    visitor.press("enter", "2", "tab").app.steering.click(beneath)
    assert visitor.client.commands == [] and "against bots\n" not in visitor.words.replace(
        "Play against bots", ""
    )
    assert visitor.press("escape").app.steering.focus == "host/lair"


def test_a_tip_shows_after_a_rest():
    visitor = Visitor(home_state())
    visitor.app.steering.move_mouse(visitor.control("past/0/export").rect.centre)
    visitor.wait(0.1)
    assert "Export the record" not in visitor.words
    visitor.wait(visitor.app.desk.wake_at - visitor.now)
    assert "Export the record" in visitor.words


def test_one_press_too_many_on_a_stepper_presses_nothing_else():
    visitor = Visitor(home_state()).click("play/lair").click("setup/seats/less").press("enter", "enter")
    assert visitor.client.commands == []
    assert visitor.press("tab").app.steering.focus == "setup/seats/more"
