"""Where typed lines come from, and the plain way of reading them: from a pipe, or a dumb terminal."""

import math
import time
from abc import ABC, abstractmethod
from contextlib import suppress
from dataclasses import dataclass, field
from queue import Empty, Queue
from threading import Event, Thread
from typing import TextIO

LONGEST_LINE = 4000
_MOST_WAITING_LINES = 256


@dataclass(frozen=True)
class Typed:
    text: str
    begun: float
    """When its first key was pressed. It cannot be the answer to anything asked later."""
    pasted: str = field(default="", compare=False)
    """All of it as it came, line breaks included, where the keyboard can tell."""


class Keyboard(ABC):
    """The table goes on while a player types, so nothing here blocks but `wait`."""

    def __init__(self, *, attended: bool) -> None:
        self.attended = attended
        """Whether a person is typing, rather than a pipe that has all its lines at once."""
        self.last_pressed = time.monotonic()

    @abstractmethod
    def next_line(self) -> Typed | None:
        """A finished line, if there is one yet. Raises EOFError once the input has ended."""

    @abstractmethod
    def wait(self, status: str, seconds: float) -> None:
        """Returns after a line or a `wake`, or else after so long. The status stands before the cursor."""

    @abstractmethod
    def wake(self) -> None:
        """For any thread."""

    @abstractmethod
    def make_room(self) -> None:
        """Takes the line being typed off the screen, until the next `wait`."""

    @abstractmethod
    def close(self) -> None:
        """Leaves the terminal as it was found."""


class PlainKeyboard(Keyboard):
    def __init__(self, stream: TextIO | None) -> None:
        super().__init__(attended=stream is not None and stream.isatty())
        self._lines: Queue[Typed | None] = Queue(_MOST_WAITING_LINES)
        self._woken = Event()
        Thread(target=self._read, args=(stream,), daemon=True, name="keyboard").start()

    def next_line(self) -> Typed | None:
        try:
            typed = self._lines.get_nowait()
        except Empty:
            return None
        if typed is None:
            raise EOFError
        return typed

    def wait(self, status: str, seconds: float) -> None:
        self._woken.wait(seconds)
        self._woken.clear()

    def wake(self) -> None:
        self._woken.set()

    def make_room(self) -> None:
        """It draws nothing."""

    def close(self) -> None:
        """It changes nothing."""

    def _read(self, stream: TextIO | None) -> None:
        with suppress(OSError, ValueError):
            if stream is not None:
                self._read_lines(stream)
        self._lines.put(None)
        self.wake()

    def _read_lines(self, stream: TextIO) -> None:
        """Goes round the stream's own buffer, whose lock would hold up Python's exit."""
        with open(stream.fileno(), encoding=stream.encoding, errors="replace", closefd=False) as lines:
            while line := lines.readline(LONGEST_LINE):
                self.last_pressed = time.monotonic()
                begun = self.last_pressed if self.attended else math.inf
                self._lines.put(Typed(line.removeprefix("\ufeff").strip(), begun))
                self.wake()
