import json
import shutil
import zipfile
from io import BytesIO
from pathlib import Path
from random import Random

import pytest

from crypto.signing import SigningKey
from p2pliar.audit.archive import ArchiveReport, audit_archive, audit_archives
from p2pliar.audit.report import Report, Verdict
from p2pliar.errors import UserError
from p2pliar.log.local_table import LocalTable, local_charter, record_of
from p2pliar.log.record import Damaged, read_record
from p2pliar.protocol.wire import decode, pack, unpack
from p2pliar.storage.folder import DataFolder
from p2pliar.storage.identity import claim
from p2pliar.storage.tournament_files import TournamentFolder, tournament_to_resume
from p2pliar.table.effects import OpenTournament
from p2pliar.tournament import results
from p2pliar.tournament.archive import MAX_ARCHIVE, MAX_MEMBERS, SlipBundle, bundles, unzipped, zipped
from p2pliar.tournament.charter import read_charter
from p2pliar.tournament.ledger import SlipLedger
from p2pliar.tournament.results import sealed_record
from p2pliar.tournament.slips import EntrantRoll, read_slip
from ui.cli.commands import run

SAMPLES = Path(__file__).parent.parent / "samples"
SAMPLE = SAMPLES / "tournament-1.zip"
FORGER = SigningKey(bytes(32))
FIRST, SECOND, LAST = "round-01-table-01.p2pliar", "round-01-table-02.p2pliar", "round-02-table-02.p2pliar"


def audited(tmp_path, data):
    (path := tmp_path / "archive.zip").write_bytes(data)
    return audit_archive(path)


def slips_of(members):
    return list(decode(SlipBundle, members["slips-1"]).slips)


def foreign_record():
    table = LocalTable(local_charter("dice", range(2), {"dice": 1}, version=2, witnesses=1))
    table.play()
    return record_of(table.players[0])


def shortened(data):
    record = read_record(BytesIO(data))
    return results.record_of(record.charter, record.entries[:5], FORGER)


def with_an_entry_twice(data):
    record = read_record(BytesIO(data))
    return results.record_of(record.charter, [record.entries[0], *record.entries], FORGER)


def applications_in(members):
    roll = read_slip(read_charter(members["charter"]).id, slips_of(members)[0])
    return decode(EntrantRoll, roll.body).applications


def test_the_sample_is_valid_and_gives_its_standings(capsys):
    assert run(["audit", "--json", "--corroborated", str(SAMPLE)]) == 0
    printed = json.loads(capsys.readouterr().out)
    assert [(each["played"], each["points"]) for each in printed["players"]] == [
        (2, 24),
        (2, 12),
        (2, 12),
        (2, 0),
    ]
    assert [each["verdict"] for each in printed["tournaments"][0]["reports"]] == ["valid"] * 4
    first = printed["players"][0]
    assert run(["audit", str(SAMPLE), "--expect", f"{first['name']}={first['fingerprint']}"]) == 0
    assert first["fingerprint"] in capsys.readouterr().out
    with pytest.raises(UserError, match="Nobody called Zed"):
        run(["audit", str(SAMPLE), "--expect", f"Zed={first['fingerprint']}"])


CHANGES = {
    "swapped records": (lambda m: m | {FIRST: m[SECOND], SECOND: m[FIRST]}, "damaged", "of another match"),
    "foreign record": (lambda m: m | {FIRST: foreign_record()}, "damaged", "of another match"),
    "extra record": (lambda m: m | {"../../extra.p2pliar": foreign_record()}, "damaged", "no sheet cites"),
    "cut record": (lambda m: m | {FIRST: m[FIRST][:-9]}, "damaged", "before its seal"),
    "shortened record": (
        lambda m: m | {FIRST: shortened(m[FIRST])},
        "damaged",
        "does not come to the result",
    ),
    "repeated entry": (lambda m: m | {FIRST: with_an_entry_twice(m[FIRST])}, "damaged", "entry number 2"),
    "an application as a slip": (
        lambda m: m | {"slips-2": bundles(applications_in(m))[0]},
        "damaged",
        "out of place",
    ),
    "missing record": (lambda m: {n: m[n] for n in m if n != LAST}, "incomplete", "round 2 is missing"),
    "no charter": (lambda m: {n: m[n] for n in m if n != "charter"}, "damaged", "not a p2pliar tournament"),
    "no slips": (lambda m: {n: m[n] for n in m if n != "slips-1"}, "damaged", "no list of entrants"),
    "another name": (
        lambda m: m | {"charter": m["charter"].replace(b"Ann", b"Bob")},
        "damaged",
        "slip number 1",
    ),
    "a slip left out": (
        lambda m: m | {"slips-1": bundles(slips_of(m)[:1] + slips_of(m)[2:])[0]},
        "damaged",
        "out of place",
    ),
    "no closing sheet": (
        lambda m: {n: m[n] for n in m if "round-02" not in n} | {"slips-1": bundles(slips_of(m)[:-6])[0]},
        "incomplete",
        "before the closing sheet",
    ),
}


@pytest.mark.parametrize(("change", "verdict", "why"), CHANGES.values(), ids=CHANGES)
def test_a_changed_archive_is_never_valid_even_when_sealed_again_and_blames_nobody(
    tmp_path, change, verdict, why
):
    report = audited(tmp_path, zipped(change(unzipped(SAMPLE.read_bytes())), FORGER))
    assert (report.verdict, report.cheats) == (verdict, ())
    assert why in report.why
    assert not any(each.findings for each in report.reports)
    assert all(row.played < 2 for row in report.standings)
    assert [each.name for each in tmp_path.iterdir()] == ["archive.zip"]


