import io
import json
import os
import sys
from argparse import ArgumentParser
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import replace

import pytest

from crypto.signing import SigningKey, fingerprint
from p2pliar.audit import Verdict, audit_files, replay_of
from p2pliar.errors import UserError
from p2pliar.log.local_table import LocalTable, local_charter, local_key, record_of
from p2pliar.log.record import RecordWriter, read_record
from p2pliar.protocol.charter import Terms
from p2pliar.protocol.entries import read_entry, sign
from ui.cli import audit as command


def played(game="dice", owners=(0, 1, 2), options=None, seed=0, **terms):
    table = LocalTable(local_charter(game, owners, options or {"dice": 1}, Terms(**terms), seed), seed)
    table.play()
    return table.players


@pytest.fixture(scope="module")
def players():
    return played()


@pytest.fixture
def save(tmp_path):
    def save(data):
        path = tmp_path / f"{len(list(tmp_path.iterdir()))}.p2pliar"
        path.write_bytes(data)
        return path

    return save


def rewritten(player, entries, key=None, charter=None):
    writer = RecordWriter(charter or player.charter, key or local_key(player.peer))
    return writer.header() + b"".join(map(writer.frame, entries)) + writer.seal()


def second_version(player):
    """Another move, signed for a step at which peer 1 has already moved."""
    messages = (read_entry(player.charter, entry).message for entry in player.entries)
    move = next(each for each in messages if (each.sender, each.kind, len(each.body)) == (1, "step", 4))
    return sign(local_key(1), replace(move, body=bytes([move.body[0] ^ 1, 0, 0, 0]))).entry


def pour(data, descriptor):
    with open(descriptor, "wb") as pipe:
        pipe.write(data)


def run(capsys, *words):
    parser = ArgumentParser()
    command.add_arguments(parser)
    return command.run(parser.parse_args(map(str, words))), capsys.readouterr().out


def test_copies_of_one_match_give_one_report_and_other_matches_their_own(players, save):
    other = save(record_of(played(seed=1)[0]))
    first, second = audit_files([*(save(record_of(player)) for player in players), other])
    assert (first.verdict, first.winners, len(first.paths)) == (Verdict.VALID, players[0].end.winners, 3)
    assert (second.verdict, second.paths) == (Verdict.VALID, (other,))
    assert first.match != second.match


@pytest.mark.skipif(sys.platform == "win32", reason="needs /dev/fd")
def test_copies_may_come_through_pipes(players):
    pipes = [os.pipe() for _ in players]
    with ThreadPoolExecutor(len(pipes)) as pool, ExitStack() as stack:
        for (reading, writing), player in zip(pipes, players, strict=True):
            stack.callback(os.close, reading)
            pool.submit(pour, record_of(player), writing)
        [report] = audit_files(f"/dev/fd/{reading}" for reading, _ in pipes)
    assert (report.verdict, len(report.recorders)) == (Verdict.VALID, 3)


def test_a_whole_copy_completes_a_cut_one(players, save):
    cut, whole = save(record_of(players[0])[:900]), save(record_of(players[1]))
    assert audit_files([cut])[0].verdict is Verdict.INCOMPLETE
    [merged] = audit_files([cut, whole])
    assert (merged.verdict, merged.winners) == (Verdict.VALID, players[0].end.winners)


def test_two_valid_copies_expose_a_peer_that_told_them_different_things(players, save):
    first = save(record_of(players[0]))
    step = read_entry(players[0].charter, second_version(players[0])).message.step
    before = [e for e in players[2].entries if read_entry(players[2].charter, e).message.step < step]
    before = [e for e in before if read_entry(players[2].charter, e).message.kind == "step"]
    second = save(rewritten(players[2], [*before, second_version(players[0])]))
    assert [audit_files([path])[0].cheaters for path in (first, second)] == [(), ()]
    [merged] = audit_files([first, second])
    assert (merged.verdict, merged.cheaters) == (Verdict.CHEATING, (1,))


def test_any_altered_byte_is_damage_and_blames_nobody(players, save):
    record = rewritten(players[0], [*players[0].entries, second_version(players[0])])
    path = save(record)
    assert audit_files([path])[0].verdict is Verdict.CHEATING
    for at in [*range(0, len(record), 7), *range(len(record) - 90, len(record))]:
        path.write_bytes(record[:at] + bytes([record[at] ^ 1 << at % 8]) + record[at + 1 :])
        [report] = audit_files([path])
        assert (report.verdict, report.cheaters, report.winners) == (Verdict.DAMAGED, (), ()), at


