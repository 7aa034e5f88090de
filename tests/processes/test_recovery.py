import shlex
import signal
import sys

import pytest

from p2pliar.audit import audit_files
from tests.p2pliar.desktop.driving import until
from tests.processes.peers import LOOPBACK, agreed_end, own_entries, record_of

SOON = ("--drop-after", "1")
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and limits")


def three_at_lair(party, *flags):
    """The opener is asked whether it volunteers, and the match waits for that."""
    host = party.host("lair", 3, *flags, play="json")
    return host, party.join("Ann", *flags), party.join("Bob", *flags)


def dropped(report):
    return [report.signers[each.peer].name for each in report.drop_outs if each.why == "dropped"]


def test_a_peer_killed_in_the_deal_and_again_in_play_keeps_its_seat_and_hand(party):
    host, *guests = three_at_lair(party)
    start = host.next("start")
    host.kill()
    second = party.resume(host, play="json")
    assert second.next("start") == start
    ask = second.next("ask")
    second.kill()
    third = party.resume(host, play="json")
    assert third.next("ask") == ask
    third.play_out(ask)
    assert dropped(agreed_end(third, *guests)) == []


def test_the_others_play_on_without_a_peer_killed_as_soon_as_it_prints_start(party):
    host, *guests = three_at_lair(party, *SOON)
    host.next("start")
    host.kill()
    assert dropped(agreed_end(*guests)) == ["Host"]


def test_a_cut_record_resumes_without_contradicting_what_was_sent(party):
    host, guest = party.host("poker", 2, "--option", "rounds=1", play="json"), party.join("Ann", play="json")
    first, ask = host.next("ask"), guest.next("ask")
    record = record_of(host)
    before = own_entries(record, "Host")
    host.write_move(first, -1)
    until(lambda: len(own_entries(record_of(guest), "Host")) > len(before))
    host.kill()
    record.write_bytes(record.read_bytes()[:-20])
    assert audit_files([record])[0].verdict == "incomplete"
    again = party.resume(host)
    guest.play_out(ask)
    assert agreed_end(again, guest).cheaters == ()


def test_the_others_play_on_without_the_opener_who_learns_it_on_resuming(party):
    host = party.host("lair", 3, play="json")
    ann, bob = party.join("Ann", *SOON, play="json"), party.join("Bob", *SOON)
    host.next("ask")
    ann.write_move(ann.next("ask"), 0)
    host.kill()
    ann.next("out")
    again = party.resume(host)
    again.next("out")
    ann.play_out()
    assert dropped(agreed_end(again, ann, bob)) == ["Host"]


def test_two_peers_abandon_when_one_vanishes_and_both_can_resume_later(party):
    host, guest = party.host("dice", 2, "--option", "dice=2", play="json"), party.join("Ann", *SOON)
    host.next("ask")
    host.kill()
    end = guest.next("end")
    assert (guest.exit_code(), end["winners"]) == (0, [])
    assert end["why"].startswith("abandoned")
    assert audit_files([end["record"]])[0].verdict == "incomplete"
    alone = party.resume(host, *SOON)
    assert alone.exit_code() == 1
    assert "abandoned" in alone.errors
    agreed_end(party.resume(host), party.resume(guest))


@posix_only
@pytest.mark.parametrize("interruption", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_match_is_rejoined_by_its_invite(party, interruption):
    host, guest = party.host("dice", 2, "--option", "dice=2"), party.join("Ann Lee", play="json")
    guest.next("ask")
    guest.process.send_signal(interruption)
    assert guest.exit_code() == 130
    command = shlex.split(guest.errors.split("`")[1])
    assert command == ["p2pliar", "resume", "--data-dir", str(guest.folder), "--play", "json", *LOOPBACK]
    agreed_end(party.join("Ann Lee"), host)


def test_a_match_that_is_being_played_cannot_be_resumed_twice(party):
    host = party.host("lair", 3, "--bots", "2", play="json")
    ask = host.next("ask")
    twin = party.resume(host)
    assert twin.exit_code() == 2
    assert "Another p2pliar" in twin.errors
    host.play_out(ask)
    agreed_end(host)


@posix_only
def test_a_full_disk_stops_play_before_anything_unsaved_is_sent(party):
    import resource

    def small_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (4000, 4000))

    host, guest = party.host("dice", 2), party.join("Ann", preexec_fn=small_disk)
    assert guest.exit_code() == 2
    assert "disk is full" in guest.errors
    assert set(own_entries(record_of(host), "Ann")) <= set(own_entries(record_of(guest), "Ann"))
    assert agreed_end(party.resume(guest), host).cheaters == ()
