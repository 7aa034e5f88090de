import json
import socket
import subprocess
import sys

import pytest

from net.address import Address, Contact
from net.invite import Invite
from net.listing import NearbyTable
from p2pliar.doctor import Diagnosis
from ui.cli.commands import COMMANDS
from ui.cli.main import main

LOOPBACK = ["--bind", "127.0.0.1", "--no-mdns"]


@pytest.fixture(autouse=True)
def signals_untouched(monkeypatch):
    monkeypatch.setattr("signal.signal", lambda *_: None)


@pytest.fixture
def refusal(capfd, tmp_path):
    def refusal(*words, play="bot"):
        code = main(["--data-dir", str(tmp_path / "data"), *LOOPBACK, "--play", play, *words])
        output, errors = capfd.readouterr()
        assert output == ""
        return code, errors.splitlines()[-1] if code == 1 else errors.removesuffix("\n")

    return refusal


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        (["hots", "lair"], "host"),
        (["dice"], "p2pliar host dice"),
        (["host"], "GAME"),
        (["host", "lair", "--seat", "3"], "Did you mean --seats"),
        (["host", "lair", "--seats=--"], "whole number"),
        (["host", "lair", "dice"], 'does not expect "dice"'),
        (["host", "lair", "--bots", "sharp"], "whole number"),
        (["host", "lair", "--name", "--private"], "--name"),
        (["--private", "host", "chess"], "no game"),
        (["host", "chess"], "lair"),
        (["host", "lair", "--frobnicate"], "--frobnicate"),
        (["host", "lair", "--seats", "2"], "3 to 8"),
        (["host", "lair", "--seats", "many"], "--seats"),
        (["host", "lair", "--seats", "3", "--bots", "3"], "0 to 2"),
        (["host", "lair", "--bots", "-1"], "--bots"),
        (["host", "lair", "--bots", "8"], "0 to 7"),
        (["host", "lair", "--bot-level", "psychic"], "sharp"),
        (["host", "lair", "--option", "hnad=4"], "hand"),
        (["host", "lair", "--turn-clock", "-5"], "turn clock"),
        (["host", "lair", "--drop-after", "nan"], "seconds"),
        (["host", "lair", "--drop-after", "1e308"], "seconds"),
        (["host", "lair", "--port", "70000"], "port"),
        (["host", "lair", "--bind", "kitchen"], "--bind"),
        (["host", "lair", "--name", "x" * 65], "64"),
        (["host", "lair", "--name", "\x1b\u202e"], "name"),
        (["host", "lair", "--table", "x" * 65], "64"),
        (["join"], "invite"),
        (["join", "p2pl100d02kk7yj7nj9yv0qda67txqr8sg6010hzg0001c2ng0g1hqfe"], "damaged"),
        (["resume"], "no unfinished match"),
        ([], "host, join or resume"),
    ],
)
def test_a_wrong_call_gets_one_line_and_exits_2(refusal, words, expected):
    code, sentence = refusal(*words)
    assert code == 2
    assert expected in sentence and "\n" not in sentence


