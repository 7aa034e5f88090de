import csv
from importlib.resources import files
from io import BytesIO

import pytest
from pypdf import PdfReader
from reportlab.pdfgen.canvas import Canvas

from p2pliar.errors import UserError
from p2pliar.games.decks import OwnDeck, Pair
from ui.paper import leaflet, style, type_case
from ui.paper.cards import TEXT_WIDTH, own_lines
from ui.paper.deck import draw_deck
from ui.paper.document import PAPERS, deck_pdf
from ui.paper.setting import LEADING
from ui.window.kit.theme import Face
from ui.window.paint import fonts, typeset


def first_sheet(*statements):
    pairs = tuple(Pair(f"{each} {n}", f"{n} {each}") for n in range(6) for each in statements)
    return PdfReader(BytesIO(deck_pdf(draw_deck(1, 6, OwnDeck("", pairs)), "a4"))).pages[2]


def needs(letters):
    if not fonts.font_for(letters, Face.REGULAR):
        pytest.skip(f"no font here has {letters}")


@pytest.mark.parametrize("code", ["de", "es", "zh"])
def test_every_shipped_card_fits_in_large_type(code):
    text = files("p2pliar.games.lair.texts").joinpath(f"decks/{code}.csv").read_text("utf-8")
    for row in list(csv.reader(text.splitlines()))[2:]:
        pen, lines = own_lines(max(row, key=len))
        assert pen.size >= 12, row
        assert max(map(pen.length, lines)) <= TEXT_WIDTH


def test_the_widest_card_is_broken_to_fit():
    pen, lines = own_lines("W" * 80)
    assert "".join(lines) == "W" * 80
    assert (
        max(map(pen.length, lines)) <= TEXT_WIDTH
        and len(lines) * pen.size * LEADING < style.CARD_HEIGHT / 2.5
    )


@pytest.mark.parametrize("statement", ["Żółw", "Ёжик", "<b>Ann</b>"])
def test_a_players_words_stay_text(statement):
    assert statement in first_sheet(statement).extract_text()


def test_chinese_is_printed_from_an_embedded_font_or_as_a_picture():
    needs("熊猫")
    sheet = first_sheet("熊猫")
    assert "熊猫" in sheet.extract_text() or len(sheet.images) > 1


def test_letters_that_join_are_printed_as_pictures():
    needs("سلام")
    assert len(first_sheet("سلام").images) > 1


def test_a_letter_that_no_font_has_is_refused_by_name(monkeypatch):
    caches = (fonts.font_for, typeset.pieces, typeset._ems, type_case._runs)
    monkeypatch.setattr(fonts, "system_fonts", tuple)
    try:
        with pytest.raises(UserError, match=r"U\+9F98.*fonts-noto-cjk"):
            first_sheet("龘")
    finally:
        for cache in caches:
            cache.cache_clear()


@pytest.mark.parametrize("paper", PAPERS)
def test_the_leaflet_fits(paper):
    page, canvas = PAPERS[paper], Canvas(BytesIO())
    for sections in leaflet.RULES, leaflet.DUTIES:
        bottom = leaflet._sections(canvas, page, leaflet.draw_title(canvas, page, "", ""), sections)
        assert bottom >= style.MARGIN + leaflet._PICTURE_HEIGHT
