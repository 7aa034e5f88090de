from dataclasses import replace
from itertools import product

import pytest

from p2pliar.games.lair.cards import partner_of
from p2pliar.games.lair.notes import CardPlace
from p2pliar.games.lair.texts import MOST_PAIRS, longest_pair
from p2pliar.games.lair.texts.grammar import predicate_families
from p2pliar.games.lair.texts.names import BEGINNINGS, ENDINGS, TITLES, longest_name
from p2pliar.storage.deck_files import open_deck
from tests.ui.window.layout import faults
from tests.ui.window.scenes.pressing import every_state, live_controls, pressed, words_on
from tests.ui.window.scenes.sittings import first, one_of_each_kind, sittings
from ui.present.lair import WORDING
from ui.window.kit.actions import EditNote
from ui.window.kit.elements import Control, Shape, Text, walk
from ui.window.kit.geometry import Rect
from ui.window.kit.theme import LIE_DEEP, TRUTH_DEEP
from ui.window.kit.widgets import nameplate
from ui.window.paint.typeset import set_text
from ui.window.scenes import SCENES
from ui.window.scenes.lair.cards import face
from ui.window.scenes.lair.emblems import draw_emblem
from ui.window.scenes.lair.seats import NEAR_PLATE, on_a_plate
from ui.window.scenes.lair.table import places_for


def words_of(sitting, key):
    (control,) = (
        each for each in walk(SCENES["lair"].draw(sitting)) if isinstance(each, Control) and each.key == key
    )
    return [each.text for each in walk(control.children) if isinstance(each, Text)]


def test_emblems_differ_in_shape_and_not_only_in_colour():
    shapes = {tuple(part.fills for part in draw_emblem(Rect(0, 0, 9, 9), each)) for each in range(MOST_PAIRS)}
    assert len(shapes) == MOST_PAIRS


@pytest.mark.parametrize("hints", [True, False])
def test_dealt_cards_are_marked_true_or_lie(hints):
    sitting = first("lair", 4, {}, lambda each: each.moves, hints=hints)
    for held in sitting.view.hand:
        marks = {"True", "Lie"} & set(words_of(sitting, f"hand:{held.card}"))
        assert marks == {"True" if held.truth else "Lie"}


def test_without_hints_nothing_drawn_depends_on_what_the_notebook_knows():
    def forgetful(sitting):
        book = sitting.view.notebook
        blank = {"truth": None, "source": None, "place": CardPlace.UNKNOWN, "seat": None, "maybe_with": ()}
        book = replace(
            book, cards=tuple(replace(note, **blank) for note in book.cards), history=(), outlooks=()
        )
        return replace(sitting, view=replace(sitting.view, notebook=book))

    draw, helped = SCENES["lair"].draw, 0
    for sitting in one_of_each_kind(sittings("lair", 4, {"spoils": "table"}, 2, hints=False, level="random")):
        for state, _ in every_state("lair", sitting):
            assert draw(state) == draw(forgetful(state))
        hinted = replace(sitting, hints=True)
        helped += draw(hinted) != draw(forgetful(hinted))
    assert helped


@pytest.mark.parametrize("truth", [True, False, None])
def test_laying_against_a_partner_asks_first_unless_the_card_is_known_to_be_true(truth):
    def meeting(sitting):
        lying = {partner_of(laid.card) for laid in sitting.view.table}
        playing = sitting.moves and sitting.moves[0].kind == "play"
        return [
            held.card for held in sitting.view.hand if playing and held.card in lying and held.truth is truth
        ]

    sitting = first("lair", 3, {}, meeting, hints=False, level="random")
    card = meeting(sitting)[0]
    (control,) = (each for each in live_controls("lair", sitting) if each.key == f"hand:{card}")
    assert bool(WORDING.warning(control.action.move, sitting.view, False)) == (truth is not True)
    assert any("Contradicts" in text for text in words_of(sitting, control.key))


