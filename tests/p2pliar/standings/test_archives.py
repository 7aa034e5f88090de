import json
import shutil
import zipfile

import pytest

from p2pliar.log.local_table import local_key
from p2pliar.standings import archives
from p2pliar.tournament.archive import unzipped, zipped
from tests.faults.tournaments import hall, opened, rows_of, run_out
from tests.p2pliar.standings.evenings import evening
from tests.p2pliar.standings.test_commands import Page
from tests.p2pliar.standings.test_commands import run as run


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """Five at tables of two, so with byes. Gives two entrants' folders of records, and what one was shown."""
    folder = tmp_path_factory.mktemp("tournament")
    with hall() as world:
        machines = opened(world, 5, 2, 2)
        run_out(world)
        for number, machine in enumerate(machines[:2]):
            shutil.copytree(machine.path / "records", folder / str(number))
        return folder, rows_of(machines[0].standings[-1])


@pytest.fixture
def archive(played):
    return next((played[0] / "0").glob("*.zip"))


def rows(out):
    players = json.loads(out)["players"]
    return [(row["fingerprint"], row["played"], row["points"], row["place"]) for row in players]


def test_an_archive_gives_what_its_entrants_saw_alone_among_its_copies_and_from_memory(
    run, played, archive, monkeypatch
):
    for path in (archive, played[0]):
        code, out, _ = run("standings", path, "--json")
        assert (code, rows(out), json.loads(out)["tournament"]["verdict"]) == (0, played[1], "valid")
    monkeypatch.delattr(archives, "audit_archives")
    assert run("standings", played[0], "--json")[1] == out


def test_in_a_season_its_tables_count_like_other_matches(run, archive, tmp_path):
    evening(tmp_path, 1)
    found = json.loads(run("standings", archive, tmp_path, "--json")[1])
    assert (found["tournament"], len(found["matches"]), len(found["players"])) == (None, 5, 8)


def test_nothing_counts_from_an_archive_that_was_altered_after_its_audit(run, archive, tmp_path):
    copy, data = shutil.copy(archive, tmp_path / "copy.zip"), archive.read_bytes()
    assert run("standings", copy)[0] == 0
    members = unzipped(data)
    first, second = sorted(name for name in members if name.startswith("round"))[:2]
    swapped = zipped(members | {first: members[second], second: members[first]}, local_key(0))
    for spoiled in (data[:-1] + b"x", data[: len(data) // 2], swapped):
        copy.write_bytes(spoiled)
        code, out, err = run("standings", copy, "--json")
        assert (code, out) == (2, "") and "fails its audit" in err


def test_a_missing_record_ends_the_standings_at_the_round_before(run, archive, tmp_path):
    members = unzipped(archive.read_bytes())
    del members[max(name for name in members if name.startswith("round"))]
    (tmp_path / "cut.zip").write_bytes(zipped(members, local_key(0)))
    code, out, _ = run("standings", tmp_path / "cut.zip")
    assert code == 3 and "not final" in out and "2 matches" in out


def test_another_zip_file_is_only_noted(run, tmp_path):
    evening(tmp_path, 1)
    with zipfile.ZipFile(tmp_path / "photos.zip", "w") as photos:
        photos.writestr("beach.jpg", b"sand")
    code, out, _ = run("standings", tmp_path, "--json")
    assert (code, [each["why"] for each in json.loads(out)["skipped"]]) == (0, ["other"])


def test_the_recap_of_a_tournament_charts_its_rounds(run, archive, tmp_path):
    assert run("recap", archive, tmp_path / "recap.html")[0] == 0
    assert "Points after each round" in Page(tmp_path / "recap.html").text
