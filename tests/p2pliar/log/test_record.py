import io
from dataclasses import replace

import pytest

from p2pliar.log import record
from p2pliar.log.local_table import local_charter, local_key
from p2pliar.log.record import CutHeader, Damaged, LaterVersion, RecordWriter, read_record
from p2pliar.protocol.charter import Clause
from p2pliar.protocol.entries import MAX_ENTRY, SIGNATURE_SIZE
from p2pliar.protocol.wire import pack

CHARTER = local_charter("dice", [0, 1])
KEY = local_key(0)
ENTRIES = (b"first", b"", b"third")


def pieces(entries=ENTRIES, charter=CHARTER):
    writer = RecordWriter(charter, KEY)
    return [writer.header(), *map(writer.frame, entries), writer.seal()]


def read(data):
    return read_record(io.BytesIO(data))


def assert_damaged(data, reason):
    with pytest.raises(Damaged, match=reason) as raised:
        read(data)
    assert not isinstance(raised.value, CutHeader)


WHOLE = b"".join(pieces())
UNSEALED = b"".join(pieces()[:-1])


def test_a_record_is_read_back():
    found = read(WHOLE)
    assert (found.charter, found.recorder, found.entries) == (CHARTER, KEY.public, ENTRIES)
    assert (found.sealed, found.length) == (True, len(WHOLE))


def test_every_altered_byte_is_damage():
    for at in range(len(WHOLE)):
        assert_damaged(WHOLE[:at] + bytes([WHOLE[at] ^ 1]) + WHOLE[at + 1 :], None)


def test_a_record_cut_anywhere_can_be_continued_to_the_same_bytes():
    header = len(pieces()[0])
    for length in range(header, len(WHOLE)):
        found = read(WHOLE[:length])
        writer = RecordWriter.continuing(found, KEY)
        rest = b"".join(map(writer.frame, ENTRIES[len(found.entries) :])) + writer.seal()
        assert not found.sealed and WHOLE[: found.length] + rest == WHOLE


def test_a_record_cut_in_its_header_says_so():
    for length in range(len(pieces()[0])):
        with pytest.raises(CutHeader):
            read(WHOLE[:length])


def test_zeros_left_by_a_power_failure_are_a_cut():
    found = read(UNSEALED + bytes(4096))
    assert (found.entries, found.length) == (ENTRIES, len(UNSEALED))


@pytest.mark.parametrize("zeros", [100, 17 * MAX_ENTRY])
def test_zeros_with_anything_after_them_are_damage(zeros):
    assert_damaged(UNSEALED + bytes(zeros) + b"\1", "altered")


def test_frames_cannot_be_swapped_or_left_out():
    header, first, second, third, seal = pieces()
    assert_damaged(header + second + first + third + seal, "altered")
    assert_damaged(header + first + second + seal, "altered")


def test_nothing_may_follow_the_seal():
    assert_damaged(WHOLE + b"\0", "after its seal")


def test_only_the_recorder_can_seal():
    assert_damaged(UNSEALED + RecordWriter.continuing(read(UNSEALED), local_key(1)).seal(), "seal is broken")


def test_a_frame_of_the_wrong_kind_is_damage():
    writer = RecordWriter(CHARTER, KEY)
    assert_damaged(writer.header() + writer._framed(9, b""), "unknown kind")
    assert_damaged(record._opening(CHARTER) + RecordWriter(CHARTER, KEY).frame(b""), "no header")


def test_a_header_that_no_match_could_have_is_damage():
    assert_damaged(b"".join(pieces(charter=replace(CHARTER, game="chess"))), "header is wrong")


def test_another_kind_of_file_or_a_newer_format_is_told_apart():
    assert_damaged(b"%PDF-1.7" * 9, "not a p2pliar match record")
    assert_damaged(record._MAGIC + b"\0" + WHOLE[len(record._opening(CHARTER)) :], "no record format")
    with pytest.raises(LaterVersion, match="record format 3"):
        read_record(io.BytesIO(record._MAGIC + b"\3" + WHOLE[len(record._opening(CHARTER)) :]))


def test_the_format_is_the_version_of_the_match(monkeypatch):
    charter = local_charter("dice", [0, 1], version=2)
    data = b"".join(pieces(charter=charter))
    assert data.startswith(record._MAGIC + b"\2") and read(data).charter.version == 2
    with monkeypatch.context() as patch:
        patch.setattr(record, "_opening", lambda charter: record._MAGIC + b"\1")
        mislabelled = b"".join(pieces(charter=charter))
    assert_damaged(mislabelled, "not that of its match")


def test_a_record_whose_entries_are_of_a_later_protocol_is_not_called_damaged():
    with pytest.raises(LaterVersion, match="protocol version 3"):
        read(b"".join(pieces([bytes(SIGNATURE_SIZE) + pack([3, "anything"])])))


def test_a_record_with_a_clause_from_a_later_release_is_not_called_damaged():
    charter = replace(local_charter("dice", [0, 1], version=2), clauses=(Clause("jokers"),))
    with pytest.raises(LaterVersion, match="clause"):
        read(b"".join(pieces(charter=charter)))


def test_an_entry_or_a_record_over_its_limit_is_refused(monkeypatch):
    assert read(b"".join(pieces([bytes(MAX_ENTRY)]))).sealed
    assert_damaged(b"".join(pieces([bytes(MAX_ENTRY + 1)])), "over 128 KiB")
    monkeypatch.setattr(record, "MAX_RECORD", len(UNSEALED))
    assert_damaged(WHOLE, "larger than")
