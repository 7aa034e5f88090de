"""The deck dialog of the window, the terminal's commands and the flag."""

from dataclasses import replace
from types import SimpleNamespace

import pytest

from p2pliar.client.cards_state import CardsState
from p2pliar.games.decks import LONGEST_CARD, OwnDeck, Pair
from p2pliar.storage.deck_files import open_deck
from tests.ui.terminal.test_lobby import lobby_stage
from tests.ui.window.layout import faults_at_both_sizes
from tests.ui.window.staging import Visitor, home_state, lobby_state
from ui.cli.main import main
from ui.terminal.keyboard import Typed

PAIR = Pair("Zoë naps at the café.", "Zoë never naps.")
PARTY = CardsState("Friends", 24, 8, party=True, written=3)
FULL = replace(
    PARTY, title="W" * 64, mine=tuple(Pair(f"{n}" + "W" * (LONGEST_CARD - 1), "猫" * 40) for n in range(5))
)


@pytest.fixture(autouse=True)
def downloads(tmp_path, monkeypatch):
    monkeypatch.setattr("platformdirs.user_downloads_path", lambda: tmp_path)


def dialog(cards=PARTY, leading=True):
    return Visitor(lobby_state(cards=cards, leading=leading)).click("cards")


@pytest.mark.parametrize("leading", [True, False])
def test_the_fullest_dialog_is_laid_out_soundly(leading):
    assert faults_at_both_sizes(dialog(replace(FULL, trouble="misfit"), leading)) == []


def test_the_leader_opens_a_file_pastes_rows_or_picks_a_language(tmp_path):
    (path := tmp_path / "old.csv").write_bytes("Zoë naps at the café.;Zoë never naps.".encode("cp1252"))
    visitor = dialog().click("deck/path").press(*f'"{path}"', "enter")
    assert "One card reads “Zoë naps at the café.”" in visitor.words
    visitor.app.desk.clipboard = SimpleNamespace(get_clipboard_text=lambda: "a\tb\r\nc\td\r\n")
    visitor.click("deck/paste").click("deck/de").click("deck/en")
    pasted = OwnDeck("", (Pair("a", "b"), Pair("c", "d")))
    decks = [OwnDeck("old", (PAIR,)), pasted, open_deck("de").deck, None]
    assert visitor.client.heard("set_deck") == [(deck,) for deck in decks]


def test_the_leader_browses_to_a_deck_and_comes_back_to_the_cards(tmp_path):
    (folder := tmp_path / "jokes").mkdir()
    (folder / "Flat.TXT").write_text("a;b")
    (folder / "holiday.jpg").touch()
    visitor = dialog().click("deck/open").click("files/0")
    assert "Flat.TXT" in visitor.words and "holiday" not in visitor.words
    assert visitor.control("files/all") is None and faults_at_both_sizes(visitor) == []
    assert visitor.click("files/0").client.heard("set_deck") == [(OwnDeck("Flat", (Pair("a", "b"),)),)]
    assert visitor.click("deck/open").press("escape").control("deck/done")


def test_a_browsed_file_that_is_no_deck_is_refused_by_its_row(tmp_path):
    (tmp_path / "shopping.txt").write_text("a;b\nmilk")
    visitor = dialog().click("deck/open").click("files/0")
    assert "Row 2" in visitor.words and not visitor.client.heard("set_deck")


@pytest.mark.parametrize("typed", ["'90s hits.csv", '"\'90s hits.csv"', "URL"])
def test_a_decks_path_is_understood_as_file_managers_copy_it(typed, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (path := tmp_path / "'90s hits.csv").write_text("a;b")
    assert open_deck(typed.replace("URL", path.as_uri())).deck.pairs == (Pair("a", "b"),)


def test_a_shipped_deck_can_be_chosen_before_the_first_match():
    visitor = Visitor(home_state()).click("play/lair").click("setup/deck/more").click("setup/start")
    ((setup,),) = visitor.client.heard("play_bots")
    assert setup.deck == open_deck("de").deck


def test_a_refused_pair_stays_in_the_fields():
    visitor = dialog(leading=False).press(*"Yes", "enter", *"yes", "enter")
    assert "Both cards say the same" in visitor.words and not visitor.client.heard("write_pair")
    assert visitor.press(*"?", "enter").client.heard("write_pair") == [(Pair("Yes", "yes?"),)]


def test_a_saved_party_deck_is_on_offer_next_week(tmp_path):
    dialog(replace(PARTY, party_pairs=(PAIR,))).click("deck/save")
    visitor = dialog().click(f"deck/{tmp_path / 'Party-deck.csv'}")
    assert visitor.client.heard("set_deck") == [(OwnDeck("Party deck", (PAIR,)),)]


def test_rows_pasted_into_the_terminal_are_never_taken_for_commands():
    stage = lobby_stage()
    stage.change("lobby", cards=PARTY)
    stage.type("paste")
    stage.type("quit smoking;keep smoking")
    stage.screen.take(Typed("leave;stay say a;say b", 0, "leave;stay\nsay a;say b"))
    stage.type(".")
    ((name, (deck,), _),) = stage.client.mock_calls
    assert (name, [pair.statement for pair in deck.pairs]) == ("set_deck", ["quit smoking", "leave", "say a"])


def test_a_pair_is_written_in_the_terminal():
    stage = lobby_stage(leading=False)
    stage.change("lobby", cards=PARTY)
    assert "one slash" in stage.type("write Only one")
    stage.type("write Bo likes AC/DC. / Bo hates AC/DC.")
    stage.client.write_pair.assert_called_once_with(Pair("Bo likes AC/DC.", "Bo hates AC/DC."))


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("simulate lair --seats 4", "too few pairs: 7, and 4 seats need 8"),
        ("simulate lair --seats 3 --option characters=on", "cannot go with characters"),
        ("simulate dice", "Only Liar’s Lair"),
    ],
)
def test_the_flag_refuses_a_deck_that_cannot_be_dealt(tmp_path, capsys, words, cause):
    (path := tmp_path / "deck.txt").write_text("".join(f"{n} is so\t{n} is not\n" for n in range(7)))
    assert main([*words.split(), "--deck", str(path)]) == 2
    assert cause in capsys.readouterr().err
