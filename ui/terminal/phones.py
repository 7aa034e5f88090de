"""The code that phones scan, in block characters."""

from itertools import zip_longest

import segno

from languages import _
from p2pliar.client.state import TableState
from ui.present.table.phones import PhoneLabel, no_code, trust_note
from ui.terminal.text import TextLine, Tone, heading

# By the upper and the lower module. A space that cannot break keeps a row in one piece.
_BLOCKS = {(0, 0): "\N{NO-BREAK SPACE}", (1, 0): "▀", (0, 1): "▄", (1, 1): "█"}


def phones_page(table: TableState) -> list[TextLine]:
    lines = heading(PhoneLabel.TITLE.text)
    if why := no_code(table):
        return [*lines, TextLine(why)]
    rows = [list(row) for row in segno.make_qr(table.url or table.far_url).matrix_iter(border=2)]
    for upper, lower in zip_longest(rows[::2], rows[1::2], fillvalue=rows[0]):
        lines.append(TextLine("".join(_BLOCKS[pair] for pair in zip(upper, lower, strict=True)), Tone.PRINT))
    afar = [TextLine(_("For friends afar:")), TextLine(table.far_url)] if table.far_url else []
    return [
        *lines,
        TextLine(PhoneLabel.HOW.text),
        TextLine(table.url),
        *afar,
        TextLine(trust_note(), Tone.FAINT),
    ]
