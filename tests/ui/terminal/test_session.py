import os
import re
import signal
import subprocess

import pytest

from p2pliar.audit import audit_files
from tests.ui.terminal.pty_player import PATIENCE_SECONDS, PtyPlayer, command_for

termios = pytest.importorskip("termios", reason="needs a pseudo-terminal")

LAIR = ("lair", "--seats", "3", "--bots", "2", "--option", "sudden-death=1")
DICE = ("dice", "--seats", "2", "--option", "dice=1")
POKER = ("poker", "--bots", "1", "--option", "rounds=2")


@pytest.fixture
def start(tmp_path):
    players = []

    def start(name, *words, **environment):
        players.append(PtyPlayer(command_for(tmp_path / name, name, *words), **environment))
        return players[-1]

    yield start
    for player in players:
        player.close()


def verdicts(folder):
    return [report.verdict for report in audit_files(sorted(folder.rglob("*.p2pliar")))]


@pytest.mark.parametrize("table", [LAIR, POKER], ids=["lair", "poker"])
def test_a_match_is_played_to_its_end_in_plain_ascii(start, tmp_path, table):
    player = start("Zoë", "host", *table, TERM="dumb", PYTHONIOENCODING="ascii")
    player.expect("Ready to play")
    player.type("ready")
    player.expect("Clockwise")
    player.play_to_the_end()
    player.type("q")
    assert player.process.wait(PATIENCE_SECONDS) == 0
    assert player.raw.isascii() and b"\x1b" not in player.raw and b"Zoe (you)" in player.raw
    assert verdicts(tmp_path) == ["valid"]
    assert termios.tcgetattr(player.terminal)[3] & termios.ECHO


def test_dice_is_played_from_the_home_menu_and_again_as_a_rematch(start, tmp_path):
    player = start("Ann")
    for question, answer in (("What would you like", "1"), ("Which game", "dice")):
        player.expect(question)
        player.type(answer)
    player.expect("Your turn >")
    player.type("resign")
    player.expect(r"Resign this match\?")
    player.type("y")
    player.expect(r"What next\?")
    player.type("2")
    for question, answer in (("Ready to play", "set dice=1"), ("dice=1[\\s\\S]*Ready to play", "ready")):
        player.expect(question)
        player.type(answer)
    player.expect("Clockwise")
    player.play_to_the_end()
    player.type("rematch")
    player.expect("Clockwise")
    player.play_to_the_end()
    player.type("leave")
    player.expect("What would you like")
    os.write(player.keys, b"\x04")
    assert player.process.wait(PATIENCE_SECONDS) == 0
    assert b"\x1b[1;36m" in player.raw
    assert verdicts(tmp_path) == ["valid"] * 3


def test_two_terminals_chat_and_one_returns_after_ctrl_c(start):
    host = start("Ann", "host", *DICE)
    guest = start("李明", "join", host.expect(r"invite:\s+(\S+)\s")[1])
    guest.expect("Ready to play")
    guest.type("say 你好 \u202e🎲")
    host.expect(r"\[chat\] 李明: 你好 🎲")
    for player in (host, guest):
        player.type("ready")
    for player in (host, guest):
        player.expect("Your dice")
    guest.process.send_signal(signal.SIGINT)
    guest.expect("p2pliar resume")
    guest.process.wait(PATIENCE_SECONDS)
    assert termios.tcgetattr(guest.terminal)[3] & termios.ECHO
    guest = start("李明", "resume")
    guest.expect("Your dice")
    guest.type("resign")
    guest.expect(r"Resign this match\?")
    guest.type("y")
    host.expect(r"Result[\s\S]*win")


def test_ctrl_d_during_a_match_quits_like_q(start):
    player = start("Ann", "host", *POKER)
    player.expect("Ready to play")
    player.type("ready")
    player.expect("Your turn >")
    os.write(player.keys, b"\x04")
    player.expect("The match is saved")
    assert player.process.wait(PATIENCE_SECONDS) == 0


def test_the_arrows_edit_and_recall_a_line_and_no_color_means_no_colour(start):
    player = start("Ann", "host", *DICE, NO_COLOR="1")
    player.expect("Ready to play")
    player.type("say hllo" + "\x1b[D" * 3 + "e")
    player.expect(r"\[chat\] Ann: hello[\s\S]*>")
    player.type("\x1b[A again")
    player.expect(r"\[chat\] Ann: hello again")
    os.write(player.keys, b"\x03")
    assert player.process.wait(PATIENCE_SECONDS) == 130
    assert not re.search(rb"\x1b\[[\d;]*[1-9][\d;]*m", player.raw)
    assert termios.tcgetattr(player.terminal)[3] & termios.ECHO


def test_piped_answers_wait_for_their_questions_and_their_end_is_no_crash(tmp_path):
    command = command_for(tmp_path, "Ann", "host", *POKER)
    ran = subprocess.run(
        command, input=b"ready\r\nnonsense\nfold", capture_output=True, timeout=PATIENCE_SECONDS
    )
    assert ran.returncode == 2
    assert b"not one of the choices" in ran.stdout and b"Round 2" in ran.stdout and b"\x1b" not in ran.stdout
    assert b"p2pliar resume" in ran.stderr and b"Traceback" not in ran.stderr
