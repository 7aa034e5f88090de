"""The face and the back of one card, each drawn from its lower left corner."""

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from languages import _
from p2pliar.games.lair import SPEC
from ui.paper import style
from ui.paper.deck import PrintedCard
from ui.paper.emblems import colour_of, draw_emblem
from ui.paper.setting import CENTRE, Pen
from ui.paper.style import CARD_HEIGHT, CARD_WIDTH

BLEED = 2 * mm
TEXT_WIDTH = CARD_WIDTH - 14 * mm

_INSET = 3.5 * mm
_SUBJECT_SIZE = 21
PREDICATE_SIZE = 16
_SMALLEST_SIZE = 9
_OWN_HEIGHT = 32 * mm
_LATTICE = 6 * mm


def predicate_lines(card: PrintedCard) -> list[str]:
    """The words after the subject, in lines of even length."""
    predicate = card.text.removeprefix(card.subject).strip().replace("'", "’")
    return Pen(style.SERIF, PREDICATE_SIZE).even_lines(predicate, TEXT_WIDTH)


def draw_face(canvas: Canvas, card: PrintedCard, x: float, y: float) -> None:
    colour = colour_of(card.emblem)
    canvas.saveState()
    canvas.translate(x + CARD_WIDTH / 2, y + CARD_HEIGHT / 2)
    canvas.setStrokeColor(colour)
    canvas.setFillColor(style.CREAM)
    canvas.setLineWidth(1.3)
    _frame(canvas, _INSET, fill=True)
    canvas.setLineWidth(0.35)
    _frame(canvas, _INSET + 1.2 * mm)
    canvas.circle(0, 17 * mm, 10.8 * mm)
    draw_emblem(canvas, card.emblem, 0, 17 * mm, 9.5 * mm)

    canvas.setFillColor(colour)
    canvas.setFont(style.SANS_BOLD, 11)
    for _side in range(2):
        canvas.drawString(7 * mm - CARD_WIDTH / 2, CARD_HEIGHT / 2 - 10.2 * mm, f"{card.number}{card.face}")
        canvas.rotate(180)
    if card.subject:
        _draw_sentence(canvas, card)
    else:
        pen, lines = own_lines(card.text)
        pen.write_block(canvas, 0, -13 * mm, lines, CENTRE)
    canvas.restoreState()


def own_lines(text: str) -> tuple[Pen, list[str]]:
    """Somebody's own words, in the largest type in which they fit below the emblem."""
    return Pen(style.SERIF, PREDICATE_SIZE).block(text, TEXT_WIDTH, _OWN_HEIGHT, _SMALLEST_SIZE)


def _draw_sentence(canvas: Canvas, card: PrintedCard) -> None:
    pen = Pen(style.SERIF_BOLD, _SUBJECT_SIZE, colour_of(card.emblem)).within(TEXT_WIDTH, card.subject)
    pen.write(canvas, 0, -5 * mm, card.subject, CENTRE)
    for row, line in enumerate(predicate_lines(card)):
        Pen(style.SERIF, PREDICATE_SIZE).write(canvas, 0, -(13 + 6.6 * row) * mm, line, CENTRE)


def draw_backdrop(canvas: Canvas, x: float, y: float) -> None:
    """Runs past the card's edge, so that a printer that is a little out leaves no white strip."""
    canvas.setFillColor(style.FELT)
    canvas.rect(x - BLEED, y - BLEED, CARD_WIDTH + 2 * BLEED, CARD_HEIGHT + 2 * BLEED, stroke=0, fill=1)


def draw_back(canvas: Canvas, x: float, y: float) -> None:
    """The same either way up, so that turning a card round marks nothing."""
    canvas.saveState()
    canvas.translate(x + CARD_WIDTH / 2, y + CARD_HEIGHT / 2)
    _lattice(canvas)
    canvas.setStrokeColor(style.GOLD)
    canvas.setLineWidth(1)
    _frame(canvas, 5 * mm)
    canvas.setFillColor(style.FELT)
    canvas.circle(0, 0, 20.5 * mm, fill=1)
    canvas.setLineWidth(0.4)
    canvas.circle(0, 0, 19.3 * mm)
    _eye(canvas)
    title = _(SPEC.title).upper()
    for _side in range(2):
        Pen(style.SERIF_BOLD, 10.5, style.GOLD).within(27 * mm, title).write(
            canvas, 0, 8.8 * mm, title, CENTRE
        )
        canvas.rotate(180)
    canvas.restoreState()


def _frame(canvas: Canvas, inset: float, fill: bool = False) -> None:
    width, height = CARD_WIDTH - 2 * inset, CARD_HEIGHT - 2 * inset
    canvas.roundRect(-width / 2, -height / 2, width, height, 7 * mm - inset, fill=int(fill))


def _lattice(canvas: Canvas) -> None:
    canvas.saveState()
    width, height = CARD_WIDTH - 10 * mm, CARD_HEIGHT - 10 * mm
    window = canvas.beginPath()
    window.roundRect(-width / 2, -height / 2, width, height, 2 * mm)
    canvas.clipPath(window, stroke=0)
    canvas.setStrokeColor(style.FELT_LINE)
    canvas.setLineWidth(0.8)
    for step in range(-9, 10):
        for lean in (-width / 1.5, width / 1.5):
            canvas.line(step * _LATTICE - lean, -width, step * _LATTICE + lean, width)
    canvas.restoreState()


def _eye(canvas: Canvas) -> None:
    reach, lid = 14 * mm, 8.5 * mm
    outline = canvas.beginPath()
    outline.moveTo(-reach, 0)
    outline.curveTo(-reach / 2, lid, reach / 2, lid, reach, 0)
    outline.curveTo(reach / 2, -lid, -reach / 2, -lid, -reach, 0)
    canvas.setFillColor(style.CREAM)
    canvas.drawPath(outline, stroke=0, fill=1)
    canvas.setFillColor(style.GOLD)
    canvas.circle(0, 0, 5.4 * mm, stroke=0, fill=1)
    canvas.setFillColor(style.INK)
    canvas.ellipse(-1.3 * mm, -4.6 * mm, 1.3 * mm, 4.6 * mm, stroke=0, fill=1)
