"""The rules for playing on paper on one side of a leaf, and the referee's duties on the other."""

from collections.abc import Sequence

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from languages import N_, NC_, _
from p2pliar.games.lair import SPEC
from p2pliar.games.lair.texts import PairText
from ui.paper import style
from ui.paper.cards import draw_back, draw_face
from ui.paper.deck import cards_of
from ui.paper.setting import Pen, paragraph
from ui.paper.sheets import Size
from ui.paper.style import CARD_HEIGHT, CARD_WIDTH, MARGIN

_PICTURE_HEIGHT = 76 * mm
_SIZES = (12, 11.5, 11, 10.5, 10, 9.5, 9)
_LEADING = 1.3
_HEADING_WIDTH = 33 * mm

RULES = (
    (
        N_("The idea"),
        N_(
            "Cards come in pairs that share a number and an emblem, and say opposite things. One is "
            "the truth and one is the lie, by the toss of a coin. You start with two truths and two "
            "lies, and you know which are which. You are never told about a card that you gain later."
        ),
    ),
    (N_("1. Lay"), N_("From the starter, clockwise, each player lays one card face up.")),
    (
        N_("2. Contradict"),
        N_(
            "When a card meets its partner on the table, the referee names the lie. <b>Whoever laid "
            "the lie is out</b>, and both cards leave the game. The victor, who laid the truth, looks "
            "at the liar’s hand and keeps one card. The rest leave the game unseen, and laying goes "
            "on."
        ),
    ),
    (
        N_("3. Reclaim"),
        N_(
            "Starting with whoever laid last, and going anticlockwise, everyone except this round’s "
            "victors takes one card from the table. You may take back your own."
        ),
    ),
    (
        N_("4. Claim"),
        N_(
            "From the starter, clockwise, everyone passes or says “unprovable”. Claims are then "
            "settled in that order. Show your hand: if it holds both cards of a pair, you are out. "
            "Otherwise each other player in turn may show one card, and the referee says whether it "
            "is true. A false card puts its owner out. A true card whose partner you hold puts you "
            "out, and ends the asking. Shown cards go back to their hands. <b>If nobody sinks your "
            "claim, you win.</b>"
        ),
    ),
    (N_("Next round"), N_("The player on the starter’s left starts. <b>The last player in wins</b>, too.")),
)

DUTIES = (
    (
        N_("Print and cut"),
        N_(
            "Print at actual size on both sides, flipped on the long edge, on the thickest paper you "
            "have. Cut from mark to mark on the side with the faces. Keep the last sheet to yourself."
        ),
    ),
    (
        NC_("the referee does it", "Sort"),
        N_(
            "Take two pairs for each player, and put the others away. Choose a game on your sheet "
            "that has not been played: its column gives the true card of every pair. Out of sight, "
            "sort the cards into a pile of truths and a pile of lies, and shuffle each."
        ),
    ),
    (
        NC_("the referee does it", "Deal"),
        N_(
            "Give everyone two truths face down, and let them look. Then give everyone two lies. "
            "Players may take private notes, and should mix their hands well before play."
        ),
    ),
    (
        N_("Pick a starter"),
        N_(
            "On the count of three, whoever wants to start raises a hand. Draw lots among those who "
            "did, or among everyone if nobody did."
        ),
    ),
    (
        N_("Say little"),
        N_(
            "Speak only when two partners meet on the table, to name the lie, and when a card is "
            "shown against a claim, to say whether it is true. Have a liar shuffle their hand before "
            "the victor sees it."
        ),
    ),
    (
        N_("Play again"),
        N_(
            "Cross out the column and use the next: the same cards, with every truth tossed afresh. "
            "When the columns run out, toss a coin for each pair, or print a new deck with <b>p2pliar "
            "cards</b>."
        ),
    ),
)


def draw_title(canvas: Canvas, page: Size, title: str, subtitle: str) -> float:
    """Returns the height at which the page goes on."""
    top = page[1] - MARGIN
    width = page[0] - 2 * MARGIN
    Pen(style.SERIF_BOLD, 30, style.FELT).within(width, title).write(canvas, MARGIN, top - 6 * mm, title)
    pen = Pen(style.SERIF_ITALIC, 12.5, style.FAINT).within(width, subtitle)
    pen.write(canvas, MARGIN, top - 13.5 * mm, subtitle)
    canvas.setStrokeColor(style.GOLD)
    canvas.setLineWidth(1.2)
    canvas.line(MARGIN, top - 17.5 * mm, page[0] - MARGIN, top - 17.5 * mm)
    return top - 24 * mm


def draw_leaflet(canvas: Canvas, page: Size, most_players: int) -> None:
    if most_players > 3:
        subtitle = _("A game of lies for 3 to {most} players and a referee").format(most=most_players)
    else:
        subtitle = _("A game of lies for 3 players and a referee")
    top = draw_title(canvas, page, _(SPEC.title), subtitle)
    _example(canvas, page[0] / 2, (_sections(canvas, page, top, RULES) + MARGIN) / 2 - 2 * mm)
    canvas.showPage()
    top = draw_title(
        canvas, page, _("Being the referee"), _("You hold no cards, and you alone know every truth")
    )
    _fan(canvas, page[0] / 2, (_sections(canvas, page, top, DUTIES) + MARGIN) / 2)
    canvas.showPage()


def _sections(canvas: Canvas, page: Size, top: float, sections: Sequence[tuple[str, str]]) -> float:
    """In the largest type that leaves room for a picture below."""
    for size in _SIZES:
        width = page[0] - 2 * MARGIN - _HEADING_WIDTH
        texts = [paragraph(Pen(style.SERIF, size), _(text), width) for _heading, text in sections]
        if top - sum(len(lines) * size * _LEADING + 4 * mm for lines in texts) >= MARGIN + _PICTURE_HEIGHT:
            break
    for (heading, _text), lines in zip(sections, texts, strict=True):
        pen, rows = Pen(style.SANS_BOLD, 11, style.FELT).block(
            _(heading), _HEADING_WIDTH - 2 * mm, 10 * mm, 7
        )
        for row, words in enumerate(rows):
            pen.write(canvas, MARGIN, top - size - row * pen.size * _LEADING, words)
        for line in lines:
            x = MARGIN + _HEADING_WIDTH
            for pen, words in line:
                pen.write(canvas, x, top - size, words)
                x += pen.length(words)
            top -= size * _LEADING
        top -= 4 * mm
    return top


def _example(canvas: Canvas, x: float, y: float) -> None:
    a, b = _("Librarians can shush a volcano."), _("Librarians cannot shush a volcano.")
    # Translators: the words with which both cards of the example begin.
    subject = _("Librarians")
    example = PairText(subject if a.startswith(subject) and b.startswith(subject) else "", a, b, emblem=34)
    for card, side in zip(cards_of(0, example), (-1, 1), strict=True):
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
