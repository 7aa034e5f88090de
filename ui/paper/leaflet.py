"""The rules for playing on paper on one side of a leaf, and the referee's duties on the other."""

from collections.abc import Sequence

from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Paragraph

from p2pliar.games.lair.texts import PairText
from ui.paper import style
from ui.paper.cards import draw_back, draw_face
from ui.paper.deck import cards_of
from ui.paper.sheets import Size
from ui.paper.style import CARD_HEIGHT, CARD_WIDTH, MARGIN

_EXAMPLE = PairText("Librarians", "Librarians can shush a volcano.", "Librarians cannot shush a volcano.", 34)
_BODY = ParagraphStyle("body", fontName=style.SERIF, fontSize=12, leading=15.5, textColor=style.INK)
_HEADING_WIDTH = 33 * mm

RULES = (
    (
        "The idea",
        "Cards come in pairs that share a number and an emblem, and say opposite things. One is the truth "
        "and one is the lie, by the toss of a coin. You start with two truths and two lies, and you know "
        "which are which. You are never told about a card that you gain later.",
    ),
    ("1. Lay", "From the starter, clockwise, each player lays one card face up."),
    (
        "2. Contradict",
        "When a card meets its partner on the table, the referee names the lie. <b>Whoever laid the lie is "
        "out</b>, and both cards leave the game. The victor, who laid the truth, looks at the liar’s hand "
        "and keeps one card. The rest leave the game unseen, and laying goes on.",
    ),
    (
        "3. Reclaim",
        "Starting with whoever laid last, and going anticlockwise, everyone except this round’s victors "
        "takes one card from the table. You may take back your own.",
    ),
    (
        "4. Claim",
        "From the starter, clockwise, everyone passes or says “unprovable”. Claims are then settled in that "
        "order. Show your hand: if it holds both cards of a pair, you are out. Otherwise each other player "
        "in turn may show one card, and the referee says whether it is true. A false card puts its owner "
        "out. A true card whose partner you hold puts you out, and ends the asking. Shown cards go back to "
        "their hands. <b>If nobody sinks your claim, you win.</b>",
    ),
    ("Next round", "The player on the starter’s left starts. <b>The last player in wins</b>, too."),
)

DUTIES = (
    (
        "Print and cut",
        "Print at actual size on both sides, flipped on the long edge, on the thickest paper you have. Cut "
        "from mark to mark on the side with the faces. Keep the last sheet to yourself.",
    ),
    (
        "Sort",
        "Take two pairs for each player, and put the others away. Choose a game on your sheet that has not "
        "been played: its column gives the true card of every pair. Out of sight, sort the cards into a pile "
        "of truths and a pile of lies, and shuffle each.",
    ),
    (
        "Deal",
        "Give everyone two truths face down, and let them look. Then give everyone two lies. Players may "
        "take private notes, and should mix their hands well before play.",
    ),
    (
        "Pick a starter",
        "On the count of three, whoever wants to start raises a hand. Draw lots among those who did, or "
        "among everyone if nobody did.",
    ),
    (
        "Say little",
        "Speak only when two partners meet on the table, to name the lie, and when a card is shown against "
        "a claim, to say whether it is true. Have a liar shuffle their hand before the victor sees it.",
    ),
    (
        "Play again",
        "Cross out the column and use the next: the same cards, with every truth tossed afresh. When the "
        "columns run out, toss a coin for each pair, or print a new deck with <b>p2pliar cards</b>.",
    ),
)


def draw_title(canvas: Canvas, page: Size, title: str, subtitle: str) -> float:
    """Returns the height at which the page goes on."""
    top = page[1] - MARGIN
    canvas.setFillColor(style.FELT)
    canvas.setFont(style.SERIF_BOLD, 30)
    canvas.drawString(MARGIN, top - 6 * mm, title)
    canvas.setFillColor(style.FAINT)
    canvas.setFont(style.SERIF_ITALIC, 12.5)
    canvas.drawString(MARGIN, top - 13.5 * mm, subtitle)
    canvas.setStrokeColor(style.GOLD)
    canvas.setLineWidth(1.2)
    canvas.line(MARGIN, top - 17.5 * mm, page[0] - MARGIN, top - 17.5 * mm)
    return top - 24 * mm


def draw_leaflet(canvas: Canvas, page: Size, most_players: int) -> None:
    players = f"3 to {most_players}" if most_players > 3 else "3"
    top = draw_title(canvas, page, "Liar’s Lair", f"A game of lies for {players} players and a referee")
    _example(canvas, page[0] / 2, (_sections(canvas, page, top, RULES) + MARGIN) / 2 - 2 * mm)
    canvas.showPage()
    top = draw_title(canvas, page, "Being the referee", "You hold no cards, and you alone know every truth")
    _fan(canvas, page[0] / 2, (_sections(canvas, page, top, DUTIES) + MARGIN) / 2)
    canvas.showPage()


def _sections(canvas: Canvas, page: Size, top: float, sections: Sequence[tuple[str, str]]) -> float:
    for heading, text in sections:
        canvas.setFillColor(style.FELT)
        canvas.setFont(style.SANS_BOLD, 11)
        canvas.drawString(MARGIN, top - _BODY.fontSize, heading)
        paragraph = Paragraph(text, _BODY)
        _, height = paragraph.wrapOn(canvas, page[0] - 2 * MARGIN - _HEADING_WIDTH, top)
        paragraph.drawOn(canvas, MARGIN + _HEADING_WIDTH, top - height)
        top -= height + 4 * mm
    return top


def _example(canvas: Canvas, x: float, y: float) -> None:
    for card, side in zip(cards_of(0, _EXAMPLE), (-1, 1), strict=True):
        canvas.saveState()
        canvas.translate(x + side * 27 * mm, y)
        canvas.rotate(-6 * side)
        canvas.scale(0.85, 0.85)
        draw_face(canvas, card, -CARD_WIDTH / 2, -CARD_HEIGHT / 2)
        canvas.restoreState()


def _fan(canvas: Canvas, x: float, y: float) -> None:
    for angle in (21, 7, -7, -21):
        canvas.saveState()
        canvas.translate(x, y - CARD_HEIGHT)
        canvas.rotate(angle)
        canvas.scale(0.85, 0.85)
        canvas.translate(-CARD_WIDTH / 2, CARD_HEIGHT * 0.7)
        canvas.setFillColor(style.FELT)
        canvas.setStrokeColor(style.PAPER)
        canvas.roundRect(0, 0, CARD_WIDTH, CARD_HEIGHT, 4 * mm, fill=1)
        draw_back(canvas, 0, 0)
        canvas.restoreState()
