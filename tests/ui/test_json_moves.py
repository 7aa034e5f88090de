import tracemalloc
from io import BytesIO
from itertools import chain, repeat

import pytest

from p2pliar.errors import UserError
from p2pliar.games.dice.moves import Bid, Call
from ui.json_moves import MAX_LINE, MoveLines, move_index

MOVES = (Call(), Bid(1, 2))
BID = b'{"face": 2, "move": "bid", "count": 1}'


def piped(data):
    stream = BytesIO(data)
    return MoveLines(lambda: stream.read(65536))


@pytest.mark.parametrize(
    "line",
    [BID + b" " * MAX_LINE, b" " * MAX_LINE + BID, BID + b" " * MAX_LINE + b"x" * MAX_LINE + b" " * MAX_LINE],
    ids=["after", "before", "junk in the part that is cut"],
)
def test_a_legal_move_on_an_overlong_line_is_refused_and_the_next_line_is_read(line):
    lines = piped(line + b"\n" + BID + b"\n")
    with pytest.raises(UserError, match="longer than 1 MiB"):
        move_index(lines.read(), MOVES)
    assert move_index(lines.read(), MOVES) == 1
    assert lines.read() == b""


def test_a_line_of_exactly_the_limit_is_a_move():
    assert move_index(piped(BID.ljust(MAX_LINE) + b"\n").read(), MOVES) == 1


def test_a_huge_line_is_not_kept():
    chunks = chain([BID], repeat(b"x" * MAX_LINE, 50), [b"\n"])
    tracemalloc.start()
    try:
        MoveLines(lambda: next(chunks)).read()
        assert tracemalloc.get_traced_memory()[1] < 10 * MAX_LINE
    finally:
        tracemalloc.stop()


def test_blank_lines_are_padding_beside_a_move_and_an_answer_alone():
    chunks = iter([b"\r\n \n" + BID + b"\n\n", b"\n", BID, b""])
    lines = MoveLines(lambda: next(chunks))
    assert [lines.read() for _ in range(3)] == [BID + b"\n", b"\n", BID]


@pytest.mark.parametrize(
    ("line", "words"),
    [(b"call\n", "not JSON"), (b"\xff\n", "not JSON"), (BID.replace(b"1", b"true"), "not a legal move")],
)
def test_any_other_line_is_explained(line, words):
    with pytest.raises(UserError, match=words):
        move_index(line, MOVES)
