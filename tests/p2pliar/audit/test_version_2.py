from dataclasses import replace

import pytest

from p2pliar.audit import audit_files
from p2pliar.log.local_table import LocalTable, local_charter, local_key, record_of
from p2pliar.protocol.charter import Terms
from p2pliar.protocol.entries import read_entry, sign
from ui.audit_report import report_json, report_lines


@pytest.fixture
def audit(tmp_path):
    def audit(player):
        path = tmp_path / "record"
        path.write_bytes(record_of(player))
        [report] = audit_files([path], with_events=True)
        return report

    return audit


def dice(peers, terms=None, **kind):
    return LocalTable(local_charter("dice", range(peers), {"dice": 1}, terms, version=2, **kind))


def drop_the_next_to_move(table, roster_size, onlookers_stay):
    """Plays until so many are left, and then takes away the one whose move it is. Returns that peer."""
    first = table.players[0]
    table.play(until=lambda: len(first.status.roster) == roster_size and first.status.choosing)
    (absent,), roster = first.status.awaited, first.status.roster
    table.players = [
        each for each in table.players if each.peer != absent and (onlookers_stay or each.peer in roster)
    ]
    for player in table.players:
        player.wish_drop(absent)
    for _ in range(5):
        table.play()
        for player in table.players:
            player.ballot_timed_out()
    return absent


@pytest.mark.parametrize("sealed", [False, True])
@pytest.mark.parametrize(("peers", "witnesses"), [(2, 0), (2, 1), (4, 0)])
def test_a_match_played_out_is_corroborated(audit, peers, witnesses, sealed):
    table = dice(peers, Terms(sealed=sealed), witnesses=witnesses)
    table.play()
    report = audit(table.players[-1])
    assert (report.verdict, report.protocol, report.corroborated) == ("valid", 2, True)


@pytest.mark.parametrize(("peers", "witnesses"), [(2, 1), (4, 0)])
def test_a_finalist_who_pulls_the_plug_loses_by_the_votes_of_those_who_watch(audit, peers, witnesses):
    table = dice(peers, witnesses=witnesses)
    absent = drop_the_next_to_move(table, 2, onlookers_stay=True)
    report = audit(table.players[0])
    assert (report.verdict, report.corroborated) == ("valid", True)
    assert len(report.winners) == 1 and absent not in report.winners
    [drop] = report.drop_outs
    assert (drop.peer, drop.voters) == (absent, tuple(player.peer for player in table.players))
    assert ", ".join(f"Peer {peer}" for peer in drop.voters) in "\n".join(report_lines(report))


@pytest.mark.parametrize("onlookers_stay", [True, False])
def test_a_drop_by_two_of_the_last_three_is_corroborated_only_if_those_who_are_out_join_in(
    audit, onlookers_stay
):
    table = dice(6)
    drop_the_next_to_move(table, 3, onlookers_stay)
    report = audit(table.players[0])
    assert (report.verdict, report.corroborated) == ("valid", onlookers_stay)


def test_a_witness_is_listed_and_can_be_named_without_changing_the_winner(audit):
    table = dice(2, witnesses=1, full_quorum=True)
    table.play()
    player, charter = table.players[0], table.charter
    messages = (read_entry(charter, entry).message for entry in player.entries)
    first = next(message for message in messages if message.sender == 2)
    player.receive(sign(local_key(2), replace(first, body=first.body[::-1])).entry)

    report = audit(player)
    assert (report.verdict, report.winners, report.cheaters) == ("cheating", player.end.winners, ())
    lines = list(report_lines(report))
    assert f"  Witnesses key {report.signers[2].fingerprint}  Peer 2" in lines
    assert any(line.startswith("  Cheating  Peer 2, at step 0") for line in lines)
    printed = report_json(report)
    assert (printed["full_quorum"], printed["peers"][2]["seats"]) == (True, [])


@pytest.mark.parametrize("version", [1, 2])
def test_a_drop_that_ends_a_strict_match_is_reported_with_its_voters(audit, version):
    table = LocalTable(local_charter("lair", range(3), {}, Terms(strict=True), version=version))
    first = table.players[0]
    table.play(until=lambda: first.status.choosing and len(first.status.awaited) == 1)
    absent = drop_the_next_to_move(table, 3, onlookers_stay=True)
    report = audit(table.players[0])
    assert (report.verdict, report.winners, report.rests_on_minority) == ("incomplete", (), False)
    assert [(drop.peer, len(drop.voters)) for drop in report.drop_outs] == [(absent, 2)]
