"""The referee's secret: the true card of every pair, for several games."""

from reportlab.lib.units import mm
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas

from ui.paper import style
from ui.paper.deck import GAMES_A_SHEET, Deck, PrintedCard
from ui.paper.emblems import draw_emblem
from ui.paper.leaflet import draw_title
from ui.paper.sheets import Size
from ui.paper.style import MARGIN

_ROWS_A_PAGE = 30
_TALLEST_ROW = 10.5 * mm
_COLUMN_WIDTH = 8 * mm


def draw_referee_sheet(canvas: Canvas, page: Size, deck: Deck) -> None:
    rows = list(zip(deck.pairs, deck.true_faces, strict=True))
    left = page[0] - MARGIN - GAMES_A_SHEET * _COLUMN_WIDTH
    columns = [left + (game + 0.5) * _COLUMN_WIDTH for game in range(GAMES_A_SHEET)]
    for first in range(0, len(rows), _ROWS_A_PAGE):
        top = draw_title(canvas, page, "Referee’s sheet", "Secret. The letter is the card that is true")
        canvas.setFillColor(style.FELT)
        canvas.setFont(style.SANS_BOLD, 9)
        canvas.drawString(MARGIN + 2 * mm, top - 2 * mm, "Pair, and what its card A says")
        canvas.drawRightString(left, top - 2 * mm, "Game")
        for game, x in enumerate(columns, start=1):
            canvas.drawCentredString(x, top - 2 * mm, str(game))
        top -= 5 * mm
        on_page = rows[first : first + _ROWS_A_PAGE]
        height = min(_TALLEST_ROW, (top - MARGIN) / len(on_page))
        for row, ((card, _), faces) in enumerate(on_page):
            if row % 2 == 0:
                canvas.setFillColor(style.CREAM)
                canvas.rect(MARGIN, top - (row + 1) * height, page[0] - 2 * MARGIN, height, stroke=0, fill=1)
            _row(canvas, card, dict(zip(columns, faces, strict=True)), top - (row + 0.5) * height)
        canvas.setFillColor(style.FAINT)
        canvas.setFont(style.SANS, 8)
        again = f"p2pliar cards deck.pdf --pairs {len(rows)} --seed {deck.seed}" + " --deck …" * deck.own
        canvas.drawString(MARGIN, MARGIN - 6 * mm, f"To print this deck again: {again}")
        canvas.showPage()


def _row(canvas: Canvas, card: PrintedCard, faces: dict[float, str], middle: float) -> None:
    baseline = middle - 1.2 * mm
    draw_emblem(canvas, card.emblem, MARGIN + 11 * mm, middle, 2.7 * mm)
    canvas.setFillColor(style.INK)
    room = min(faces) - _COLUMN_WIDTH / 2 - MARGIN - 17 * mm
    canvas.setFont(style.SERIF, min(10.5, room / stringWidth(card.text, style.SERIF, 1)))
    canvas.drawString(MARGIN + 16 * mm, baseline, card.text)
    canvas.setFont(style.SANS_BOLD, 10)
    canvas.drawRightString(MARGIN + 6.5 * mm, baseline, str(card.number))
    for x, face in faces.items():
        canvas.drawCentredString(x, baseline, face)
