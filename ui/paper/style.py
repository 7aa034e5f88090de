"""The printed palette and type. The fonts are those that every PDF reader has."""

from reportlab.lib.colors import HexColor
from reportlab.lib.units import mm

INK = HexColor("#22202b")
FAINT = HexColor("#6d6878")
FELT = HexColor("#17493f")
FELT_LINE = HexColor("#2c6a5c")
GOLD = HexColor("#c9a24b")
CREAM = HexColor("#faf4e4")
PAPER = HexColor("#ffffff")
EMBLEM_COLOURS = tuple(map(HexColor, ("#b5342c", "#1f5fa8", "#26754a", "#7a3f9b", "#b96210", "#33414f")))

SERIF = "Times-Roman"
SERIF_BOLD = "Times-Bold"
SERIF_ITALIC = "Times-Italic"
SERIFS = (SERIF, SERIF_BOLD, SERIF_ITALIC)
SANS = "Helvetica"  # Not translated: a name.
SANS_BOLD = "Helvetica-Bold"

CARD_WIDTH = 60 * mm
CARD_HEIGHT = 84 * mm
MARGIN = 20 * mm