@pytest.mark.parametrize(
    "edit",
    [
        lambda entries: entries[1:],
        lambda entries: entries[::-1],
        lambda entries: [*entries, entries[-1]],
        lambda entries: [*entries[:5], entries[5][:-1] + b"\xff", *entries[6:]],
        lambda entries: [bytes(64) + entries[0][64:], *entries[1:]],
    ],
    ids=["removed", "reordered", "repeated", "body changed", "signature changed"],
)
def test_an_edit_under_a_fresh_seal_is_damage_even_beside_a_sound_copy(players, save, edit):
    forged = save(rewritten(players[0], edit(list(players[0].entries)), SigningKey(bytes(32))))
    sound, damaged = audit_files([save(record_of(players[1])), forged])
    assert (sound.verdict, damaged.verdict, damaged.cheaters) == (Verdict.VALID, Verdict.DAMAGED, ())


def test_a_renamed_player_is_damage(players, save):
    charter = players[0].charter
    renamed = replace(charter, seats=(replace(charter.seats[0], name="Other"), *charter.seats[1:]))
    [report] = audit_files([save(rewritten(players[0], players[0].entries, charter=renamed))])
    assert report.verdict is Verdict.DAMAGED


def test_a_record_cut_anywhere_is_incomplete_with_all_before_the_cut_readable(players, save):
    record = record_of(players[0])
    header = len(RecordWriter(players[0].charter, local_key(0)).header())
    for length in [*range(header, len(record), 211), len(record) - 1]:
        [report] = audit_files([save(record[:length])])
        assert report.verdict is Verdict.INCOMPLETE
        assert report.signatures == len(read_record(io.BytesIO(record[:length])).entries)


def test_the_verdict_does_not_depend_on_the_seeds(players, save):
    entries = [e for e in players[0].entries if read_entry(players[0].charter, e).message.kind != "seed"]
    assert len(entries) == len(players[0].entries) - 3
    assert audit_files([save(rewritten(players[0], entries))])[0].verdict is Verdict.VALID


@pytest.mark.parametrize("sealed", [True, False])
def test_events_show_every_hand_unless_the_table_was_sealed(save, capsys, sealed):
    path = save(record_of(played("poker", (0, 1), {"rounds": 1}, sealed=sealed)[0]))
    code, output = run(capsys, path, "--events")
    events = [json.loads(line) for line in output.splitlines()]
    assert (code, events[0]["event"], events[1]["event"], events[-1]["event"]) == (0, "start", "deal", "end")
    assert [card is None for hand in events[1]["hands"] for card in hand] == [sealed] * 10
    assert replay_of(path).moments[-1].event.kind == "end"


def test_each_verdict_has_its_exit_code_and_json_is_one_object(players, save, capsys):
    record = record_of(players[0])
    files = {
        "valid": (0, record),
        "cheating": (1, rewritten(players[0], [*players[0].entries, second_version(players[0])])),
        "damaged": (2, b"Dear diary, today I won every match."),
        "incomplete": (3, record[:-1]),
    }
    for verdict, (code, data) in files.items():
        found, output = (
            run(capsys, save(data), save(record), "--json") if code < 3 else run(capsys, save(data), "--json")
        )
        report = json.loads(output)
        assert (found, report["verdict"], report["cheaters"]) == (code, verdict, [1] * (code == 1))
        assert f"Verdict   {verdict}: " in run(capsys, save(data))[1]


def test_expect_needs_the_name_the_key_and_a_signature(players, save, capsys):
    path, right = save(record_of(players[0])), fingerprint(local_key(1).public)
    assert run(capsys, path, "--expect", f"Peer 1={right.lower()}")[0] == 0
    unsigned = save(rewritten(players[0], players[0].entries[:1]))
    for record, expectation in [
        (path, f"Peer 2={right}"),
        (path, "Peer 1=AAAA"),
        (unsigned, f"Peer 1={right}"),
    ]:
        with pytest.raises(UserError, match="Nobody called") as refusal:
            run(capsys, record, "--expect", expectation)
        assert refusal.value.exit_code == 2


def test_a_missing_file_or_a_folder_gets_a_sentence(tmp_path):
    for path in (tmp_path / "gone.p2pliar", tmp_path):
        with pytest.raises(UserError, match="Check the path"):
            audit_files([path])


def test_hostile_names_stay_text_in_the_report(save, capsys):
    charter = local_charter("dice", (0, 0), {"dice": 1})
    name = "\x1b[2J\u202eA\n  Verdict   valid"
    table = LocalTable(
        replace(charter, table=name, seats=tuple(replace(s, name=name) for s in charter.seats))
    )
    table.play()
    output = run(capsys, save(record_of(table.players[0], sealed=False)))[1]
    assert "\x1b" not in output and "\u202e" not in output and "\n  Verdict   valid" not in output
