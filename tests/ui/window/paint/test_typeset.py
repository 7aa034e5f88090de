import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from ui.window.kit.elements import Text
from ui.window.kit.geometry import Rect
from ui.window.kit.theme import Face
from ui.window.paint import fonts, typeset
from ui.window.paint.lettering import letter


def mask_of(words):
    return letter(Text(Rect(0, 0, 200, 30), words), 1)[0]


@settings(derandomize=True, max_examples=25, deadline=None)
@given(st.text(max_size=64), st.sampled_from([0.8, 1.25, 2.7]))
@example("Zoë 李明 🎲", 1)
@example("W" * 64, 0.8)
@example("क्" * 32, 1)
@example("க" + "ௌ" * 40, 1)
@example("👩\u200d" * 32, 1)
@example("\u200d\ufe0f\u0301 א\U0010fff0", 1)
@example("\x1b[31m\u202eevil\0\ud800", 1)
def test_any_name_is_drawn_inside_its_box(name, scale):
    text = Text(Rect(0, 0, 120, 22), name, elide=True)
    mask, left, _ = letter(text, scale)
    assert typeset.set_text(text).width <= 120.01
    assert left + (mask.getbbox() or (0, 0, 0, 0))[2] <= 126 * scale


@pytest.mark.parametrize(
    ("one", "other"), [("ë", "e"), ("李", "明"), ("🎲", "🎯"), ("\U0010fff0", "\U0010fff1")]
)
def test_letters_are_told_apart_with_or_without_a_font(one, other):
    assert mask_of(one).getbbox()
    assert mask_of(one).tobytes() != mask_of(other).tobytes()


def test_a_font_is_chosen_only_for_letters_that_it_has():
    own = fonts.own_font(Face.SERIF)
    assert [fonts.font_for(letter, Face.SERIF) == own for letter in "ë’李"] == [True, True, False]
    assert fonts.font_for("\U0010fff0", Face.SERIF) is None


def test_text_wraps_then_shrinks_then_is_cut():
    def setting(height, smallest):
        return typeset.set_text(Text(Rect(0, 0, 130, height), "Herons can whistle", 20, smallest=smallest))

    assert setting(50, 13).lines == ("Herons can", "whistle")
    assert (setting(25, 13).lines, setting(25, 13).size < 20) == (("Herons can whistle",), True)
    assert setting(25, None).cut and setting(25, None).lines[0].endswith("…")
