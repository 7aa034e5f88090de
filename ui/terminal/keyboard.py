"""Reads standard input on a thread, so that the table goes on while a player types."""

import codecs
import os
import signal
import sys
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from queue import Empty, Queue
from threading import Thread
from typing import TextIO

from ui.terminal.editor import Editor, Typed

_MOST_WAITING_READS = 256


class Keyboard:
    def __init__(self, stream: TextIO | None, wake: Callable[[], None], *, live: bool) -> None:
        self.editor = Editor()
        self.last_pressed = time.monotonic()
        self._reads: Queue[tuple[str, float] | None] = Queue(_MOST_WAITING_READS)
        self._keys: deque[str] = deque()
        self._wake = wake
        self._live = live
        Thread(target=self._read, args=(stream,), daemon=True, name="keyboard").start()

    def next_line(self) -> Typed | None:
        """A finished line, if there is one yet. Raises EOFError once the input has ended."""
        while True:
            while self._keys:
                if typed := self.editor.press(self._keys.popleft(), self.last_pressed):
                    return typed
            try:
                read = self._reads.get_nowait()
            except Empty:
                return None
            if read is not None:
                keys, self.last_pressed = read
                self._keys.extend(keys)
                continue
            self._reads.put(None)
            if self._live or not self.editor.text:
                raise EOFError
            self._keys.append("\n")

    def _read(self, stream: TextIO | None) -> None:
        with suppress(OSError, ValueError):
            for keys in _reads_of(stream, self._live) if stream else ():
                self._reads.put((keys, time.monotonic()))
                self._wake()
        self._reads.put(None)
        self._wake()


def _bytes_read(stream: TextIO) -> Iterator[str]:
    """Goes round the stream's buffer, whose lock would hold up Python's exit."""
    decoder = codecs.getincrementaldecoder(stream.encoding)(errors="replace")
    while data := os.read(stream.fileno(), 4096):
        yield decoder.decode(data)


if sys.platform == "win32":
    import msvcrt

    def _reads_of(stream: TextIO, live: bool) -> Iterator[str]:
        if not live:
            yield from _bytes_read(stream)
            return
        while True:
            key = msvcrt.getwch()
            if key == "\0" or (key == "\xe0" and msvcrt.kbhit()):
                yield "\x1bOP" if msvcrt.getwch() == ";" else ""  # F1 is the only special key in use.
            elif "\ud800" <= key < "\udc00":
                yield (key + msvcrt.getwch()).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
            else:
                yield key

    @contextmanager
    def key_by_key(stream: TextIO) -> Iterator[None]:
        yield

else:
    import termios
    import tty

    def _reads_of(stream: TextIO, live: bool) -> Iterator[str]:
        return _bytes_read(stream)

    @contextmanager
    def key_by_key(stream: TextIO) -> Iterator[None]:
        """Turns off the terminal's own echo and line editing, and again after Ctrl-Z and `fg`."""
        before = termios.tcgetattr(stream)
        handler = signal.signal(signal.SIGCONT, lambda *_: _set_cbreak(stream))
        _set_cbreak(stream)
        try:
            yield
        finally:
            signal.signal(signal.SIGCONT, handler)
            with suppress(termios.error):  # It has hung up.
                termios.tcsetattr(stream, termios.TCSANOW, before)

    def _set_cbreak(stream: TextIO) -> None:
        with suppress(termios.error):
            tty.setcbreak(stream, termios.TCSANOW)
