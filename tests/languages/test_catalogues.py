from io import StringIO

import pytest
from babel.messages.pofile import read_po

from languages import ENGLISH, LANGUAGES, NC_, OFFERED, _, loading, ngettext, pgettext, sentences
from tools.languages import catalogues

GERMAN = r"""
msgid ""
msgstr ""
"Language: de\n"
"Plural-Forms: nplurals=2; plural=(n != 1);\n"
"Content-Type: text/plain; charset=utf-8\n"

msgid "{name} wins with --seed."
msgstr "{name} gewinnt mit --seed."

msgid "a die"
msgid_plural "{count} dice"
msgstr[0] "ein Würfel"
msgstr[1] "{count} Würfel"

msgctxt "dice"
msgid "Call"
msgstr "Anzweifeln"
"""


@pytest.fixture(scope="module")
def messages():
    return catalogues.template()


@pytest.mark.parametrize("code", [code for code in LANGUAGES if code != ENGLISH])
def test_translations_are_sound_and_an_offered_language_lacks_none(code, messages):
    catalogue = catalogues.read(code)
    assert list(catalogues.mistakes(catalogue)) == []
    assert code not in OFFERED or list(catalogues.gaps(catalogue, messages)) == []


def test_messages_are_found_in_python_html_and_javascript(messages):
    assert all(each in messages for each in ("{others} and {last}", "Take a seat", "Making your keys…"))


@pytest.mark.parametrize(
    ("old", "new", "faults"),
    [
        ("", "", []),
        ('"Anzweifeln"', '""', ["missing"]),
        ('msgctxt "dice"', 'msgctxt "poker"', ["missing"]),
        ('msgctxt "dice"', '#, fuzzy\nmsgctxt "dice"', ["fuzzy"]),
        ("{name} gewinnt", "{Name} gewinnt", ["placeholders"]),
        ("{name} gewinnt", "Er gewinnt", ["placeholders"]),
        ("{name} gewinnt", "{name gewinnt", ["placeholders"]),
        ("mit --seed", "mit --saat", ["placeholders"]),
        ("{count} Würfel", "viele Würfel", ["placeholders"]),
        ('msgstr[1] "{count} Würfel"', "", ["missing", "plural forms"]),
        ("nplurals=2; plural=(n != 1)", "nplurals=3; plural=n", ["missing", "plural forms", "plural forms"]),
    ],
)
def test_a_faulty_translation_is_found(old, new, faults):
    wanted, catalogue = read_po(StringIO(GERMAN)), read_po(StringIO(GERMAN.replace(old, new)))
    found = (*catalogues.gaps(catalogue, wanted), *catalogues.mistakes(catalogue))
    assert [each.split(":")[0] for each in found] == faults


def test_a_catalogue_is_spoken_straight_from_the_translators_file(tmp_path, monkeypatch):
    (tmp_path / "xx.po").write_text(f'{GERMAN}\n#, fuzzy\nmsgid "Go"\nmsgstr "Gehen"\n', encoding="utf-8")
    monkeypatch.setattr(loading, "FOLDER", tmp_path)
    with loading.speaking("xx"):
        assert [ngettext("a die", "{count} dice", count) for count in (1, 0)] == [
            "ein Würfel",
            "{count} Würfel",
        ]
        assert _(NC_("dice", "Call")) == pgettext("dice", "Call") == "Anzweifeln"
        assert [_("Call"), _(NC_("poker", "Call")), _("Go"), _("")] == ["Call", "Call", "Go", ""]
    assert pgettext("dice", "Call") == "Call"


def test_chinese_sentences_need_no_space_between_them():
    assert sentences("One.", "", " Two?", "三。", "四。") == "One. Two? 三。四。"
