import os
import runpy
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

from p2pliar.audit import audit_files

EXAMPLE = Path(__file__).parents[2] / "examples" / "outside_bot.py"


@pytest.mark.parametrize(
    "table",
    [
        "lair --seats 3 --bots 2 --option sudden-death=1",
        "dice --seats 2 --bots 1 --option dice=3",
        "poker --bots 1 --option rounds=3",
    ],
)
def test_the_example_plays_a_whole_match_with_the_standard_library_alone(table, tmp_path):
    flags = ["--data-dir", tmp_path, "--bind", "127.0.0.1", "--port", "0", "--no-mdns"]
    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
    ran = subprocess.run(
        [sys.executable, "-S", EXAMPLE, "host", *table.split(), *flags],
        env=os.environ | {"PATH": path},
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert ran.returncode == 0, ran.stderr
    assert "legal move" not in ran.stderr
    record = Path(ran.stdout.rpartition("The record is ")[2].strip())
    assert [report.verdict for report in audit_files([record])] == ["valid"]


def test_with_no_command_installed_the_example_uses_the_checkout(monkeypatch):
    monkeypatch.setattr("shutil.which", lambda _: None)
    found = runpy.run_path(str(EXAMPLE))["find_p2pliar"]()
    assert found == [sys.executable, str(EXAMPLE.resolve().parents[1] / "run.py")]
