import pytest

from ui.window.desk import Desk
from ui.window.input.editing import Caret
from ui.window.kit.geometry import Rect

FAMILY = "👩\u200d👩\u200d👧"
KEYS = ("left", "right", "home", "end", "backspace", "delete")


def edited(*strokes):
    """The field's text, and where its caret is drawn."""
    desk, caret = Desk(), Caret()
    for stroke in strokes:
        (caret.press if stroke in KEYS else caret.insert)(desk.entry("field", 12), stroke)
    return desk.texts["field"], caret.drawn(Rect(0, 0, 400, 40), desk.entry("field", 12))[-2].rect.x


@pytest.mark.parametrize(
    ("strokes", "text"),
    [
        (("e", "\u0301"), "é"),
        ((*"می\u200cشود",), "می\u200cشود"),
        ((*FAMILY,), FAMILY),
        (("a", FAMILY, "backspace"), "a"),
        (("प्रि", "backspace"), "प्र"),
        (("ที่นี่", "left", "x"), "ที่xนี่"),
        (("🇧🇷🇮🇳", "home", "delete"), "🇮🇳"),
        (("אב", "right", "ג"), "אגב"),
        (("אב", "home", "left", "ג"), "אגב"),
        (("ab", "home", "left", "backspace", "end", "right", "delete", "c"), "abc"),
        (("a\u202e\x1b\ud83cb",), "ab"),
        (("0123456789", "home", "abcdef"), "ab0123456789"),
    ],
)
def test_a_field_is_edited_by_whole_letters_in_their_own_direction(strokes, text):
    assert edited(*strokes)[0] == text


def test_the_caret_moves_the_way_that_its_arrow_points():
    for words, start in (("abcd", "home"), ("אבגד", "end")):
        places = [edited(words, start, *["right"] * steps)[1] for steps in range(5)]
        assert places == sorted(set(places))
        assert (places[0], places[-1]) == pytest.approx(
            (edited("")[1], max(edited(words, k)[1] for k in KEYS[2:4]))
        )
