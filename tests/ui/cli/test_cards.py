from argparse import ArgumentParser

import pytest

from p2pliar.errors import UserError
from ui.cli import cards


def run(*words):
    parser = ArgumentParser()
    cards.add_arguments(parser)
    return cards.run(parser.parse_args(["--pairs", "6", *map(str, words)]))


def test_a_deck_is_fresh_unless_its_seed_is_given(tmp_path):
    path = tmp_path / "deck.pdf"
    decks = []
    for flags in ([], [], ["--seed", 1], ["--seed", 1], ["--seed", 1, "--paper", "Letter"]):
        assert run(path, *flags) == 0
        decks.append(path.read_bytes())
    assert [decks.index(deck) for deck in decks] == [0, 1, 2, 2, 4]
    assert list(tmp_path.iterdir()) == [path]


def test_another_kind_of_file_is_not_overwritten(tmp_path):
    path = tmp_path / "notes.txt"
    path.write_text("precious")
    with pytest.raises(UserError, match="left alone"):
        run(path)
    assert path.read_text() == "precious"


def test_a_missing_folder_and_a_wrong_size_are_explained(tmp_path):
    with pytest.raises(UserError, match="cannot be written"):
        run(tmp_path / "missing" / "deck.pdf")
    with pytest.raises(UserError, match="6 to 60"):
        run(tmp_path / "deck.pdf", "--pairs", 61)
