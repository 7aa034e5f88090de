import json
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from p2pliar.audit import audit_files
from tests.ui.window.desktop import AVAILABLE, LOOPBACK, ROOT, Desktop, play_out
from ui.window.kit import theme

pytestmark = pytest.mark.skipif(not AVAILABLE, reason="needs Xvfb and xdotool")

needs_xclip = pytest.mark.skipif(not shutil.which("xclip"), reason="needs xclip")
SHORT_MATCH = {
    "lair": ("setup/seats/less",),
    "dice": ("setup/seats/less",) * 2 + ("setup/rules",) + ("option/dice/less",) * 4,
    "poker": ("setup/rules", "option/rounds/more"),
}


@pytest.fixture
def desktop(tmp_path):
    with Desktop(tmp_path) as desktop:
        yield desktop


def audited(sight):
    return audit_files([Path(sight["result"]["record"])])[0]


def test_a_whole_lair_match_is_played_by_clicks_against_two_other_processes(desktop):
    window = desktop.window("Ada", "host", "lair", "--seats", "3")
    invite = window.until(lambda sight: sight["invite"])["invite"]
    others = [desktop.bot(name, "join", invite) for name in ("Bruno", "Imani")]
    window.until(lambda sight: "seat/2/remove" in sight["controls"])
    window.press("ready")
    window.until(lambda sight: sight["asked"] is not None)
    assert desktop.xdotool("search", "--name", "Your turn").strip()
    (sight,) = play_out(window)
    ends = [json.loads(other.communicate(timeout=60)[0].splitlines()[-1]) for other in others]
    assert [end["winners"] for end in ends] == [sight["result"]["winners"]] * 2
    assert window.moves_made >= 2
    assert audited(sight).verdict == "valid"
    window.process.stdin.close()
    window.process.wait(30)
    replay = desktop.window("Ada", "replay", sight["result"]["record"], flags=())
    replay.press("replay/end")
    replay.until(lambda sight: sight["replay"] > 5)
    replay.press("replay/close")
    assert replay.process.wait(30) == 0


@pytest.mark.parametrize("by_keyboard", [False, True], ids=["mouse", "keyboard"])
def test_each_game_is_played_from_the_home_screen_with_one_device_alone(desktop, by_keyboard):
    window = desktop.window("Ada")
    window.by_keyboard = by_keyboard
    for game, shortening in SHORT_MATCH.items():
        window.moves_made = 0
        # From Party to Classic, whose options the shortening starts from.
        window.press(f"play/{game}", "setup/set/more", *shortening, "setup/start")
        (sight,) = play_out(window)
        report = audited(sight)
        assert (report.verdict, report.charter.game) == ("valid", game)
        assert window.moves_made
        if game != "poker":
            window.press("result/leave")
    window.press("result/replay", "replay/right", "replay/right", "replay/left")
    window.until(lambda sight: sight["replay"] == 2)


@needs_xclip
def test_a_clipboard_whose_owner_hangs_does_not_hang_the_window(desktop):
    owner = desktop.offer_to_paste("never")
    window = desktop.window("Ada")
    window.look()
    owner.send_signal(signal.SIGSTOP)
    desktop.callback(owner.send_signal, signal.SIGCONT)
    window.press("paste", "settings", "dialog/close")
    assert not window.look()["texts"].get("where")


@needs_xclip
def test_two_windows_meet_by_a_pasted_invite_talk_and_play_a_rematch(desktop, tmp_path):
    with Desktop(tmp_path) as other:
        host = desktop.window("Ada", "host", "dice", "--seats", "2", "--option", "dice=1")
        guest = other.window("Zoë")
        host.press("invite")
        host.look()
        copied = desktop.clipboard()
        assert copied == host.look()["invite"]
        other.offer_to_paste(f" `{copied}`\n")
        guest.press("paste", "join", "chat/say")
        other.xdotool("type", "Good luck!")
        other.xdotool("key", "Return")
        host.until(lambda sight: sight["chat"] == ["Good luck!"])
        matches = []
        for onward in ("ready", "result/rematch"):
            for window in (host, guest):
                window.press(onward)
            for window in (host, guest):
                window.until(lambda sight: sight["match"] not in (None, *matches))
            here, there = play_out(host, guest)
            assert (here["match"], here["result"]["winners"]) == (there["match"], there["result"]["winners"])
            matches.append(here["match"])
        assert here["scores"] == there["scores"] == [2, 2]


def test_clicks_land_where_things_are_drawn_at_any_size(tmp_path):
    with Desktop(tmp_path, (3840, 2160)) as desktop:
        window = desktop.window("Ada")
        window.look()
        handle = desktop.xdotool("search", "--name", "^p2pliar$").split()[0]
        for size in ([1024, 640], [1600, 1000], [3840, 2160]):
            desktop.xdotool("windowsize", handle, *size)
            x, y = window.until(lambda sight, size=size: sight["size"] == size)["controls"]["play/dice"][
                "pixel"
            ]
            under_label = (x, y + round(16 * size[1] / 800))
            window.until(lambda _, at=under_label: _is_brass(desktop.grab().getpixel(at)))
            window.press("play/dice", "dialog/close")


def test_f11_enters_and_leaves_full_screen_and_the_window_keeps_its_class(desktop):
    window = desktop.window("Ada")
    window.look()
    for wanted in (True, False):
        desktop.xdotool("mousemove", 500, 300, "key", "F11")
        window.until(lambda sight, wanted=wanted: sight["fullscreen"] == wanted)
    assert desktop.xdotool("search", "--class", "^p2pliar$").strip()


def _is_brass(pixel):
    return all(abs(level - brass) < 45 for level, brass in zip(pixel, theme.BRASS[:3], strict=True))


def test_without_opengl_one_sentence_is_followed_by_the_terminal(tmp_path):
    with Desktop(tmp_path, extra=("-extension", "GLX")) as desktop:
        command = [sys.executable, "-m", "ui.cli", *LOOPBACK, "--data-dir", str(tmp_path)]
        done = subprocess.run(
            command, env=desktop.environment, cwd=ROOT, input="", capture_output=True, text=True, timeout=60
        )
    assert "OpenGL 3.3" in done.stderr.splitlines()[0]
    assert "Traceback" not in done.stderr
    assert "against bots" in done.stdout
