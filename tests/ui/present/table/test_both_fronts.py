"""Witnesses, votes and warnings: the window and the terminal say the same, and send the same commands."""

from dataclasses import replace
from unittest.mock import call

import pytest

from p2pliar.client.state import TableTerms
from tests.ui.terminal.stage import Stage
from tests.ui.window import mishaps
from tests.ui.window.staging import Visitor, home_state, lobby_state, onlooker_lobby, result_state
from ui.present.corroboration import minority_warning
from ui.present.table.confirmations import leaving_with_a_vote, putting_away, renewing_key
from ui.terminal.home import HomeScreen
from ui.terminal.lobby import LobbyScreen
from ui.terminal.match import MatchScreen

SCREENS = {"home": HomeScreen, "lobby": LobbyScreen, "match": MatchScreen}


def fronts(state):
    terminal = Stage(SCREENS[state.screen], state)
    for alert in state.alerts:
        terminal.screen.tell(alert)
    terminal.screen.catch_up()
    return Visitor(state), terminal


def who_says(sentence, window, printed):
    return [sentence in " ".join(text.split()) for text in (window.words, printed)]


def with_older_player(state):
    people = tuple(replace(each, older=each.name == "Bruno") for each in state.table.people)
    return replace(state, table=replace(state.table, people=people))


@pytest.mark.parametrize(
    ("state", "sentence", "said"),
    [
        (onlooker_lobby(), "Be a witness? Without one", True),
        (onlooker_lobby("dice", 3), "Without one", False),
        (onlooker_lobby(witness=True), "Without one", False),
        (with_older_player(onlooker_lobby()), "Without one", False),
        (onlooker_lobby("dice", 3, terms=TableTerms(witnesses=1)), "This table waits for a witness", True),
        (onlooker_lobby(witness=True), "Ada is a witness.", True),
        (lobby_state(), "version", False),
        (with_older_player(onlooker_lobby()), "version", False),
        (with_older_player(lobby_state()), "Bruno has an older p2pliar", True),
        (result_state(corroborated=False), minority_warning(), True),
        (result_state(corroborated=True), "minority", False),
        (result_state(corroborated=None), "minority", False),
        (result_state(corroborated=False, winners=(), why="abandoned: no escrow"), "minority", False),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_it_is_said_only_when_it_matters(state, sentence, said):
    window, terminal = fronts(state)
    assert who_says(sentence, window, terminal.read()) == [said, said]


@pytest.mark.parametrize(
    ("state", "role", "typed"),
    [
        (onlooker_lobby(), "witness", "1"),
        (lobby_state(), "witness", "witness"),
        (onlooker_lobby(), "player", "sit"),
        (onlooker_lobby(witness=True), "spectator", "watch"),
    ],
)
def test_anyone_in_the_lobby_can_take_up_another_role(state, role, typed):
    window, terminal = fronts(state)
    terminal.type(typed)
    assert window.click(f"role/{role}").client.commands == [("set_role", role)]
    assert terminal.client.method_calls == [call.set_role(role)]


@pytest.mark.parametrize(
    ("key", "typed", "terms"),
    [
        ("option/witnesses/more", "witnesses 1", TableTerms(witnesses=1)),
        ("option/full-quorum/switch", "quorum on", TableTerms(full_quorum=True)),
    ],
)
def test_the_leader_asks_for_witnesses_and_a_full_quorum_unless_alone(key, typed, terms):
    state = lobby_state()
    window, terminal = fronts(state)
    terminal.type(typed)
    assert window.click("house-rules").click(key).client.commands == [("set_terms", terms)]
    assert terminal.client.method_calls == [call.set_terms(terms)]
    window, terminal = fronts(replace(state, table=replace(state.table, invite="")))
    terminal.type(typed)
    assert not (window.click("house-rules").control(key) or terminal.client.method_calls)


def test_someone_with_a_vote_hears_what_leaving_costs_before_they_go():
    window, terminal = fronts(mishaps.out_with_a_vote())
    window.press("escape").click("menu/leave")
    assert all(who_says(leaving_with_a_vote().reason, window, terminal.type("leave")))
    assert not (window.client.heard("leave") or terminal.client.leave.called)
    terminal.type("y")
    assert window.click("confirm/yes").client.heard("leave") and terminal.client.leave.called


def test_closing_asks_once_and_only_someone_with_a_vote():
    window, terminal = fronts(mishaps.out_with_a_vote())
    window.app.close()
    window.wait(0)
    assert all(who_says(leaving_with_a_vote().reason, window, terminal.type("quit")))
    assert not window.app.finished
    for app in (window.app, Visitor(result_state()).app):
        app.close()
        app.refresh(window.now)
        assert app.finished


def test_a_key_that_is_in_use_is_replaced_on_request():
    window, terminal = fronts(mishaps.key_in_use())
    assert all(who_says(renewing_key().reason, window, terminal.read()))
    terminal.type("y")
    assert window.click("confirm/yes").client.heard("renew_key") and terminal.client.renew_key.called


def test_a_match_at_which_nobody_was_can_be_put_away():
    window, terminal = fronts(mishaps.unreached_state())
    assert all(who_says(putting_away().reason, window.click("result/give-up"), terminal.type("2")))
    terminal.type("y")
    assert window.click("confirm/yes").client.heard("give_up") == [("record",)]
    terminal.client.give_up.assert_called_once_with("record")


def test_an_unfinished_match_can_be_put_away_from_home():
    state = home_state(tables=0)
    window, terminal = fronts(replace(state, resumable=state.past[3]))
    terminal.type("8")
    terminal.type("y")
    assert window.click("give-up").click("confirm/yes").client.heard("give_up") == [("record-3",)]
    terminal.client.give_up.assert_called_once_with("record-3")


def test_nobody_moves_before_reading_that_they_may_be_taken_for_a_cheat():
    state = mishaps.going_on_without()
    window, terminal = fronts(state)
    window.wait(600)
    terminal.read()
    terminal.screen.play(state.match.question.prompt.moves[-1])
    assert all(who_says("you may be taken for a cheat", window, terminal.read()))
    assert window.app.steering.reach.modal and not terminal.client.answer.called
    terminal.type("y")
    assert terminal.client.answer.called and not window.click("confirm/yes").app.steering.reach.modal
    assert Visitor(state).click("confirm/no").client.heard("leave")