def test_a_data_folder_under_an_unknown_home_is_a_plain_path(refusal, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("USERPROFILE", raising=False)
    monkeypatch.delenv("HOMEPATH", raising=False)
    code, sentence = refusal("resume", "--data-dir", "~nobody-at-all/data")
    assert code == 2
    assert "no unfinished match" in sentence


def test_an_unwritable_data_folder_is_named(refusal, tmp_path):
    (tmp_path / "data").write_text("a file")
    code, sentence = refusal("host", "lair")
    assert code == 2
    assert str(tmp_path / "data") in sentence and "--data-dir" in sentence


@pytest.mark.parametrize("play", ["bot", "window"])
def test_a_table_that_is_not_there_exits_1_and_names_the_port(refusal, play):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        port = closed.getsockname()[1]
        code, sentence = refusal("join", f"127.0.0.1:{port}", play=play)
    assert code == 1
    assert str(port) in sentence


def test_a_port_that_is_taken_is_named(refusal):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        code, sentence = refusal("host", "lair", "--port", port)
    assert code and port in sentence


@pytest.mark.parametrize("command", [[], *([name] for name in COMMANDS)])
def test_every_command_has_help(command, capsys):
    with pytest.raises(SystemExit) as exit:
        main([*command, "--help"])
    assert exit.value.code == 0
    assert capsys.readouterr().out.startswith(" ".join(["usage: p2pliar", *command]))


def test_without_a_window_the_terminal_takes_over_after_one_sentence(refusal, monkeypatch):
    from ui import window

    def no_display(_):
        raise window.Unavailable("There is no display.")

    monkeypatch.setattr("ui.window.run", no_display)
    monkeypatch.setattr("ui.terminal.run", lambda client: 7 if client.state.screen == "home" else 0)
    assert refusal(play="window") == (7, "There is no display.")


def test_a_fault_is_a_sentence_and_a_file(refusal, monkeypatch, tmp_path):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    monkeypatch.setattr("ui.cli.resume.run", lambda _: 1 // 0)
    code, sentence = refusal("resume")
    (report,) = tmp_path.glob("p2pliar-fault-*")
    assert code == 70 and str(report) in sentence and "Traceback" in report.read_text()


def test_tables_lists_names_as_harmless_text(monkeypatch, capsys):
    invite = Invite(Contact((Address("192.0.2.1", 4800),)), bytes(16))

    async def found(**_):
        return [NearbyTable("id", "Dr.\x1b Who", "lair", invite, False, 1, 4, 1, False, "Dr.\x1b Who")]

    monkeypatch.setattr("p2pliar.desktop.nearby.nearby_tables", found)
    assert main(["tables", "--json"]) == main(["tables"]) == 0
    listed, words = capsys.readouterr().out.split("\n", 1)
    assert [(each["name"], each["game"], each["invite"]) for each in json.loads(listed)] == [
        ("Dr. Who", "lair", str(invite))
    ]
    assert words.startswith("Dr. Who: lair, 1 of 4 seats taken")


def test_tables_with_no_mdns_looks_for_nothing_and_says_so(monkeypatch, capsys):
    monkeypatch.setattr("p2pliar.desktop.nearby.nearby_tables", None)
    assert main(["tables", "--json", "--no-mdns"]) == 0
    output, errors = capsys.readouterr()
    assert json.loads(output) == [] and "--no-mdns" in errors


@pytest.mark.parametrize("name", ["-_-", "--=Bo=--", "-h", "--", "host", "Dr. Who"])
def test_a_name_may_look_like_a_flag_or_a_command(name, monkeypatch):
    given = []
    monkeypatch.setattr("ui.cli.host.run", given.append)
    main(["--name", name, "host", "dice", "--table", name])
    assert [(each.name.strip(), each.table.strip(), each.game) for each in given] == [(name, name, "dice")]


def test_nothing_after_two_dashes_is_a_flag(monkeypatch):
    given = []
    monkeypatch.setattr("ui.cli.join.run", given.append)
    main(["join", "--watch", "--", "-_-"])
    assert [(each.where, each.watch) for each in given] == [(["-_-"], True)]


def test_doctor_takes_a_name_without_quotes_as_join_does(monkeypatch):
    asked = []
    monkeypatch.setattr("ui.cli.doctor.examine", lambda where, **_: asked.append(where) or [])
    monkeypatch.setattr("ui.cli.doctor.probe_display", lambda: Diagnosis("display", "ok", ""))
    assert main(["doctor", "Dr.", "Who"]) == 0
    assert asked == ["Dr. Who"]


def test_a_later_rules_file_overrides_an_earlier_one(tmp_path, capsys):
    (tmp_path / "a").write_text("dice = 2\nwild = off")
    (tmp_path / "b").write_text("dice = 1")
    assert main(["simulate", "dice", "--rules", str(tmp_path / "a"), "--rules", str(tmp_path / "b")]) == 0
    options = json.loads(capsys.readouterr().out.splitlines()[0])["options"]
    assert (options["dice"], options["wild"]) == (1, "off")


def test_a_command_imports_neither_the_others_nor_the_window():
    program = "import sys, ui.cli.main as m; m.main(['audit']); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout.split()
    assert "ui.cli.audit" in loaded
    assert not {"ui.cli.host", "pyglet", "zeroconf", "asyncio"} & set(loaded)
