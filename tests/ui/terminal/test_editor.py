import pytest

from ui.terminal.editor import Editor


def lines_of(keys):
    editor = Editor()
    return [typed for when, key in enumerate(keys) if (typed := editor.press(key, when))]


@pytest.mark.parametrize(
    ("keys", "lines"),
    [
        ("one\r\ntwo\n\nthree\r", ["one", "two", "", "three"]),
        ("3 5\x7f4\r", ["3 4"]),
        ("wrong\x15say hello there\x17李明\r", ["say hello 李明"]),
        ("a\x1b[A\x1bOB\x1b[1;5Cb\x1bc\r", ["abc"]),
        ("sa\x1bOPy\r", ["rules", "say"]),
        ("a\x04\x00\r", ["a"]),
    ],
)
def test_keys_become_lines(keys, lines):
    assert [typed.text for typed in lines_of(keys)] == lines


def test_a_line_remembers_when_it_was_begun():
    assert [typed.begun for typed in lines_of("ab\rcd\r")] == [0, 3]


def test_ctrl_d_on_an_empty_line_ends_the_input():
    with pytest.raises(EOFError):
        lines_of("\x04")
