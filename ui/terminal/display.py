"""Writes the transcript."""

import os
from collections.abc import Callable, Iterable, Mapping
from typing import TextIO

from p2pliar.plain_text import harmless
from ui.terminal.text import TextLine, Tone, encodable, wrapped

_USUAL_WIDTH = 80
_WIDEST = 110


def wants_colour(environment: Mapping[str, str]) -> bool:
    """The old Windows console sets neither variable, and would print the codes as text."""
    known = environment.get("TERM", "dumb") != "dumb" or "WT_SESSION" in environment
    return known and not environment.get("NO_COLOR")


class Display:
    def __init__(
        self, stream: TextIO, *, live: bool, colour: bool, make_room: Callable[[], None] = lambda: None
    ) -> None:
        self.live = live
        """Whether a line under the transcript shows the status."""
        self.lines_said = 0
        self._stream = stream
        self._colour = colour
        self._make_room = make_room
        self._after_gap = False

    def say(self, text: str = "", tone: Tone = Tone.PLAIN) -> None:
        self.show([TextLine(text, tone)])

    def show(self, lines: Iterable[TextLine]) -> None:
        width = min(self._width(), _WIDEST)
        rows = []
        for line in lines:
            if line.text or not self._after_gap:
                plain = TextLine(self.legible(line.text), hang=line.hang)
                rows += [self._tinted(row, line.tone) for row in wrapped(plain, width)]
            self._after_gap = not line.text
        if rows:
            self.lines_said += len(rows)
            self._make_room()
            self._write("\n".join(rows) + "\n")

    def ring(self) -> None:
        if self._stream.isatty():
            self._write("\a")

    def legible(self, text: str) -> str:
        return encodable(harmless(text), self._stream.encoding or "ascii")

    def _tinted(self, text: str, tone: Tone) -> str:
        return f"\x1b[{tone.value}m{text}\x1b[0m" if self._colour and tone.value else text

    def _width(self) -> int:
        """One short of the edge, where terminals differ on whether to wrap."""
        try:
            return (os.get_terminal_size(self._stream.fileno()).columns or _USUAL_WIDTH) - 1
        except (OSError, ValueError):
            return _USUAL_WIDTH - 1

    def _write(self, text: str) -> None:
        self._stream.write(text)
        self._stream.flush()
