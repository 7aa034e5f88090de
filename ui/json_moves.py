"""A program's moves, one line of JSON each, from standard input."""

import json
import os
import re
import threading
from collections.abc import Callable, Sequence

from languages import _
from p2pliar.errors import UserError
from p2pliar.games.values import Json, Move, as_json

MAX_LINE = 1024 * 1024
_BLANK_LINES = re.compile(rb"\A\s*\n")


def move_index(line: bytes, moves: Sequence[Move]) -> int:
    """The order of keys and the spacing do not matter. Types do: `true` is not 1."""
    if len(line.removesuffix(b"\n")) > MAX_LINE:
        raise UserError(
            _('That line is longer than 1 MiB. Answer with one element of "moves", and nothing else.')
        )
    try:
        given = _canonical(json.loads(line))
    except (ValueError, RecursionError):
        raise UserError(
            _('That line is not JSON. Answer with one element of "moves", on one line.')
        ) from None
    for index, move in enumerate(moves):
        if _canonical(as_json(move)) == given:
            return index
    # Translators: "moves" is a key in JSON, and stays English.
    raise UserError(_('That is not a legal move now. Answer with one element of "moves".'))


def _canonical(value: Json) -> str:
    return json.dumps(value, sort_keys=True)


def _standard_input() -> bytes:
    # Not sys.stdin: Python cannot exit while a thread waits inside that.
    try:
        return os.read(0, 65536)
    except OSError:
        return b""


class MoveLines:
    """Gives one line for each `ask`, so that lines piped in early wait their turn."""

    def __init__(self, next_chunk: Callable[[], bytes] = _standard_input) -> None:
        self._next_chunk = next_chunk
        self._unread = b""

    def read(self) -> bytes:
        """Waits for a line, or gives b"" at the end. An overlong line is cut, but stays overlong."""
        # Blank lines beside a move are padding. One that comes alone is an answer, and gets a reply.
        unread = _BLANK_LINES.sub(b"", self._unread)
        while b"\n" not in unread and (chunk := self._next_chunk()):
            unread = unread[: MAX_LINE + 1] + chunk
            unread = _BLANK_LINES.sub(b"", unread) or unread
        line, newline, self._unread = unread.partition(b"\n")
        return line + newline


class BackgroundLines:
    """`MoveLines` on a thread, for a caller that has more to do than wait."""

    def __init__(self, deliver: Callable[[bytes], None]) -> None:
        self._deliver = deliver
        self._wanted = threading.Semaphore(0)
        threading.Thread(target=self._read, name="input", daemon=True).start()

    def want_line(self) -> None:
        self._wanted.release()

    def _read(self) -> None:
        lines = MoveLines()
        while self._wanted.acquire():
            self._deliver(lines.read())
