"""The real process, with streams, signals and folders that fail it."""

import json
import os
import shlex
import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full and POSIX signals")

COMMAND = [sys.executable, "-m", "ui.cli"]
PATIENCE_SECONDS = 60


@pytest.fixture(autouse=True)
def buffered_as_for_a_user(monkeypatch):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)


@pytest.fixture
def table(tmp_path):
    folder = ["--data-dir", str(tmp_path / "my data"), "--bind", "127.0.0.1", "--port", "0", "--no-mdns"]
    return ["host", "poker", "--bots", "1", "--option", "rounds=1", "--play", "json", *folder]


@pytest.fixture
def unread():
    """A pipe whose reader has gone."""
    reader, writer = os.pipe()
    os.close(reader)
    yield writer
    os.close(writer)


def run(words, command=COMMAND, **streams):
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | streams
    return subprocess.run([*command, *words], text=True, timeout=PATIENCE_SECONDS, check=False, **streams)


def script(program):
    return [sys.executable, "-c", f"{program}\nimport sys, ui.cli.main\nsys.exit(ui.cli.main.main())"]


@pytest.mark.parametrize("words", [["--help"], ["--version"], ["simulate", "dice"], ["audit", os.devnull]])
def test_output_that_nobody_reads_exits_141_in_silence(words, unread):
    done = run(words, stdout=unread)
    assert (done.returncode, done.stderr) == (141, "")


@pytest.mark.parametrize("words", [["--help"], ["simulate", "dice"]])
def test_output_to_a_full_disk_is_one_sentence(words):
    with open("/dev/full", "w") as full:
        done = run(words, stdout=full)
    assert done.returncode == 2
    assert "disk is full" in done.stderr and done.stderr.count("\n") == 1


def test_a_wrong_call_exits_2_even_if_nobody_reads_why(unread):
    assert run(["simulate", "chess"], stderr=unread).returncode == 2


def test_with_standard_error_closed_no_sentence_lands_among_the_events():
    done = run(["simulate", "chess"], preexec_fn=lambda: os.close(2))
    assert (done.returncode, done.stdout) == (2, "")


def test_a_program_plays_on_when_nobody_reads_standard_error(table, unread):
    done = run(table, input='nonsense\n{"move": "fold", "risky": false}\n', stderr=unread)
    events = [json.loads(line)["event"] for line in done.stdout.splitlines()]
    assert (done.returncode, events.count("ask"), events[-1]) == (0, 2, "end")


def test_the_command_that_is_offered_when_input_ends_resumes_the_match(table):
    stopped = run(table, input="")
    assert stopped.returncode == 2
    _, *words = shlex.split(stopped.stderr.split("`")[-2])
    done = run([*words, "--port", "0"], input='{"move": "fold", "risky": false}\n')
    assert json.loads(done.stdout.splitlines()[-1])["event"] == "end"


def test_ctrl_c_while_the_program_loads_shows_no_traceback():
    interrupt = """
import sys
def on_import(event, arguments):
    if event == "import" and arguments[0].startswith(("p2pliar", "argparse")):
        raise KeyboardInterrupt
sys.addaudithook(on_import)"""
    done = run(["tables", "--no-mdns"], script(interrupt))
    assert (done.returncode, done.stderr) == (130, "")


def test_an_interrupt_does_not_wait_for_a_full_pipe():
    stall = """
import contextlib, os, ui.cli.simulate
def run(_):
    os.set_blocking(1, False)
    with contextlib.suppress(BlockingIOError):
        while True:
            os.write(1, b"x")
    os.set_blocking(1, True)
    print("one more line")
    raise KeyboardInterrupt
ui.cli.simulate.run = run"""
    reader, writer = os.pipe()
    with open(reader), open(writer, "w") as pipe:
        assert run(["simulate", "dice"], script(stall), stdout=pipe).returncode == 130


def test_a_current_folder_that_was_deleted_is_no_fault(tmp_path):
    (tmp_path / "gone").mkdir()
    delete = f"import os\nos.chdir({str(tmp_path / 'gone')!r})\nos.rmdir(os.getcwd())"
    done = run(["resume", "--data-dir", "data", "--bind", "127.0.0.1", "--no-mdns"], script(delete))
    assert done.returncode == 2 and "current folder" in done.stderr