def test_pointing_at_a_card_names_its_partner():
    def partnered(sitting):
        lying = {partner_of(laid.card) for laid in sitting.view.table if not sitting.view.clash}
        return [held.card for held in sitting.view.hand if held.card in lying]

    sitting = first("lair", 3, {}, partnered)
    card = partnered(sitting)[0]
    partner = f"table:{partner_of(card)}"
    assert "Partner" not in words_of(sitting, partner)
    assert "Partner" in words_of(replace(sitting, pointed=f"hand:{card}"), partner)


@pytest.mark.parametrize("hints", [True, False])
def test_a_note_can_be_written_on_any_card_of_the_match(hints):
    sitting = first("lair", 3, {"spare-pairs": 20}, lambda each: each.moves, hints=hints)
    actions = [control.action for _, controls in every_state("lair", sitting) for control in controls]
    noted = {action.card for action in actions if isinstance(action, EditNote)}
    assert noted == {note.card for note in sitting.view.notebook.cards}


def test_a_replay_shows_the_hand_of_whichever_seat_is_pressed():
    sitting = first("lair", 5, {}, lambda each: each.event.kind == "round", role="replay")
    for seat, state in enumerate(sitting.view.seats):
        shown = words_on("lair", pressed("lair", sitting, f"seat-{seat}"))
        assert all(sitting.view.text(held.card) in shown for held in state.hand)


def test_a_contradiction_shows_both_cards_and_who_is_out():
    sitting = first("lair", 3, {}, lambda each: each.view.clash and each.view.clash.liar == 0, level="random")
    view, shown = sitting.view, words_on("lair", sitting)
    assert {view.text(view.clash.truth), view.text(view.clash.lie), "laid the lie\nand are out"} <= set(shown)


def test_every_predicate_fits_the_narrowest_card_with_its_words_whole():
    for predicate in (predicate for family in predicate_families() for predicate in family):
        for text in predicate.sentences(longest_name(), singular=True):
            setting = set_text(face(Rect(0, 0, 104, 182), text, 0, foot=22)[-1])
            assert " ".join(setting.lines) == text


@pytest.mark.parametrize("language", ["de", "es"])
def test_a_word_too_long_for_the_narrowest_card_gets_a_hyphen(language):
    for pair in open_deck(language).deck.pairs:
        for text in (pair.statement, pair.opposite):
            assert faults(face(Rect(0, 0, 104, 182), text, 0, foot=22)[-1:]) == []


@pytest.mark.parametrize("count", range(2, 11))
def test_the_longest_text_on_the_table_is_twelve_pixels_or_more_in_the_smallest_window(count):
    for place in places_for(count):
        assert set_text(face(place, longest_pair().b, 0, foot=22)[-1]).size * 1024 / 1280 >= 12


def test_a_challenger_is_told_which_card_is_sure_to_sink_the_claim():
    def sinkers(sitting):
        view = sitting.view
        if not (sitting.moves and view.trial):
            return set()
        shown = {held.card for held in view.seats[view.trial.seat].hand}
        return {held.card for held in view.hand if held.truth and partner_of(held.card) in shown}

    sitting = first("lair", 4, {}, sinkers, level="random", hints=False)
    hand = [held.card for held in sitting.view.hand]
    told = {card for card in hand if any("Sinks it" in text for text in words_of(sitting, f"hand:{card}"))}
    assert told == sinkers(sitting)


def test_the_truth_mark_keeps_clear_of_the_emblem_on_the_narrowest_cards():
    how = {"role": "replay", "level": "random"}
    sitting = first("lair", 3, {"hand": 8}, lambda each: each.event.kind == "show-hand", **how)
    cards = [each for each in walk(SCENES["lair"].draw(sitting)) if isinstance(each, Control)]
    cards = [each for each in cards if each.key.startswith("shown:")]
    assert len(cards) == 8
    for card in cards:
        emblem = next(each for each in card.children if isinstance(each, Shape))
        (mark,) = (each for each in card.children if getattr(each, "fill", None) in (TRUTH_DEEP, LIE_DEEP))
        assert mark.rect.x > emblem.rect.right


def test_every_character_fits_a_nameplate():
    for title, beginning, ending in product(TITLES, BEGINNINGS, ENDINGS):
        plate = nameplate(NEAR_PLATE, 0, "Ada", on_a_plate(f"{title} {beginning}{ending}"))
        assert not set_text(plate[-1]).cut
