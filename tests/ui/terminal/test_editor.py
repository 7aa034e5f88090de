import io
import time
from contextlib import closing

import pytest
from prompt_toolkit.data_structures import Size
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output.vt100 import Vt100_Output

from ui.terminal.editor import Editor

UP, DOWN, RIGHT, LEFT, HOME = (f"\x1b[{letter}" for letter in "ABCDH")


class Typist:
    def __init__(self, keys):
        self.keys, self.screen = keys, io.StringIO()
        self.editor = Editor(keys, Vt100_Output(self.screen, lambda: Size(24, 80)), colour=False)

    def press(self, *bursts, status=""):
        """The lines that these keys finish."""
        lines = []
        for keys in bursts:
            self.keys.send_text(keys)
            for _ in range(3):
                self.editor.wait(status, 0.01)
            lines += iter(self.editor.next_line, None)
        return lines


@pytest.fixture
def typist():
    with create_pipe_input() as keys, closing((typist := Typist(keys)).editor):
        yield typist


@pytest.mark.parametrize(
    ("bursts", "lines"),
    [
        (["one\rtwo\r\rthree\r"], ["one", "two", "", "three"]),
        (["3 5\x7f4\r"], ["3 4"]),
        (["wrong\x15say hello there\x17李明\r"], ["say hello 李明"]),
        ([f"ay ho{LEFT}{LEFT}{RIGHT}ell{HOME}s\r"], ["say hello"]),
        (["one\r", "two\r", f"{UP}{UP}{DOWN}!\r"], ["one", "two", "two!"]),
        (["sa\x1bOPy\r"], ["rules", "say"]),
        (["\x1b[200~join\nINVITE\n\x1b[201~\r"], ["join INVITE"]),
    ],
)
def test_keys_become_lines(typist, bursts, lines):
    assert [typed.text for typed in typist.press(*bursts)] == lines


def test_a_line_remembers_when_it_was_begun(typist):
    typist.press("a")
    between = time.monotonic()
    first, second = typist.press("b\r", "c\r")
    assert first.begun < between < second.begun


@pytest.mark.parametrize(("key", "ending"), [("\x04", EOFError), ("\x03", KeyboardInterrupt)])
def test_ctrl_d_and_ctrl_c_end_the_input(typist, key, ending):
    with pytest.raises(ending):
        typist.press(key)


def test_the_line_being_typed_comes_back_under_the_news(typist):
    typist.press("hel", status="Waiting")
    typist.editor.make_room()
    typist.screen.write("news")
    typist.press("", status="Waiting")
    assert "Waiting > hel" in typist.screen.getvalue().partition("news")[2]
    assert [typed.text for typed in typist.press("lo\r")] == ["hello"]
