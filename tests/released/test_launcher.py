import os
import shlex
import shutil
import subprocess
import sys
import venv
from configparser import RawConfigParser

import pytest

from run import TOOLS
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


@pytest.mark.parametrize(
    ("made_by_run_py", "words", "steps"),
    [(True, [], ["install", "start"]), (True, ["audit"], ["start"]), (False, [], ["start"])],
)
def test_a_launcher_into_the_environment_of_run_py_installs_new_libraries_first(
    tmp_path, made_by_run_py, words, steps
):
    package, environment = tmp_path / "ui" / "cli", tmp_path / ".venv"
    package.mkdir(parents=True)
    shutil.copy(CHECKOUT / "ui" / "cli" / "__main__.py", package)
    (package / "main.py").write_text("def main(): print('start')")
    (tmp_path / "run.py").write_text("def install(extras): print('install' + extras)")
    venv.create(environment)
    if made_by_run_py:
        (environment / "installed-0123").touch()
    python = environment / TOOLS.name / "python"
    printed = subprocess.check_output([python, "-E", "-m", "ui.cli", *words], cwd=tmp_path, text=True)
    assert printed.split() == steps
