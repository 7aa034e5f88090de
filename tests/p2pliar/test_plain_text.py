import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from p2pliar.plain_text import distinct_names, file_safe, harmless

QUICK = settings(max_examples=100, derandomize=True, deadline=None)
ANY_TEXT = st.text(st.characters(exclude_categories=()) | st.sampled_from("\x1b\u202e\u0301\u200d\ud800/ \n"))
ENGLAND = "\U0001f3f4\U000e0067\U000e0062\U000e0065\U000e006e\U000e0067\U000e007f"


@pytest.mark.parametrize(
    "text", ["Dr. Who", "Zoë", "李明", "🎲", "👩‍👩‍👧", "❤️‍🔥", "1️⃣", ENGLAND, "می‌خواهم", "हिन्दी", "<b>a</b>"]
)
def test_real_names_survive(text):
    assert harmless(text) == text


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("\x1b[2JAnn\x07", "[2JAnn"),
        ("\x9b31mAnn", "31mAnn"),
        ("Ann\u202egnp\u2066", "Anngnp"),
        ("Ann\nwins\u2028now\r", "Ann wins now "),
        ("A\ud83dnn", "Ann"),
        ("A\u200bn\u200dn\U000e0041", "Ann"),
        ("e" + "\u0301" * 50, "e" + "\u0301" * 3),
        ("e" + "\u0301\u200b" * 50, "e" + "\u0301" * 3),
    ],
)
def test_what_could_steer_a_screen_is_removed(text, shown):
    assert harmless(text) == shown


@QUICK
@given(ANY_TEXT)
def test_harmless_text_is_one_encodable_line_and_stays_as_it_is(text):
    shown = harmless(text)
    assert shown.encode().decode() == harmless(shown) == shown
    assert not {unicodedata.category(each) for each in shown} & {"Cc", "Zl", "Zp"}


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("../../etc/passwd", "etc-passwd"),
        ("C:\\Dr. Who?", "C-Dr-Who"),
        ("con", "con_"),
        ("COM¹", "COM1_"),
        ("..", "unnamed"),
        ("-rf", "rf"),
        ("骰" * 64, "骰" * 26),
    ],
)
def test_file_names_suit_every_system(text, name):
    assert file_safe(text) == name


@QUICK
@given(ANY_TEXT)
def test_a_file_name_is_short_and_has_no_separator(text):
    name = file_safe(text)
    assert 0 < len(name.encode()) <= 80
    assert not set(name) & set('/\\:*?"<>|. \0')


@pytest.mark.parametrize(
    ("first", "second"),
    [("Ann", "Ann"), ("Ann", "\u0410nn"), ("Bill", "BiII"), ("Ann", "ａnn"), ("Bo", "B0")],
)
def test_look_alikes_are_numbered(first, second):
    assert distinct_names([first, second]) == (first, f"{second} (2)")


def test_a_number_cannot_be_forged_and_nobody_is_blank():
    names = ["Ann", "Ann (2)", "Ann", "\u3164", " "]
    assert distinct_names(names) == ("Ann", "Ann (2)", "Ann (3)", "Player", "Player (2)")


def test_different_names_are_left_alone():
    names = ("Ann", "Anna", "李明", "王明", "🎲", "🃏", "राम", "रूम", "かな", "がな")
    assert distinct_names(names) == names
