import io

import pytest

from ui.terminal.display import Display, wants_colour
from ui.terminal.text import Tone, width_of


def printed(action, encoding="utf-8", colour=False):
    stream = io.TextIOWrapper(io.BytesIO(), encoding, newline="")
    action(Display(stream, live=True, colour=colour))
    return stream.buffer.getvalue().decode(encoding)


@pytest.mark.parametrize(
    ("environment", "wanted"),
    [
        ({"TERM": "xterm"}, True),
        ({"TERM": "xterm", "NO_COLOR": ""}, True),
        ({"TERM": "xterm", "NO_COLOR": "1"}, False),
        ({"TERM": "dumb"}, False),
        ({"WT_SESSION": "x"}, True),
        ({}, False),
    ],
)
def test_colour_follows_the_environment(environment, wanted):
    assert wants_colour(environment) is wanted


def test_the_only_escape_codes_are_our_own():
    text = printed(lambda display: display.say("a\x1b[2J\u202eb\nc", Tone.BAD), colour=True)
    assert text == "\x1b[31ma[2Jb c\x1b[0m\n"


@pytest.mark.parametrize(("encoding", "shown"), [("ascii", 'Zoe\'s "As" ??'), ("latin-1", 'Zoë\'s "As" ??')])
def test_a_narrow_alphabet_gets_the_nearest_characters(encoding, shown):
    assert printed(lambda display: display.say("Zoë’s “A♠” 李明"), encoding) == f"{shown}\n"


def test_lines_wrap_by_width_but_an_invite_stays_whole():
    rows = printed(lambda display: display.say("李明 " * 30 + "x-" * 60)).splitlines()
    assert [width_of(row) <= 79 for row in rows] == [True, True, False]
    assert rows[-1].strip() == "x-" * 60
