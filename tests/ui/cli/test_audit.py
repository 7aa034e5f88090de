import json
import shutil
import zipfile
from dataclasses import replace
from pathlib import Path

import pytest

from p2pliar.audit import audit_files, replay_of
from p2pliar.errors import UserError
from p2pliar.log.local_table import local_key
from p2pliar.log.record import RecordWriter, read_record
from p2pliar.protocol.entries import read_entry, sign
from tests.p2pliar.audit.test_disputes import disputed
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


def test_a_folder_stands_for_the_records_in_it(tmp_path, capsys):
    (tmp_path / "._a.p2pliar").write_text("left by macOS")
    assert main(["audit", str(tmp_path)]) == 2
    assert "holds no .p2pliar file" in capsys.readouterr().err
    copies = [str(shutil.copy(DICE, tmp_path / name)) for name in ("a.p2pliar", "b.p2pliar")]
    assert main(["audit", "--json", str(tmp_path)]) == 0
    assert json.loads(capsys.readouterr().out)["files"] == copies


def test_a_renamed_archive_in_a_folder_is_audited_and_other_files_get_a_note(tmp_path, capsys):
    shutil.copy(DICE, tmp_path)
    archive = Path(shutil.copy(RECORDS.parents[1] / "samples/tournament-1.zip", tmp_path / "Friday.ZIP"))
    with zipfile.ZipFile(tmp_path / "photos.zip", "w") as photos:
        photos.writestr("table.jpg", b"")
    (tmp_path / "older").mkdir()
    assert main(["audit", "--json", str(tmp_path)]) == 0
    out, err = capsys.readouterr()
    assert [each["files"] for each in json.loads(out)["tournaments"]] == [[str(archive)]]
    assert "2 files were skipped" in err and "photos.zip" in err and "older" in err
    archive.write_bytes(archive.read_bytes().replace(b"dice", b"lair"))
    assert main(["audit", str(tmp_path)]) == 2


def test_expect_ignores_spaces_round_the_sign_and_lists_the_signers_when_unmet(capsys):
    signer = audit_files([DICE])[0].signers[0]
    assert main(["audit", DICE, "--expect", f"{signer.name} = {signer.fingerprint}"]) == 0
    assert main(["audit", DICE, "--expect", f"{signer.name}={signer.fingerprint[:9]}"]) == 2
    assert f"{signer.name}={signer.fingerprint}" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("names", "corroborated", "plain", "demanding"),
    [
        ("six-true", True, 0, 0),
        ("six-ejected-live", False, 0, 3),
        ("late-wishes six-ejected-live", False, 0, 3),
        ("six-true six-forged-by-two", True, 1, 1),
        ("poker-losers-fork", False, 3, 3),
    ],
)
def test_corroborated_changes_only_the_exit_code_of_a_valid_result(
    capsys, names, corroborated, plain, demanding
):
    paths = list(map(str, disputed(*names.split())))
    assert main(["audit", "--json", *paths]) == plain
    printed = capsys.readouterr().out
    assert main(["audit", "--json", "--corroborated", *paths]) == demanding
    assert capsys.readouterr().out == printed
    report = json.loads(printed)
    assert report["corroborated"] is corroborated and report["protocol"] == 1


@pytest.mark.parametrize(
    ("name", "warned"), [("six-ejected-live", True), ("six-true", False), ("poker-losers-fork", False)]
)
def test_people_are_told_when_a_result_rests_on_a_minority_and_what_to_do(capsys, name, warned):
    path = str(*disputed(name))
    main(["audit", path])
    words = " ".join(capsys.readouterr().out.split())
    assert ("rests on a minority" in words, "who was dropped" in words) == (warned, warned)
    main(["audit", "--events", path])
    assert ("rests on a minority" in capsys.readouterr().err) == warned


@pytest.mark.parametrize(
    ("names", "said", "unsaid"),
    [
        ("six-true", "corroborated: no minority", "Caution"),
        ("six-true six-forged-by-two", "is the one that stands", "play the match again"),
        ("crossed-resignation-a crossed-resignation-b", "nothing shows which is right", "corroborated"),
        ("poker-losers-fork", "record may go further", "different winners"),
    ],
)
def test_people_are_told_how_far_a_result_can_be_relied_on(capsys, names, said, unsaid):
    main(["audit", *map(str, disputed(*names.split()))])
    words = " ".join(capsys.readouterr().out.split())
    assert said in words and unsaid not in words


def of_a_later_format():
    return Path(DICE).read_bytes().replace(b"record\0\1", b"record\0\x63", 1)


def of_a_later_protocol():
    with open(DICE, "rb") as stream:
        record = read_record(stream)
    message = read_entry(record.charter, record.entries[0]).message
    writer = RecordWriter(replace(record.charter, game="a new game"), local_key(0))
    entry = sign(local_key(message.sender), replace(message, version=99)).entry
    return writer.header() + writer.frame(entry) + writer.seal()


@pytest.mark.parametrize("make", [of_a_later_format, of_a_later_protocol])
def test_a_record_of_a_later_version_is_refused_as_such_and_hides_no_other(tmp_path, capsys, make):
    later = tmp_path / "later.p2pliar"
    later.write_bytes(make())
    assert main(["audit", str(later)]) == 2
    output, errors = capsys.readouterr()
    assert (output, "Upgrade p2pliar" in errors, "damaged" in errors) == ("", True, False)
    with pytest.raises(UserError, match="Upgrade p2pliar"):
        replay_of(later)

    assert main(["audit", "--json", str(later), DICE]) == 2
    report = json.loads(capsys.readouterr().out)
    assert (report["verdict"], [each["file"] for each in report["refused"]]) == ("valid", [str(later)])
    assert main(["audit", str(later), str(RECORDS / "cheat-two-moves.p2pliar")]) == 1
