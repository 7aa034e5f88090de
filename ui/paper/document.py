"""The whole PDF. Every part takes whole leaves, so nothing secret lands on the back of anything else."""

from io import BytesIO

from reportlab.lib.pagesizes import A4, LETTER
from reportlab.pdfgen.canvas import Canvas

from languages import _
from p2pliar.games.lair import SPEC
from ui.paper.deck import Deck
from ui.paper.leaflet import draw_leaflet
from ui.paper.referee_sheet import draw_referee_sheet
from ui.paper.sheets import draw_sheets

PAPERS = {"a4": A4, "letter": LETTER}

_MOST_PLAYERS = 8


def deck_pdf(deck: Deck, paper: str) -> bytes:
    page = PAPERS[paper]
    file = BytesIO()
    canvas = Canvas(file, pagesize=page, invariant=True)
    canvas.setTitle(_(SPEC.title))
    canvas.setAuthor("p2pliar")
    canvas.setSubject(_("A deck to print and cut out"))
    canvas.setViewerPreference("PrintScaling", "None")  # Not translated: a value.
    canvas.setViewerPreference("Duplex", "DuplexFlipLongEdge")  # Not translated: a key.
    draw_leaflet(canvas, page, min(_MOST_PLAYERS, len(deck.pairs) // 2))
    draw_sheets(canvas, page, [card for pair in deck.pairs for card in pair])
    draw_referee_sheet(canvas, page, deck)
    canvas.save()
    return file.getvalue()
