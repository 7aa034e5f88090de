import os
import shlex
import subprocess
import sys
from configparser import RawConfigParser

import pytest

from tests.processes.peers import LOOPBACK
from tests.released.copies import CHECKOUT, InstalledCopy


@pytest.mark.skipif(sys.platform != "linux", reason="writes a Linux launcher")
def test_a_launcher_that_the_release_made_starts_the_game_after_an_upgrade(release_source, tmp_path):
    # With no display, the home screen is the terminal's.
    desktop = {"PATH": os.defpath, "HOME": str(tmp_path)}
    copy = InstalledCopy(tmp_path / "environment").install(release_source)
    subprocess.run([*copy.command, "launcher"], env=desktop, check=True, capture_output=True)
    copy.install(CHECKOUT)

    entry = RawConfigParser()
    entry.read(tmp_path / ".local" / "share" / "applications" / "p2pliar.desktop")
    command = [*shlex.split(entry["Desktop Entry"]["Exec"]), *LOOPBACK]
    assert command[0].startswith(str(copy.folder))
    done = subprocess.run(command, env=desktop, cwd=tmp_path, input="", capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert "against bots" in done.stdout
