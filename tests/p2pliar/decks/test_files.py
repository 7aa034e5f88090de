import os

import pytest

from p2pliar.errors import UserError
from p2pliar.games.deck_text import deck_bytes, parse_deck
from p2pliar.games.decks import OwnDeck, Pair
from p2pliar.storage.deck_files import decode_deck, open_deck, save_deck, shipped_languages

PAIRS = (
    Pair("Jörg can, at a pinch, yodel.", "Jörg cannot yodel; he hums."),
    Pair("Zoë naps at the café.", "Zoë never naps."),
    Pair('Ann says "moo".', "Ann is silent."),
)
CLEAN = (
    "Friends\nstatement,opposite\n"
    '"Jörg can, at a pinch, yodel.",Jörg cannot yodel; he hums.\n'
    "Zoë naps at the café.,Zoë never naps.\n"
    '"Ann says ""moo"".",Ann is silent.\n'
)
TABS = "".join(f"{pair.statement}\t{pair.opposite}\n" for pair in PAIRS)
QUOTED = "".join('"{}" ; "{}"\r\n'.format(p.statement.replace('"', '""'), p.opposite) for p in PAIRS)


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.encode(),
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace("\n", "\r").encode(),
        CLEAN.replace("\n", ",,\r\n,,,\r\n").encode(),
        CLEAN.replace("statement,opposite", " Statement , OPPOSITE").encode(),
        CLEAN.replace("ö", "o\u0308").replace("Zoë never", "Zoë\u00a0 never").encode(),
        ("sep=,\n" + CLEAN).encode(),
        TABS.encode("utf-16"),
        TABS.encode("utf-16-le"),
        b"\xfe\xff" + TABS.encode("utf-16-be"),
        QUOTED.encode(),
        f"```csv\n{CLEAN}# A remark\n```\n".encode(),
        ("opposite|statement\n" + "".join(f"{each.opposite}|{each.statement}\n" for each in PAIRS)).encode(),
        ("by\tstatement\topposite\n" + "".join(f"Bo\t{row}\n" for row in TABS.splitlines())).encode(),
    ],
)
def test_a_deck_as_it_is_really_saved_means_the_same_as_a_clean_one(data):
    opened = decode_deck(data, "Friends")
    assert (opened.deck, opened.guessed_card) == (OwnDeck("Friends", PAIRS), "")


def test_an_old_code_page_comes_with_a_card_to_check():
    opened = decode_deck(CLEAN.encode("cp1252"))
    assert (opened.deck.pairs, opened.guessed_card) == (PAIRS, "Zoë naps at the café.")


@pytest.mark.parametrize(("language", "code_page"), [("de", "cp1252"), ("es", "cp1252"), ("zh", "gb18030")])
def test_the_usual_code_page_of_each_language_is_guessed_right(language, code_page):
    deck = OwnDeck("Old", open_deck(language).deck.pairs[:30])
    assert decode_deck(deck_bytes(deck).decode("utf-8-sig").encode(code_page)).deck == deck


@pytest.mark.parametrize("card", ["🐈🐈🐈 §§§ ¡¿!!", "猫会飞。", "Ёж", "ÀÉÎõü ßßß"])
def test_odd_words_in_utf_8_are_never_taken_for_a_code_page(card):
    opened = decode_deck(f"{card},no {card}\n".encode())
    assert (opened.deck.pairs[0].statement, opened.guessed_card) == (card, "")


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("Alone", "Row 7 has only one cell"),
        ("Alone,", "Row 7 has only one cell"),
        ("Yes, he can,No", "Row 7 has more than two cells"),
        ("Same.,same", "Row 7 has two equal cells"),
        ("Zoë never naps.,Zoë naps at the café.", "Row 7 is a duplicate: it repeats a card of row 4"),
        ("x" * 81 + ",y", "Row 7 has a card that is too long"),
        ("猫" * 41 + ",y", "Row 7 has a card that is too long"),
        ('"Open,Shut\nA,B', "Row 7 has a quotation mark"),
        ("Caf\ufffd,Tea", "Row 7 has a letter that was lost"),
    ],
)
def test_a_bad_row_is_refused_by_its_number(row, cause):
    with pytest.raises(UserError, match=cause):
        parse_deck(f"{CLEAN}\n{row}\n")


def test_a_header_that_was_sorted_into_the_pairs_loses_none():
    assert len(parse_deck("a,b\nc,d\nstatement,opposite\ne,f\n").pairs) == 3


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"a,b\n" * 2**18 + b"\n", "over 1 MiB"), (b"PK\x03\x04 sheet", "not plain text"), (b"", "no pairs")],
    ids=["big", "workbook", "empty"],
)
def test_a_file_that_is_no_deck_is_refused_with_its_name(tmp_path, data, cause):
    (tmp_path / "deck.csv").write_bytes(data)
    with pytest.raises(UserError, match=f"deck.csv: .*{cause}"):
        open_deck(str(tmp_path / "deck.csv"))


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="this system has no named pipes")
def test_a_pipe_or_a_missing_file_is_refused_without_waiting(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    for name, cause in (("pipe", "not an ordinary file"), ("fr", "shipped deck: en, de, es or zh")):
        with pytest.raises(UserError, match=cause):
            open_deck(str(tmp_path / name))


def test_a_saved_deck_reads_back_holds_no_formula_and_replaces_nothing(tmp_path):
    deck = OwnDeck("=Party, 2", (*PAIRS, Pair("=1+1", "@home")))
    first, second = save_deck(deck, tmp_path), save_deck(deck, tmp_path)
    assert first != second and open_deck(str(second)).deck == deck
    assert '"=' not in first.read_text("utf-8") and '"@' not in first.read_text("utf-8")


@pytest.mark.parametrize("language", shipped_languages()[1:])
def test_a_shipped_deck_passes_the_same_checks(language):
    opened = open_deck(language.upper())
    assert len(opened.deck.pairs) >= 300 and not opened.guessed_card
