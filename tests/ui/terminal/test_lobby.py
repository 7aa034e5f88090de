from unittest.mock import call

import pytest

from p2pliar.client.state import LobbySeat, LobbyState, State, TableTerms
from p2pliar.games import spec_of
from tests.ui.terminal.stage import TABLE, Stage
from ui.terminal.lobby import LobbyScreen

DEFAULTS = spec_of("lair").defaults


def lobby_stage(leading=True):
    seats = (LobbySeat("Ann", "1", me=True), LobbySeat("Robot", "1", bot="casual"), None)
    lobby = LobbyState("lair", DEFAULTS, TableTerms(), seats, range(3, 9), "first", leading, seated=True)
    return Stage(LobbyScreen, State("lobby", table=TABLE, lobby=lobby))


@pytest.mark.parametrize(
    ("typed", "command"),
    [
        ("ready", call.set_ready(True, "first")),
        ("3", call.fill_with_bots("casual")),
        ("bot Sharp", call.add_bot("sharp")),
        ("level 2 random", call.set_bot_level(1, "random")),
        ("remove 2", call.remove_seat(1)),
        ("kick bo", call.send_away("2")),
        ("ban bo", call.ban("2")),
        ("stand bo", call.stand_up("2")),
        ("preset Party", call.set_preset("party")),
        ("stay on", call.set_rotation(True)),
        ("react gasp", call.react("gasp")),
        ("mute 2", call.mute("2", True)),
        ("seats five", call.set_seats(5)),
        ("game DICE", call.set_game("dice")),
        ("set hand 6", call.set_options({"hand": 6})),
        ("set hand = 6 spare_pairs=2", call.set_options({"hand": 6, "spare-pairs": 2})),
        ("clock 30", call.set_terms(TableTerms(turn_clock=30))),
        ("hints no", call.set_terms(TableTerms(hints=False))),
        ("phones off", call.welcome_phones(False)),
        ("say set hand=8", call.say("set hand=8")),
    ],
)
def test_the_leaders_commands_reach_the_client(typed, command):
    stage = lobby_stage()
    stage.type(typed)
    assert stage.client.method_calls == [command]


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("set hand=5", "nearest"),
        ("set hand", "set NAME=VALUE"),
        ("set characters=secret mix=random", "cannot go together"),
        ("remove 3", "Nobody sits"),
        ("seats", "seats N"),
        ("bot clever", "no bot level"),
        ("kick Zed", "Type who"),
        ("preset quick", "party or classic"),
        ("react three 4s", "laugh"),
    ],
)
def test_a_wrong_command_changes_nothing_and_says_why(typed, words):
    stage = lobby_stage()
    assert words in " ".join(stage.type(typed).split())
    assert stage.client.method_calls == []


def test_a_guest_cannot_change_the_table():
    stage = lobby_stage(leading=False)
    assert "not one of the choices" in stage.type("set hand=6")
    assert stage.client.method_calls == []


def test_changed_rules_are_shown_before_anyone_agrees_to_them():
    stage = lobby_stage(leading=False)
    assert "the-invite" in stage.read()
    stage.change("lobby", options=DEFAULTS | {"hand": 8}, terms=TableTerms(sealed=True), revision="second")
    news = stage.read()
    assert "House rules: hand=8, sealed" in news and "the-invite" not in news
    stage.type("1")
    stage.client.set_ready.assert_called_once_with(True, "second")
