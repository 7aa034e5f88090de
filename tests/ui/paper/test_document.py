import re
from dataclasses import replace
from io import BytesIO

import pytest
from pypdf import PdfReader
from reportlab.pdfbase.pdfmetrics import stringWidth

from p2pliar.games.lair.texts.grammar import predicate_families
from ui.paper import style
from ui.paper.cards import PREDICATE_SIZE, TEXT_WIDTH, predicate_lines
from ui.paper.deck import PrintedCard, draw_deck
from ui.paper.document import PAPERS, deck_pdf

DECK = draw_deck(seed=5, pairs=7)


def pages_of(deck, paper="a4"):
    return PdfReader(BytesIO(deck_pdf(deck, paper))).pages


def origins(page):
    """Where each card's drawing was moved to."""
    moves = [operands for operands, operator in page.get_contents().operations if operator == b"cm"]
    return [(float(x), float(y)) for *turn, x, y in moves if turn == [1, 0, 0, 1] and (x, y) != (0, 0)]


def test_every_card_is_printed_once():
    pages = pages_of(DECK)
    text = " ".join(" ".join(page.extract_text() for page in (pages[2], pages[4])).split()).replace("’", "'")
    assert [text.count(card.text) for pair in DECK.pairs for card in pair] == [1] * 14


@pytest.mark.parametrize("paper", PAPERS)
def test_each_back_lies_behind_its_face_and_on_the_paper(paper):
    pages = pages_of(DECK, paper)
    width, height = map(float, pages[0].mediabox[2:])
    assert (width, height) == pytest.approx(PAPERS[paper])
    for front, cards in ((2, 9), (4, 5)):
        centres, corners = origins(pages[front]), origins(pages[front + 1])
        assert len(centres) == len(corners) == cards
        for centre, (x, y) in zip(centres, corners, strict=True):
            assert centre == pytest.approx(
                (width - x - style.CARD_WIDTH / 2, y + style.CARD_HEIGHT / 2), abs=0.01
            )
            assert 30 < x < width - style.CARD_WIDTH - 30 and 30 < y < height - style.CARD_HEIGHT - 30


def test_only_the_referees_own_leaf_depends_on_the_truths():
    opposite = replace(
        DECK, seed=6, true_faces=tuple(row.translate({65: 66, 66: 65}) for row in DECK.true_faces)
    )
    pages = zip(pages_of(DECK), pages_of(opposite), strict=True)
    same = [one.get_contents().get_data() == other.get_contents().get_data() for one, other in pages]
    assert same == [True] * 6 + [False]


def test_the_referees_sheet_lists_every_pairs_truths():
    deck = draw_deck(seed=1, pairs=60)
    text = "".join("".join(page.extract_text() for page in pages_of(deck)[-2:]).split())
    for (card, _), faces in zip(deck.pairs, deck.true_faces, strict=True):
        assert re.sub(r"\s", "", f"{card.text}{card.number}{faces}") in text
    assert 200 < "".join(deck.true_faces).count("A") < 280


def test_every_wording_fits_on_a_card():
    for predicate in (each for family in predicate_families() for each in family):
        for text in predicate.sentences("Owls", singular=False):
            lines = predicate_lines(PrintedCard(1, "A", "Owls", text, 0))
            assert len(lines) <= 3
            assert max(stringWidth(line, style.SERIF, PREDICATE_SIZE) for line in lines) <= TEXT_WIDTH
            assert text.encode("cp1252"), "the standard fonts hold no other characters"
