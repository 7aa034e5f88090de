import pytest

from tools.languages.bypasses import everywhere, in_html, in_javascript, in_python


def test_no_words_for_players_bypass_the_catalogues():
    assert everywhere() == {}


@pytest.mark.parametrize(
    ("line", "fault"),
    [
        ('say("Your turn")', "unmarked"),
        ('button("done", "Done")', "unmarked"),
        ('say("Referee’s sheet")', "unmarked"),
        ('say("A die")', "unmarked"),
        ('say("Keys ↓ and ↑")', "unmarked"),
        ('say("from 1 to 6")', "unmarked"),
        ('say("close p2pliar")', "unmarked"),
        ('say(f"{name} wins")', "unmarked"),
        ('say(f"round {number}")', "unmarked"),
        ('raise UserError("The table is full.")', "unmarked"),
        ('say(_("{name} wins").format(name="the bot"))', "unmarked"),
        ('say(_("Yes" if sure else "No"))', "unmarked"),
        ('say(_(f"{name} wins"))', "put together"),
        ('say(_("{name} wins".format(name=name)))', "put together"),
        ('say(_("{} wins").format(name))', "a place with no name"),
        ('TypedCommand("say TEXT", "talk to the table")', "unmarked: 'talk to the table'"),
        ('raise Malformed(_("it is too long"))', "evidence"),
        ("say(spec.title)", "needs _()"),
    ],
)
def test_a_bypass_is_found(line, fault):
    assert next(in_python(f"def show():\n    {line}")).startswith(f"2: {fault}")


@pytest.mark.parametrize("source", ['A = _("Go")', 'class A:\n b = _("Go")', 'def a(b=_("Go")): ...'])
def test_a_translation_that_would_never_change_is_found(source):
    assert "translated on import" in next(in_python(source))


def test_evidence_may_be_marked_but_is_never_translated_where_it_is_made():
    source = 'def check():\n    raise Invalid({}("it is cut short"))'
    assert [len(list(in_python(source.format(mark), evidence=True))) for mark in ("", "N_", "_")] == [0, 0, 1]


def test_marked_words_keys_and_words_for_programmers_pass():
    source = '''
"""A module."""
TITLE = NC_("a button", "Call")
def show():
    say(_(TITLE), _(spec.title), ngettext("One die", "{count} dice", count), "move/call")
    font("Lair Sans")  # Not translated: a name.
    digest("deck pair"), TypedCommand("say TEXT"), Malformed("it is too long")
    raise ValueError("no such seat")
'''
    assert list(in_python(source)) == []


def test_a_bypass_on_the_phones_page_is_found():
    assert len(list(in_html("<p data-say>Marked</p><p>Not marked</p><input placeholder='Name'>"))) == 2
    assert len(list(in_javascript('stop(N_("It is marked."));\nstop("It is not.");'))) == 1
