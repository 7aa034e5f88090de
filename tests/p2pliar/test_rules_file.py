import os

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from p2pliar import rules_file
from p2pliar.errors import UserError
from p2pliar.games import spec_of
from p2pliar.games.options import resolve_options
from p2pliar.rules_file import MOST_BYTES, parse_rules, read_rules

LAIR = spec_of("lair")
CLEAN = '# Zoë’s rules\nhand = 6\nspare-pairs = 2\nspoils = “gift”\nabsolution = "on"\n'
MEANING = {"hand": 6, "spare-pairs": 2, "spoils": "gift", "absolution": "on"}
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX devices and pipes")


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r", "\r\r\n"])
def test_every_usual_encoding_and_line_ending_means_the_same(ending):
    text = CLEAN.replace("\n", ending)
    for encoding in ("utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"):
        assert parse_rules(LAIR, f"\ufeff{text}".encode(encoding)) == MEANING
    for encoding in ("utf-8", "utf-16-le", "cp1252"):
        assert parse_rules(LAIR, text.encode(encoding)) == MEANING


@pytest.mark.parametrize(
    ("remark", "encoding"),
    [
        ("für Jürgen… hand = 4", "cp1252"),
        ("règles de la soirée", "mac-roman"),
        ("zasady stołu", "cp1250"),
        ("Правила", "cp1251"),
        ("Κανόνες", "cp1253"),
        ("规则", "gbk"),
        ("ルール表", "shift_jis"),
    ],
)
def test_a_remark_in_any_language_changes_nothing(remark, encoding):
    for saved_as in (encoding, "utf-8", "utf-8-sig", "utf-16"):
        for ending in ("\n", "\r\n"):
            assert parse_rules(LAIR, f"# {remark}{ending}hand = 6{ending}".encode(saved_as)) == {"hand": 6}


@pytest.mark.parametrize("data", [b"", b"\n", b"\xef\xbb\xbf", b"# nothing yet\r\n"])
def test_an_empty_file_sets_nothing(data):
    assert parse_rules(LAIR, data) == {}


def test_a_file_that_is_not_text_is_refused_with_the_cure():
    with pytest.raises(UserError, match="Save it as plain text"):
        parse_rules(LAIR, b"\x89PNG\r\n\x1a\n" + bytes(range(256)))


@pytest.mark.parametrize(
    "text",
    [
        "HAND=6\nSpare Pairs: two\nspoils = Gift   # kinder\n\tabsolution = TRUE",
        "[Options]\n'hand' = '6'\nspare_pairs = 2.0,\nspoils = ‘gift’;\n// why not\nabsolution = yes",
        '[dice]\nwild = "off"\n[lair]\nhand = 0x6\nspare-pairs = +2\nspoils = """gift"""\nabsolution = 1',
        'game = "Liar\'s Lair"\nlair.hand = 6\noptions = {spare-pairs = 2, spoils = "gift", absolution = 1}',
        "```toml\nhand = 6\nspare-pairs = 2\nspoils = gift.\nabsolution = on\n```",
        'hand\u00a0=\u00a06\nspare–pairs＝２\nspoils = "g\\u0069ft"\nabsolution = on\nhand = 6\n\x1a',
    ],
)
def test_rules_as_people_type_them_mean_the_same(text):
    assert parse_rules(LAIR, text.encode()) == MEANING


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("\nhand = 5", "line 2: hand cannot be"),
        ("hand = 4\r\n\r\nHand = 6", "line 3: hand is 6 here but 4 on line 1"),
        ("hand 6", "line 1"),
        ("# nothing\nhand =", "line 2"),
        ("hand = 6 8", "line 1"),
        ("hand = [6]", "line 1"),
        ("hand = 0x" + "f" * 900, "line 1"),
        ("hand = 6; mix = random", "line 1: This line holds two settings"),
        ("hand = 6; mix: random", "line 1: This line holds two settings"),
        ("spoil = gift", 'line 1: Liar\'s Lair has no option "spoil". Did you mean spoils?'),
        ("[lare]\nhand = 6", "line 1"),
        ("game = dice", "line 1: These rules are for"),
        ("[dice]\nwild = off", "only for other games"),
        ("hand = " + "[" * 900, "line 1"),
        ("{\\rtf1 hand = 6}", "plain text"),
    ],
)
def test_broken_or_ambiguous_rules_name_the_line(text, words):
    with pytest.raises(UserError) as caught:
        parse_rules(LAIR, text.encode())
    assert words in str(caught.value).replace("’", "'")


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.binary(max_size=8), st.integers(0, len(CLEAN)), st.integers(0, 4))
def test_damaged_rules_are_valid_or_refused_in_one_line(noise, place, cut):
    data = CLEAN.encode()
    try:
        rules = parse_rules(LAIR, data[:place] + noise + data[place + cut :])
    except UserError as error:
        assert "\n" not in str(error) and "\x1b" not in str(error)
    else:
        assert rules.items() <= resolve_options(LAIR, rules).items()


def test_the_size_limit_is_exactly_one_mebibyte(tmp_path):
    path = tmp_path / "rules.toml"
    path.write_bytes(b"hand = 6 #".ljust(MOST_BYTES))
    assert read_rules(LAIR, path) == {"hand": 6}
    path.write_bytes(b"hand = 6 #".ljust(MOST_BYTES + 1))
    with pytest.raises(UserError, match="over 1 MiB"):
        read_rules(LAIR, path)


def test_a_file_of_nothing_but_line_breaks_is_read_to_its_end():
    with pytest.raises(UserError, match="line 1000001"):
        parse_rules(LAIR, b"\r" * 1_000_000 + b"hand = 5")


@pytest.mark.parametrize("name", ["missing.toml", ".", "nul\0byte"])
def test_an_unreadable_file_is_named(tmp_path, name):
    with pytest.raises(UserError, match=r"Rules file .* cannot be read"):
        read_rules(LAIR, tmp_path / name)


@posix_only
def test_an_endless_device_is_refused():
    with pytest.raises(UserError, match="over 1 MiB"):
        read_rules(LAIR, "/dev/zero")


@posix_only
def test_a_silent_pipe_is_given_up_on(tmp_path, monkeypatch):
    monkeypatch.setattr(rules_file, "PATIENCE_SECONDS", 0.05)
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(UserError, match="did not end"):
        read_rules(LAIR, tmp_path / "pipe")
    os.close(os.open(tmp_path / "pipe", os.O_RDWR))
