from dataclasses import replace

import pytest

from languages.loading import speak
from p2pliar.client.cards_state import CardsState
from p2pliar.client.state import Entrance, TableTerms
from tests.ui.window.gallery import TALK, friendly_lobby
from tests.ui.window.staging import Visitor, lobby_state
from tests.ui.window.tournaments import TOURNAMENT_STATES
from ui.present.table.decks import DeckPhrase
from ui.present.table.entrance import open_to
from ui.window.kit.elements import Text, walk
from ui.window.paint.typeset import set_text
from ui.window.screens.options import ladder


def test_the_leader_changes_seats_bots_options_and_terms():
    visitor = Visitor(lobby_state())
    keys = ("seat/5/bot", "seat/4/level/less", "seat/4/remove", "seats/more", "preset/party", "house-rules")
    for key in (*keys, "option/hand/more", "option/turn-clock/more", "dialog/close", "game/dice"):
        visitor.click(key)
    assert visitor.client.commands == [
        ("add_bot", "casual"),
        ("set_bot_level", 4, "casual"),
        ("remove_seat", 4),
        ("set_seats", 7),
        ("set_preset", "party"),
        ("set_options", {"hand": 6}),
        ("set_terms", TableTerms(turn_clock=15)),
        ("set_game", "dice"),
    ]


def test_a_guest_can_change_nothing():
    visitor, changing = Visitor(lobby_state(leading=False)), ("seat", "option", "game", "fill", "preset")
    stops = [*visitor.app.steering.reach.stops, *visitor.click("house-rules").app.steering.reach.stops]
    assert [stop.key for stop in stops if stop.key.startswith(changing)] == []


def test_a_guest_does_not_agree_to_rules_that_have_just_changed():
    visitor = Visitor(lobby_state(leading=False))
    visitor.show(lobby_state(leading=False, revision="second"))
    assert visitor.click("ready").client.heard("set_ready") == []
    assert visitor.click("ready").client.heard("set_ready") == [(True, "second")]


def test_freeing_a_seat_only_stands_the_guest_up():
    assert Visitor(lobby_state()).click("seat/1/remove").client.commands == [("remove_seat", 1)]


@pytest.mark.parametrize(("key", "command"), [("remove", "send_away"), ("ban", "ban")])
def test_removing_or_banning_a_guest_asks_first(key, command):
    visitor = Visitor(lobby_state()).click("people").click(f"person/1/{key}")
    assert visitor.client.commands == []
    assert visitor.click("confirm/yes").client.commands == [(command, "1")]


def test_a_muted_person_is_not_heard():
    state = friendly_lobby()
    visitor = Visitor(state).click("people").click("person/1/mute").press("escape")
    assert visitor.client.commands == [("mute", "1", True)]
    assert TALK[0] in visitor.words
    people = tuple(replace(person, muted=person.id == "1") for person in state.table.people)
    visitor.show(replace(state, table=replace(state.table, people=people)))
    assert TALK[0] not in visitor.words and TALK[1] in visitor.words


def test_a_long_range_is_stepped_in_round_numbers_and_keeps_the_present_value():
    steps = ladder(range(100, 10_001), 777)
    assert (steps[0], steps[-1]) == (100, 10_000)
    assert 777 in steps and 500 in steps and len(steps) < 30


@pytest.mark.parametrize("language", ["en", "de", "es"])
@pytest.mark.parametrize("extent", ["computer", "containers", "network"])
def test_who_can_come_is_said_in_full(language, extent):
    speak(language)
    addresses = ("198.51.100.200:24747", "192.0.2.14:24747")
    table = replace(friendly_lobby().table, port=24747, entrance=Entrance(extent, addresses))
    for state in (lobby_state(table=table), replace(TOURNAMENT_STATES["tournament-waiting"](), table=table)):
        texts = (each for each in walk(Visitor(state).app.elements) if isinstance(each, Text))
        assert not set_text(next(each for each in texts if each.text == open_to(table))).cut


def test_a_deck_that_is_accepted_ends_the_refusal_of_the_last():
    visitor = Visitor(lobby_state(cards=CardsState(needed=8))).click("cards")
    assert "no text on the clipboard" in visitor.click("deck/paste").words
    assert "no text on the clipboard" not in visitor.click("deck/de").words


def test_a_guest_is_asked_to_write_cards_for_a_party_deck():
    visitor = Visitor(lobby_state(cards=CardsState(needed=8, party=True), leading=False))
    assert DeckPhrase.WRITE.text in visitor.words
