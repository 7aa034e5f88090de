"""A deck's clauses, a guest's check of the deck behind them, and the files that must pass that check."""

from dataclasses import replace

import pytest

from crypto.merkle import in_tree
from p2pliar.games.deck_text import deck_bytes, parse_deck
from p2pliar.games.decks import LARGEST_DECK, LONGEST_TITLE, OwnDeck, Pair
from p2pliar.log.local_table import local_charter
from p2pliar.protocol.charter import FULL_QUORUM, TOURNAMENT, Clause, check_chosen_cards
from p2pliar.protocol.decks import DECK, FRESH_CARDS, PARTY_DECK, DeckLabel
from p2pliar.protocol.wire import Malformed, encode
from tests.fuzz.decks import guest_takes

PAIRS = tuple(Pair(f"Ann has {n} kettles.", f"Ann lacks {n} kettles.") for n in range(6))
KETTLES = OwnDeck("Kettles", PAIRS)
LABEL = DeckLabel.of(KETTLES)


def labelled(**changes):
    return Clause(DECK, encode(replace(LABEL, **changes)))


@pytest.mark.parametrize(
    ("game", "options", "clause", "reason"),
    [
        ("lair", {}, Clause(DECK, b"nonsense"), "clause is wrong"),
        ("lair", {}, labelled(title="x" * (LONGEST_TITLE + 1)), "clause is wrong"),
        ("lair", {}, labelled(root=b"short"), "clause is wrong"),
        ("lair", {}, labelled(size=LARGEST_DECK + 1), "clause is wrong"),
        ("lair", {}, Clause(PARTY_DECK, b"x"), "clause is wrong"),
        ("lair", {}, Clause(FRESH_CARDS, b"x"), "clause is wrong"),
        ("lair", {}, Clause(FULL_QUORUM.name, b"x"), "clause is wrong"),
        ("lair", {}, Clause(TOURNAMENT, b"x"), "clause is wrong"),
        ("lair", {}, labelled(size=5), "too small"),
        ("lair", {"characters": "on"}, Clause(PARTY_DECK), "characters"),
        ("dice", {}, labelled(), "no deck"),
    ],
)
def test_a_charter_with_a_wrong_clause_is_refused(game, options, clause, reason):
    with pytest.raises(Malformed, match=reason):
        local_charter(game, range(3), options, version=2, clauses=[clause])


@pytest.mark.parametrize("clauses", [[labelled(), labelled(size=7)], [Clause(DECK, b"nonsense")]])
def test_a_lobbys_plan_with_two_decks_or_a_wrong_one_is_refused(clauses):
    check_chosen_cards([Clause(PARTY_DECK), labelled()])
    with pytest.raises(Malformed, match="clause is wrong"):
        check_chosen_cards(clauses)


def test_a_path_with_something_after_it_shows_no_pair():
    claim, path = (LABEL.root, LABEL.size, 0, PAIRS[0].leaf), KETTLES.tree.path(0)
    assert in_tree(*claim, path) and not in_tree(*claim, path + bytes(32))


@pytest.mark.parametrize(
    "bad",
    [Pair("", "Empty"), Pair("猫" * 41, "Wide"), Pair("Same", "same"), Pair("\x1b[2J", "y"), PAIRS[0]],
    ids=["empty", "too wide", "same", "untidy", "repeated"],
)
def test_a_guest_refuses_a_deck_with_a_pair_that_no_file_could_hold(bad):
    assert guest_takes(KETTLES) and not guest_takes(OwnDeck("Bad", (*PAIRS, bad)))


def test_a_guest_refuses_an_overlong_card_before_the_slow_work_of_tidying_it(monkeypatch):
    monkeypatch.delattr(Pair, "tidied")
    assert not guest_takes(OwnDeck("Long", (Pair("x" * 81, "y"),)))


@pytest.mark.parametrize("sent", [PAIRS[::-1], PAIRS[:-1]], ids=["another order", "a short page"])
def test_a_guest_refuses_other_pairs_than_the_label_promises(sent):
    assert not guest_takes(OwnDeck("Kettles", sent), LABEL)


@pytest.mark.parametrize("card", ["q\u0344\u0344", "5 \u212a\u200d"], ids=["accents that split", "a joiner"])
def test_a_guest_takes_a_file_whose_card_needs_tidying_twice(card):
    assert guest_takes(parse_deck(f"{card},Not so\n"))


@pytest.mark.parametrize("title", ["sep=", "SEP=;"])
def test_a_saved_decks_title_is_not_taken_for_a_choice_of_separator(title):
    deck = OwnDeck(title, PAIRS)
    assert parse_deck(deck_bytes(deck).decode()) == deck


@pytest.mark.parametrize("first", ['"sep="', "sep=\r"])
def test_neither_a_quotation_mark_nor_a_line_end_can_be_the_separator(first):
    assert parse_deck(f"{first}\nYes,No\n").pairs == (Pair("Yes", "No"),)
