"""Cards laid out nine to a sheet, with their backs behind them and marks to cut by."""

from collections.abc import Sequence

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from ui.paper import style
from ui.paper.cards import BLEED, draw_back, draw_backdrop, draw_face
from ui.paper.deck import PrintedCard
from ui.paper.style import CARD_HEIGHT, CARD_WIDTH

COLUMNS = ROWS = 3
CARDS_A_SHEET = COLUMNS * ROWS

Size = tuple[float, float]


def place(page: Size, index: int, back: bool) -> tuple[float, float]:
    """A card's lower left corner. Turning a sheet on its long edge swaps left and right."""
    row, column = divmod(index, COLUMNS)
    if back:
        column = COLUMNS - 1 - column
    return page[0] / 2 + (column - COLUMNS / 2) * CARD_WIDTH, page[1] / 2 + (ROWS / 2 - row - 1) * CARD_HEIGHT


def draw_sheets(canvas: Canvas, page: Size, cards: Sequence[PrintedCard]) -> None:
    canvas.beginForm("back")
    draw_back(canvas, 0, 0)
    canvas.endForm()
    for first in range(0, len(cards), CARDS_A_SHEET):
        on_sheet = cards[first : first + CARDS_A_SHEET]
        _cut_marks(canvas, page)
        for index, card in enumerate(on_sheet):
            draw_face(canvas, card, *place(page, index, back=False))
        canvas.showPage()
        corners = [place(page, index, back=True) for index in range(len(on_sheet))]
        for corner in corners:
            draw_backdrop(canvas, *corner)
        for corner in corners:
            canvas.saveState()
            canvas.translate(*corner)
            canvas.doForm("back")
            canvas.restoreState()
        canvas.showPage()


def _cut_marks(canvas: Canvas, page: Size) -> None:
    left, bottom = place(page, CARDS_A_SHEET - COLUMNS, back=False)
    right, top = page[0] - left, page[1] - bottom
    near, far = BLEED, BLEED + 5 * mm
    canvas.setStrokeColor(style.INK)
    canvas.setLineWidth(0.4)
    for x in (left + column * CARD_WIDTH for column in range(COLUMNS + 1)):
        canvas.lines([(x, bottom - near, x, bottom - far), (x, top + near, x, top + far)])
    for y in (bottom + row * CARD_HEIGHT for row in range(ROWS + 1)):
        canvas.lines([(left - near, y, left - far, y), (right + near, y, right + far, y)])
