import io
import os
import plistlib
import shlex
import shutil
import subprocess
import sys
from configparser import RawConfigParser
from pathlib import Path

import pytest
from PIL import Image

from p2pliar.errors import UserError
from p2pliar.storage.folder import DataFolder
from ui.cli.launcher import _write_shortcut, launcher_files
from ui.cli.main import main

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="writes a Linux launcher")


@pytest.fixture(autouse=True)
def shared(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "share"))
    return tmp_path / "share"


@on_linux
def test_the_launcher_starts_the_game_has_an_icon_and_can_be_removed(shared, tmp_path):
    assert main(["launcher"]) == 0
    entry = RawConfigParser()
    entry.read(shared / "applications" / "p2pliar.desktop")
    (tmp_path / "ui.py").write_text("raise SystemExit('a stranger')")
    command = [*shlex.split(entry["Desktop Entry"]["Exec"]), "--version"]
    assert subprocess.check_output(command, cwd=tmp_path, text=True).startswith("p2pliar ")
    with Image.open(entry["Desktop Entry"]["Icon"]) as icon:
        assert icon.size == (256, 256)
    assert main(["launcher", "--remove"]) == 0
    assert [path for path in shared.rglob("*") if path.is_file()] == []


@on_linux
def test_a_place_that_cannot_be_written_is_one_sentence(shared, capsys):
    shared.write_text("")
    assert main(["launcher"]) == 2
    assert str(shared) in capsys.readouterr().err


@pytest.mark.skipif(not shutil.which("gio"), reason="needs gio, which starts entries as GNOME does")
@pytest.mark.parametrize("folder", ["100%", "%f", "my $games", "a=b 50% 'off'", 'back\\slash "`ü`"'])
def test_a_desktop_starts_the_entry_from_an_odd_path(tmp_path, folder):
    python, entry = tmp_path / folder / "python", tmp_path / "p2pliar.desktop"
    python.parent.mkdir()
    python.write_text('#!/bin/sh\necho "$@"')
    python.chmod(0o755)
    entry.write_bytes(next(iter(launcher_files("linux", python).values())))
    assert subprocess.check_output(["gio", "launch", entry], text=True) == "-P -m ui.cli\n"


@on_linux
@pytest.mark.parametrize(
    ("programs", "broken", "words"),
    [
        (["zenity"], {}, "No window can open"),
        (["kdialog", "xmessage"], {}, "No window can open"),
        (["xdg-open"], {"XDG_DATA_HOME": os.devnull}, "p2pliar-"),
        (["notify-send"], {"XDG_DATA_HOME": os.devnull}, os.devnull),
    ],
)
def test_a_click_that_opens_no_window_shows_why(tmp_path, programs, broken, words):
    """Every program but the last fails, as one may on another desktop than its own."""
    for name in programs:
        (tmp_path / name).write_text(f'#!/bin/sh\necho "$@" > "$0.shown"; test {name} = {programs[-1]}')
        (tmp_path / name).chmod(0o755)
    desktop = {"PATH": str(tmp_path), "TMPDIR": str(tmp_path), "DISPLAY": "", "WAYLAND_DISPLAY": "none"}
    command = [sys.executable, "-P", "-m", "ui.cli"]
    done = subprocess.run(command, env=os.environ | desktop | broken, stdin=subprocess.DEVNULL, timeout=120)
    assert done.returncode in (1, 2)
    assert words in (tmp_path / f"{programs[-1]}.shown").read_text()


@on_linux
def test_the_data_folder_is_named_by_its_real_path(shared, tmp_path):
    """A link stands in for the Microsoft Store's redirection, which `realpath` sees through likewise."""
    (tmp_path / "LocalCache").mkdir()
    shared.symlink_to(tmp_path / "LocalCache")
    assert DataFolder().records == tmp_path / "LocalCache" / "p2pliar" / "records"


def test_the_macos_bundle_names_its_own_files():
    files = {path.name: content for path, content in launcher_files("darwin", Path("python")).items()}
    facts = plistlib.loads(files["Info.plist"])
    assert files[facts["CFBundleExecutable"]].startswith(b"#!/bin/sh")
    assert (facts["LSArchitecturePriority"][0], facts["LSRequiresNativeExecution"]) == ("arm64", True)
    assert Image.open(io.BytesIO(files[facts["CFBundleIconFile"]])).format == "ICNS"


def test_a_powershell_that_makes_no_shortcut_is_not_believed(tmp_path, monkeypatch):
    monkeypatch.setattr(subprocess, "run", lambda command, **_: subprocess.CompletedProcess(command, 0))
    with pytest.raises(UserError, match="Make your own"):
        _write_shortcut(tmp_path / "p2pliar.lnk", tmp_path / "p2pliar.ico")
