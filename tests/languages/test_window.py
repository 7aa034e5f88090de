import pytest

import languages
from languages import loading
from tests.languages.pseudo import Wide, widened
from tests.ui.window.layout import faults_at_both_sizes
from tests.ui.window.staging import Visitor, home_state
from ui.window.desk import Desk
from ui.window.kit.elements import Text
from ui.window.kit.geometry import Rect
from ui.window.legible import keep_legible
from ui.window.paint import fonts, typeset

CHINESE = "轮到你了，请出一张牌（不能反悔）。如果 Ann 说的是“真话”，你就出局。"


def test_a_language_chosen_in_the_settings_shows_at_once_and_is_stored(monkeypatch):
    monkeypatch.setattr(languages, "OFFERED", tuple(languages.LANGUAGES))
    visitor = Visitor(home_state()).click("settings")
    with monkeypatch.context() as patch:
        patch.setattr(loading, "translations", lambda binary: Wide())
        assert widened("Text size") in visitor.click("language/es").words
    assert visitor.client.heard("change_settings") == [(("language", "es"),)]
    assert "Text size" in visitor.click("language/en").words
    try:
        assert faults_at_both_sizes(visitor) == []
    finally:
        Visitor(home_state())  # Back to the normal text size.


def test_with_no_chinese_font_the_window_is_in_english_and_says_why(monkeypatch):
    monkeypatch.setattr(fonts, "system_fonts", tuple)
    fonts.font_for.cache_clear()
    loading.speak("zh")
    desk = Desk()
    keep_legible(desk)
    fonts.font_for.cache_clear()
    assert languages.current() == "en" and "fonts-noto-cjk" in desk.toasts[0].text


@pytest.mark.parametrize("width", range(100, 200, 9))
def test_chinese_wraps_between_characters_and_keeps_its_size(width):
    setting = typeset.set_text(Text(Rect(0, 0, width, 400), CHINESE, 20, smallest=12))
    assert (setting.size, setting.cut) == (20, False)
    assert "".join(setting.lines).replace(" ", "") == CHINESE.replace(" ", "")
    assert all(line[0] not in "，。）”" and line[-1] not in "（“" for line in setting.lines)
    assert all(typeset.exact_width(line, 20) > width - 4 * 20 for line in setting.lines[:-1])
