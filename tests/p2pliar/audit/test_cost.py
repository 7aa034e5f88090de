"""Counts of work. The times are measured by tools/audit_scaling.py."""

import tracemalloc
from collections import Counter
from random import Random

import pytest

from crypto import signing
from p2pliar.audit import Verdict, audit_files
from p2pliar.log.local_table import local_key
from p2pliar.log.match import Match
from p2pliar.log.record import RecordWriter, read_record
from p2pliar.protocol.entries import MAX_ENTRY
from tests.p2pliar.audit.test_disputes import disputed
from tools.audit_scaling import orders, saved

COPIES = 200


@pytest.fixture(scope="module")
def poker():
    with disputed("poker-true")[0].open("rb") as stream:
        return read_record(stream)


@pytest.fixture
def work(monkeypatch):
    """Audits files, and says how often it verified a signature or a step, or filed an entry."""
    counts = Counter()

    def count(owner, name, label):
        real = getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda *given: counts.update([label]) or real(*given))

    count(signing, "verify", "signatures")
    count(Match, "_meaning", "steps")
    count(Match, "_admit", "filed")

    def work(paths):
        counts.clear()
        [report] = audit_files(paths)
        assert (report.verdict, len(report.paths)) == (Verdict.VALID, len(paths))
        return counts.copy()

    return work


def test_more_copies_of_a_record_add_only_the_checks_of_their_seals(poker, work, tmp_path):
    random = Random(0)
    lengths = [len(poker.entries) if at % 2 else random.randrange(len(poker.entries)) for at in range(COPIES)]
    paths = [saved(tmp_path / str(at), poker.charter, poker.entries[:n], at) for at, n in enumerate(lengths)]
    one = work(paths[1:2])
    assert one["signatures"] == len(poker.entries) + 1
    assert min(one["steps"], one["filed"]) > len(poker.entries) // 2
    assert work(paths) == one + Counter(signatures=COPIES - 1)


def test_files_with_the_same_bytes_are_checked_once(poker, work, tmp_path):
    paths = [saved(tmp_path / str(at), poker.charter, poker.entries) for at in range(COPIES)]
    assert work(paths) == work(paths[:1])


def test_an_altered_file_of_the_same_size_is_not_taken_for_its_neighbours(tmp_path):
    sound = disputed("crossed-resignation-a")[0].read_bytes()
    altered = sound[:-100] + bytes([sound[-100] ^ 1]) + sound[-99:]
    paths = [tmp_path / str(at) for at in range(4)]
    for path, data in zip(paths, [sound, altered] * 2, strict=True):
        path.write_bytes(data)
    found = [(each.verdict, len(each.paths), len(each.recorders)) for each in audit_files(paths)]
    assert found == [("valid", 2, 2), ("damaged", 1, 0), ("damaged", 1, 0)]


def test_copies_in_other_orders_share_their_signatures_and_proofs(poker, work, tmp_path):
    shuffled = orders(poker.charter, poker.entries, Random(0))
    paths = [saved(tmp_path / str(at), poker.charter, next(shuffled)) for at in range(10)]
    one, all_ten = work(paths[:1]), work(paths)
    assert all_ten["filed"] == 10 * one["filed"]
    assert (all_ten["steps"], all_ten["signatures"]) == (one["steps"], one["signatures"] + 9)


@pytest.mark.parametrize("beside", [[], disputed("crossed-resignation-a")], ids=["alone", "beside a copy"])
def test_well_framed_junk_is_damaged_at_its_first_entry_and_never_held(tmp_path, beside):
    with disputed("crossed-resignation-a")[0].open("rb") as stream:
        writer = RecordWriter(read_record(stream).charter, local_key(0))
    junk = tmp_path / "junk"
    junk.write_bytes(writer.header() + b"".join(writer.frame(b"j" * MAX_ENTRY) for _ in range(100)))
    tracemalloc.start()
    try:
        report = audit_files([*beside, junk])[-1]
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert report.verdict is Verdict.DAMAGED
    assert "entry number 1 " in report.why
    assert peak < 20 * MAX_ENTRY
