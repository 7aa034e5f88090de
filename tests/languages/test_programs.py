"""What programs read is the same in every language. Here `de` stands for one that translates everything."""

import json
import re
from contextlib import ExitStack
from pathlib import Path
from zipfile import ZipFile

import pytest

from languages import LANGUAGES, loading
from p2pliar.client.state import Nearby
from p2pliar.desktop.client import DesktopClient
from p2pliar.desktop.config import Config
from p2pliar.errors import UserError
from p2pliar.games import GAME_NAMES
from p2pliar.games.options import find_game
from p2pliar.storage.audited import FILE_NAME
from tests.languages.pseudo import WIDE, Wide, widened
from ui import json_lines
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


def test_the_json_of_standings_does_not_change(run):
    words = ("standings", "--json", "--afresh", *AUDITED)
    english, other = run("en", *words), run("de", *words)
    assert english[:2] == other[:2]
    assert json.loads(other[1])["skipped"] and WIDE.search(other[2])


def test_what_the_standings_remember_does_not_change(run, tmp_path):
    for code in ("en", "de"):
        run(code, "standings", *AUDITED, "--data-dir", str(tmp_path / code))
    assert (tmp_path / "de" / FILE_NAME).read_bytes() == (tmp_path / "en" / FILE_NAME).read_bytes()


def test_the_json_of_nearby_tables_does_not_change(run, monkeypatch):
    table = Nearby("Den", "Den", "dice", "invite", 4, 1, playing=False, private=True, obstacle="private")
    monkeypatch.setattr("ui.cli.tables.look_around", lambda *_where, short: (table,))
    english = run("en", "tables", "--json")
    assert json.loads(english[1])[0]["obstacle"]
    assert run("de", "tables", "--json")[:2] == english[:2]
    assert WIDE.search(run("de", "tables")[1])


def test_a_refused_move_is_explained_in_the_language_and_asked_for_again_in_json(run, tmp_path, monkeypatch):
    lines = [b"no move\n", b""]
    monkeypatch.setattr("ui.json_moves.MoveLines.read", lambda _self: lines.pop(0))
    table = ("host", "dice", "--seats", "2", "--bots", "1", "--play", "json", "--port", "0")
    code, output, words = run("de", *table, *LOOPBACK, "--data-dir", str(tmp_path))
    events = [json.loads(line) for line in output.splitlines()]
    first, again = (each for each in events if each["event"] == "ask")
    assert (code, first) == (2, again)
    assert not WIDE.search(str(events))
    assert widened("That line is not JSON.") in words


def test_nothing_translated_enters_the_events_or_the_archive_of_a_tournament(run, tmp_path, monkeypatch):
    opening = ("tournament", "host", "dice", "--entrants", "4", "--rounds", "1", "--option", "dice=1")
    playing = ("--play", "bot", "--port", "0", "--data-dir", str(tmp_path / "host"))
    with ExitStack() as guests:

        def emit_and_invite(event):
            emit(event)
            if isinstance(event, dict) and event["event"] == "lobby":
                for name in ("Ada", "Bruno", "Cleo"):
                    config = Config(
                        tmp_path / name, name, "127.0.0.1", 0, mdns=False, unattended=True, autoplay="random"
                    )
                    guests.enter_context(DesktopClient(config)).join(event["invite"])

        emit = json_lines._emit
        monkeypatch.setattr(json_lines, "_emit", emit_and_invite)
        code, output, _words = run("de", *opening, *playing, *LOOPBACK)
    events = [json.loads(line) for line in output.splitlines()]
    assert (code, events[-1]["event"]) == (0, "standings")
    assert not WIDE.search(str(events))
    with ZipFile(archive := events[-1]["archive"]) as files:
        packed = b"".join(name.encode() + files.read(name) for name in files.namelist())
    assert not re.search(WIDE.pattern * 2, packed.decode(errors="replace"))
    assert run("de", "audit", "--json", archive)[:2] == run("en", "audit", "--json", archive)[:2]
