import pytest

from languages.lines import unbreakable
from ui.terminal.text import TextLine, width_of, wrapped

CHINESE = "轮到你了，请出一张牌（不能反悔）。记录保存在 /home/小明/记录.p2pliar 里，用 --data-dir 可以更改。"


def test_chinese_breaks_between_characters_but_keeps_its_punctuation():
    assert unbreakable("你好，“世界”。Ann赢了") == ["你", "好，", "“世", "界”。", "Ann", "赢", "了"]


@pytest.mark.parametrize("width", range(26, 40))
def test_chinese_fills_a_terminal_and_no_path_or_flag_is_broken(width):
    rows = wrapped(TextLine(CHINESE, hang=0), width)
    assert "".join(rows).replace(" ", "") == CHINESE.replace(" ", "")
    assert all(width_of(row) <= width and row[0] not in "，。）" and row[-1] != "（" for row in rows)
    assert width_of(rows[0]) > width - 7
    assert all(any(whole in row for row in rows) for whole in ("/home/小明/记录.p2pliar", "--data-dir"))
