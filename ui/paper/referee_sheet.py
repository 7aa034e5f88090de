"""The referee's secret: the true card of every pair, for several games."""

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from languages import _, pgettext
from ui.paper import style
from ui.paper.deck import GAMES_A_SHEET, Deck, PrintedCard
from ui.paper.emblems import draw_emblem
from ui.paper.leaflet import draw_title
from ui.paper.setting import CENTRE, LEFT, RIGHT, Pen
from ui.paper.sheets import Size
from ui.paper.style import MARGIN

_ROWS_A_PAGE = 30
_TALLEST_ROW = 10.5 * mm
_LOWEST_ROW = 7 * mm
_COLUMN_WIDTH = 8 * mm


def draw_referee_sheet(canvas: Canvas, page: Size, deck: Deck) -> None:
    rows = list(zip(deck.pairs, deck.true_faces, strict=True))
    left = page[0] - MARGIN - GAMES_A_SHEET * _COLUMN_WIDTH
    columns = [left + (game + 0.5) * _COLUMN_WIDTH for game in range(GAMES_A_SHEET)]
    for first in range(0, len(rows), _ROWS_A_PAGE):
        top = draw_title(canvas, page, _("Referee’s sheet"), _("Secret. The letter is the card that is true"))
        pen = Pen(style.SANS_BOLD, 9, style.FELT)
        pen.write(canvas, MARGIN + 2 * mm, top - 2 * mm, _("Pair, and what its card A says"))
        pen.write(canvas, left, top - 2 * mm, pgettext("one of several that are played", "Game"), RIGHT)
        for game, x in enumerate(columns, start=1):
            pen.write(canvas, x, top - 2 * mm, str(game), CENTRE)
        top -= 5 * mm
        on_page = rows[first : first + _ROWS_A_PAGE]
        height = min(_TALLEST_ROW, (top - MARGIN) / len(on_page))
        for row, ((card, _partner), faces) in enumerate(on_page):
            if row % 2 == 0:
                canvas.setFillColor(style.CREAM)
                canvas.rect(MARGIN, top - (row + 1) * height, page[0] - 2 * MARGIN, height, stroke=0, fill=1)
            _row(canvas, card, dict(zip(columns, faces, strict=True)), top - (row + 0.5) * height)
        # Not translated: a command.
        again = f"p2pliar cards deck.pdf --pairs {len(rows)} --seed {deck.seed}" + " --deck …" * deck.own
        advice = _("To print this deck again: {command}").format(command=again)
        Pen(style.SANS, 8, style.FAINT).write(canvas, MARGIN, MARGIN - 6 * mm, advice)
        canvas.showPage()


def _row(canvas: Canvas, card: PrintedCard, faces: dict[float, str], middle: float) -> None:
    baseline = middle - 1.2 * mm
    draw_emblem(canvas, card.emblem, MARGIN + 11 * mm, middle, 2.7 * mm)
    room = min(faces) - _COLUMN_WIDTH / 2 - MARGIN - 17 * mm
    pen, lines = Pen(style.SERIF, 10.5).block(card.text, room, _LOWEST_ROW, 6)
    pen.write_block(canvas, MARGIN + 16 * mm, middle, lines, LEFT)
    canvas.setFillColor(style.INK)
    canvas.setFont(style.SANS_BOLD, 10)
    canvas.drawRightString(MARGIN + 6.5 * mm, baseline, str(card.number))
    for x, face in faces.items():
        canvas.drawCentredString(x, baseline, face)
