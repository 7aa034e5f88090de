from dataclasses import replace
from types import SimpleNamespace

from p2pliar.client.state import Alert
from tests.ui.window.gallery import busy_home, doubtful_home
from tests.ui.window.staging import Visitor, home_state


def test_two_clicks_start_a_match_against_bots():
    ((setup,),) = Visitor(home_state()).click("play/dice").click("setup/start").client.heard("play_bots")
    assert (setup.game, setup.seats) == ("dice", 4)


def test_options_that_cannot_go_together_say_why_and_do_not_deal():
    visitor = Visitor(home_state()).click("play/lair").click("setup/rules")
    visitor.click("option/mix/more").click("option/characters/less").click("setup/start")
    assert "mix=random" in visitor.words
    assert visitor.client.heard("play_bots") == []


def test_seats_follow_the_edition():
    visitor = Visitor(home_state()).click("play/lair").click("setup/rules").click("option/edition/more")
    for _ in range(6):
        visitor.click("setup/seats/more")
    visitor.click("option/edition/more").click("setup/start")
    assert visitor.client.heard("play_bots")[0][0].seats == 8


def test_a_private_table_is_opened_under_the_typed_name():
    visitor = Visitor(home_state()).click("host/poker").click("setup/private").click("setup/name")
    ((setup,),) = visitor.press(*"Dr. Who", "enter").client.heard("host")
    assert (setup.game, setup.table, setup.private) == ("poker", "Dr. Who", True)


def test_an_invite_pasted_anywhere_goes_to_the_field():
    visitor = Visitor(home_state())
    visitor.app.desk.clipboard = SimpleNamespace(get_clipboard_text=lambda: " den-pc:4800\n")
    assert visitor.press("paste", "enter").client.heard("join") == [("den-pc:4800",)]


def test_a_nearby_table_is_joined_or_watched():
    visitor = Visitor(home_state()).click("nearby/0/join").click("nearby/1/watch")
    assert visitor.client.heard("join") == [("invite-0",), ("invite-1", ("role", "spectator"))]


def test_past_matches_are_paged_replayed_and_exported():
    visitor = (
        Visitor(busy_home()).click("resume").click("past/0/replay").press("page-down").click("past/0/export")
    )
    assert visitor.client.commands == [
        ("resume", "record-3"),
        ("load_replay", "record-0"),
        ("export", "record-4"),
    ]


def test_a_result_that_rests_on_a_minority_is_not_called_verified_and_says_what_to_do():
    sound, doubtful = Visitor(home_state()), Visitor(doubtful_home())
    assert "Verified" in sound.words and "minority" not in sound.words
    assert "Verified" not in doubtful.words and "Rests on a minority" in doubtful.words
    assert "audit them together" in doubtful.control("past/0/verdict").tip


def test_a_new_name_is_saved_however_the_dialog_is_closed():
    visitor = Visitor(home_state()).click("name").press("select-all", *"Zoë", "escape")
    assert visitor.client.heard("change_settings") == [(("name", "Zoë"),)]


def test_a_notice_is_shown_once():
    visitor = Visitor(home_state(alerts=(Alert("error", (), "That invite is damaged.", 2, 1),)))
    assert "damaged" in visitor.words
    visitor.wait(60)
    visitor.show(replace(visitor.client.state, nearby=()))
    assert "damaged" not in visitor.words