def test_any_flipped_bit_or_cut_is_damage(tmp_path):
    data, random = SAMPLE.read_bytes(), Random(1)
    directory = data.index(b"PK\x01\x02")
    for at in (
        10,
        len(data) - 1,
        *random.sample(range(directory), 15),
        *random.sample(range(directory, len(data)), 15),
    ):
        flipped = data[:at] + bytes([data[at] ^ 1 << random.randrange(8)]) + data[at + 1 :]
        assert {audited(tmp_path, each).verdict for each in (flipped, data[:at])} == {"damaged"}, at


def test_one_that_would_unpack_past_the_limit_is_refused_before_anything_is_unpacked(tmp_path, monkeypatch):
    stream = BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("charter", bytes(1000))
        archive.infolist()[0].file_size = MAX_ARCHIVE + 1
    monkeypatch.delattr(zipfile.ZipFile, "open")
    report = audited(tmp_path, stream.getvalue())
    assert (report.verdict, report.why) == ("damaged", "it would unpack to over 1024 MiB")


def test_one_that_is_too_large_is_refused_before_it_is_read(monkeypatch):
    monkeypatch.setattr("p2pliar.audit.archive.MAX_ARCHIVE", SAMPLE.stat().st_size - 1)
    assert "larger than" in audit_archive(SAMPLE).why


@pytest.mark.filterwarnings("ignore:Duplicate name")
@pytest.mark.parametrize(
    ("names", "method", "why"),
    [
        (range(MAX_MEMBERS + 1), zipfile.ZIP_STORED, "too many files"),
        (["charter"] * 2, zipfile.ZIP_STORED, "twice"),
        (["charter"], zipfile.ZIP_BZIP2, "packed again"),
    ],
)
def test_a_zip_file_that_no_client_would_write_is_not_unpacked(names, method, why):
    stream = BytesIO()
    with zipfile.ZipFile(stream, "w", method) as archive:
        for name in names:
            archive.writestr(str(name), b"")
    with pytest.raises(Damaged, match=why):
        unzipped(stream.getvalue())


def test_a_sound_archive_does_not_vouch_for_the_records_of_a_second(tmp_path):
    members = unzipped(SAMPLE.read_bytes())
    (second := tmp_path / "second.zip").write_bytes(zipped(members | {FIRST: members[FIRST][:-9]}, FORGER))
    assert [each.verdict for each in audit_archives([SAMPLE, second])] == ["valid", "damaged"]


def test_records_that_a_first_archive_had_are_still_held_to_their_tables_in_a_second(tmp_path):
    members = unzipped(SAMPLE.read_bytes())
    (second := tmp_path / "second.zip").write_bytes(zipped(members | {FIRST: members[SECOND]}, FORGER))
    sound, swapped = audit_archives([SAMPLE, second])
    assert sound.verdict == "valid" and "of another match" in swapped.why


def test_a_record_that_is_sent_for_one_match_must_not_be_of_another():
    members = unzipped(SAMPLE.read_bytes())
    wanted = sealed_record(members[FIRST]).charter.match_id
    assert sealed_record(members[FIRST], wanted).sealed
    with pytest.raises(Damaged, match="of another match"):
        sealed_record(members[SECOND], wanted)


def test_one_table_that_rests_on_a_minority_leaves_the_tournament_uncorroborated():
    charter = read_charter(unzipped(SAMPLE.read_bytes())["charter"])
    sure, unsure = (Report((), Verdict.VALID, "", corroborated=each) for each in (True, False))
    assert ArchiveReport((), Verdict.VALID, "", charter, (sure, sure)).summary.corroborated
    assert not ArchiveReport((), Verdict.VALID, "", charter, (sure, unsure)).summary.corroborated


def test_a_later_kind_of_tournament_asks_for_an_upgrade(tmp_path):
    members = unzipped(SAMPLE.read_bytes())
    later = members | {"charter": pack((2, *unpack(members["charter"])[1:], "more"))}
    with pytest.raises(UserError, match="Upgrade p2pliar"):
        audited(tmp_path, zipped(later, FORGER))


def test_slips_give_the_same_sheets_in_any_order():
    members, charter = unzipped(SAMPLE.read_bytes()), audit_archive(SAMPLE).charter
    sheets = set()
    for seed in range(4):
        ledger, slips = SlipLedger(charter), slips_of(members)
        for slip in [*Random(seed).sample(slips, len(slips)), b"", b"junk" * 40]:
            ledger.receive(slip)
        assert len(ledger.slips) == len(slips) and not ledger.findings
        sheets.add(ledger.sheet)
    assert len(sheets) == 1 and sheets.pop().closed


def test_the_sample_of_an_unfinished_tournament_can_be_opened(tmp_path):
    folder = DataFolder(shutil.copytree(SAMPLES / "tournament-folder-1", tmp_path / "data"))
    found = tournament_to_resume(folder, None)
    identity = claim(folder, found.ticket.identity)
    opened = TournamentFolder(folder, identity, OpenTournament(found.charter, "", bytes(32)), b"").opened
    identity.release()
    ledger = SlipLedger(found.charter)
    for name in sorted(each for each in opened.pieces if each.startswith("slips")):
        ledger.restore(decode(SlipBundle, opened.pieces[name]).slips)
    assert (opened.returned, opened.secret, ledger.sheet.round) == (True, found.ticket.secret, 2)
