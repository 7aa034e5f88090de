"""What programs read is the same in every language. Here `de` stands for one that translates everything."""

import json
import re
from pathlib import Path

import pytest

from languages import LANGUAGES, loading
from p2pliar.errors import UserError
from p2pliar.games import GAME_NAMES
from p2pliar.games.options import find_game
from tests.languages.pseudo import WIDE, Wide
from ui.cli.doctor_window import _no_window
from ui.cli.main import main

RECORDS = Path(__file__).parents[1] / "vectors/records"
LOOPBACK = ("--bind", "127.0.0.1", "--no-mdns")
AUDITED = [
    str(RECORDS / f"{name}.p2pliar") for name in ("dice", "cheat-two-moves", "cut-short", "damaged-bit")
]


@pytest.fixture
def run(monkeypatch, capfd):
    real = loading.translations
    monkeypatch.setattr(
        loading, "translations", lambda binary: Wide() if binary == loading.compiled("de") else real(binary)
    )
    monkeypatch.delenv("DISPLAY", raising=False)

    def run(code, *words):
        return main([*words, "--language", code]), *capfd.readouterr()

    return run


@pytest.mark.parametrize(
    "words",
    [
        *(("simulate", game, "--seed", "1", "--bots", "random") for game in GAME_NAMES),
        *(("audit", "--json", record) for record in (*AUDITED, __file__)),
        ("audit", "--events", AUDITED[1]),
    ],
    ids=lambda words: "-".join(Path(word).stem for word in words),
)
def test_output_and_exit_codes_do_not_change(run, words):
    code, output, _words = run("en", *words)
    assert [json.loads(line) for line in output.splitlines()]
    for language in list(LANGUAGES)[1:]:
        assert run(language, *words)[:2] == (code, output)


def test_the_doctors_json_does_not_change(run, monkeypatch):
    monkeypatch.setattr("ui.cli.doctor.probe_display", lambda: _no_window("No display."))
    words = ("doctor", "--json", *LOOPBACK, "no..address")
    assert run("de", *words)[:2] == run("en", *words)[:2]
    assert WIDE.search(run("de", "doctor", *LOOPBACK, "no..address")[1])


@pytest.mark.parametrize("words", [("simulate", "chess"), ("relay", "--bind", "nowhere"), ("audit",)])
def test_a_refusal_changes_its_words_and_keeps_its_exit_code(run, words):
    english, other = run("en", *words), run("de", *words)
    assert english[:2] == other[:2] == (2, "")
    assert WIDE.search(other[2]) and not WIDE.search(english[2])


def test_nothing_translated_enters_the_events_or_the_record_of_a_real_match(run, tmp_path):
    table = (
        "host",
        "dice",
        "--seats",
        "2",
        "--bots",
        "1",
        "--option",
        "dice=1",
        "--play",
        "bot",
        "--port",
        "0",
    )
    code, output, _words = run("de", *table, *LOOPBACK, "--data-dir", str(tmp_path))
    events = [json.loads(line) for line in output.splitlines()]
    assert (code, events[-1]["event"]) == (0, "end")
    record = Path(events[-1]["record"])
    assert not WIDE.search(f"{events}{record.name}")
    # Keys are random bytes, and hold one wide letter by chance now and then, but hardly two in a row.
    assert not re.search(WIDE.pattern * 2, record.read_bytes().decode(errors="replace"))


def test_a_program_that_imports_p2pliar_gets_english_errors():
    with pytest.raises(UserError, match=r'^There is no game "chess"\. Choose'):
        find_game("chess")
