import io
import plistlib
import shlex
import subprocess
import sys
from configparser import RawConfigParser
from pathlib import Path

import pytest
from PIL import Image

from ui.cli.launcher import launcher_files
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


@on_linux
def test_an_odd_path_is_quoted():
    entry = next(iter(launcher_files("linux", Path("/my $games/100%/python")).values()))
    assert b'Exec="/my \\\\$games/100%%/python" ' in entry


def test_the_macos_bundle_names_its_own_files():
    files = {path.name: content for path, content in launcher_files("darwin", Path("python")).items()}
    facts = plistlib.loads(files["Info.plist"])
    assert files[facts["CFBundleExecutable"]].startswith(b"#!/bin/sh")
    assert Image.open(io.BytesIO(files[facts["CFBundleIconFile"]])).format == "ICNS"
