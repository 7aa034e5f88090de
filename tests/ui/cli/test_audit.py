import json
import shutil
from pathlib import Path

import pytest

from p2pliar.audit import audit_files
from ui.cli.main import main

RECORDS = Path(__file__).parents[2] / "vectors" / "records"
DICE = str(RECORDS / "dice.p2pliar")


@pytest.fixture(autouse=True)
def signals_untouched(monkeypatch):
    monkeypatch.setattr("signal.signal", lambda *_: None)


def test_a_pattern_that_the_shell_left_alone_is_expanded(tmp_path, capsys):
    folder = tmp_path / "party [2]"
    folder.mkdir()
    copies = [str(shutil.copy(DICE, folder / name)) for name in ("a.p2pliar", "b.p2pliar")]
    assert main(["audit", "--json", str(folder / "*.p2pliar")]) == 0
    assert json.loads(capsys.readouterr().out)["files"] == copies
    assert main(["audit", str(folder / "*.txt")]) == 2
    assert "*.txt" in capsys.readouterr().err


def test_expect_ignores_spaces_round_the_sign_and_lists_the_signers_when_unmet(capsys):
    signer = audit_files([DICE])[0].signers[0]
    assert main(["audit", DICE, "--expect", f"{signer.name} = {signer.fingerprint}"]) == 0
    assert main(["audit", DICE, "--expect", f"{signer.name}={signer.fingerprint[:9]}"]) == 2
    assert f"{signer.name}={signer.fingerprint}" in capsys.readouterr().err
