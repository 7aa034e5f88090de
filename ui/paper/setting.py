"""Fits words into the room that they have, whatever their language."""

import re
from dataclasses import dataclass, replace
from itertools import groupby

from reportlab.lib.colors import Color
from reportlab.pdfgen.canvas import Canvas

from languages.lines import broken
from ui.paper import style
from ui.paper.type_case import length_of, put
from ui.window.paint.typeset import clusters

LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0
LEADING = 1.17

_BOLD_IS_WIDER = 1.03


@dataclass(frozen=True)
class Pen:
    font: str
    size: float
    colour: Color = style.INK

    def length(self, line: str) -> float:
        return length_of(line, self.font, self.size)

    def within(self, width: float, line: str) -> "Pen":
        """Smaller, if the line needs it."""
        return replace(self, size=self.size * min(1, width / max(self.length(line), 1)))

    def write(self, canvas: Canvas, x: float, baseline: float, line: str, align: float = LEFT) -> None:
        put(canvas, x - align * self.length(line), baseline, line, self.font, self.size, self.colour)

    def lines(self, text: str, width: float) -> list[str]:
        return broken(text, lambda line: self.length(line) <= width)

    def even_lines(self, text: str, width: float) -> list[str]:
        """No more lines than `lines` gives, and of much the same length."""
        lines = self.lines(text, width)
        while len(lines) > 1 and width > 0:
            width -= self.size / 3
            if len(narrower := self.lines(text, width)) > len(lines):
                break
            lines = narrower
        return lines

    def block(self, text: str, width: float, height: float, smallest: float) -> tuple["Pen", list[str]]:
        """The largest pen with which the text fits. At the smallest, words are broken anywhere."""
        pen = self
        while pen.size >= smallest:
            lines = pen.even_lines(text, width)
            if max(map(pen.length, lines)) <= width and len(lines) * pen.size * LEADING <= height:
                return pen, lines
            pen = replace(pen, size=pen.size - 0.5)
        pen, lines = replace(self, size=smallest), [""]
        for letter in clusters(text):
            if pen.length(lines[-1] + letter) > width:
                lines.append("")
            lines[-1] += letter
        return pen, lines

    def write_block(self, canvas: Canvas, x: float, middle: float, lines: list[str], align: float) -> None:
        top = middle + ((len(lines) - 1) * LEADING / 2 - 0.32) * self.size
        for row, line in enumerate(lines):
            self.write(canvas, x, top - row * LEADING * self.size, line, align)


def paragraph(pen: Pen, text: str, width: float) -> list[list[tuple[Pen, str]]]:
    """Lines of runs, from our own words with <b> in them. A player's words never come here."""
    bold, parts = replace(pen, font=style.SERIF_BOLD), re.split("</?b>", text)
    plain = "".join(parts)
    pens = [bold if index % 2 else pen for index, part in enumerate(parts) for _letter in part]
    lines, at = [], 0
    for line in pen.lines(plain, width / _BOLD_IS_WIDER):
        at = plain.index(line, at)
        runs = groupby(range(at, at + len(line)), pens.__getitem__)
        lines.append([(each, "".join(plain[index] for index in run)) for each, run in runs])
        at += len(line)
    return lines
