"""Sleep and damaged files, with real processes. `tests/faults` has many more cases on a virtual clock."""

import shutil
import signal
import sys
import time

import pytest

from net.limits import DOWN_AFTER
from tests.faults.schedules import mistype_seed
from tests.p2pliar.desktop.driving import until
from tests.processes.peers import agreed_end, own_entries, record_of

CLOCK = ("--turn-clock", "15")
SLEEP = 30
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs SIGSTOP")


def dice(party, seats, *flags):
    """Returns the one who is asked first, and then the others. All wait to be told their moves."""
    peers = [party.host("dice", seats, "--option", "dice=1", *flags, play="json")]
    peers += [party.join(name, play="json") for name in ("Ann", "Bob")[: seats - 1]]
    mover = until(lambda: next((peer for peer in peers if peer.poll("ask")), None))
    return mover, *(peer for peer in peers if peer is not mover)


def play_out(*peers):
    answered = set()

    def over():
        for peer in peers:
            peer.poll("ask", "end")
            if peer.events and peer.events[-1]["event"] == "ask" and (peer, len(peer.events)) not in answered:
                answered.add((peer, len(peer.events)))
                peer.write_move(peer.events[-1], -1)
        return all(peer.events and peer.events[-1]["event"] == "end" for peer in peers)

    until(over)
    return agreed_end(*peers)


def move_while_they_sleep(mover, *sleepers):
    """The move comes once the links have closed, so that no buffer holds it for the sleepers."""
    for sleeper in sleepers:
        sleeper.process.send_signal(signal.SIGSTOP)
    time.sleep(DOWN_AFTER + 3)
    mover.write_move(mover.events.pop(), 0)
    time.sleep(SLEEP - DOWN_AFTER - 3)
    for sleeper in sleepers:
        sleeper.process.send_signal(signal.SIGCONT)


@posix_only
@pytest.mark.parametrize("seats", [3, 2])
def test_those_who_sleep_past_the_turn_clock_catch_up_and_play_on(party, seats):
    peers = dice(party, seats, *CLOCK)
    move_while_they_sleep(*peers)
    assert [each.why for each in play_out(*peers).drop_outs if each.why != "out"] == []


def test_a_restored_player_waits_for_the_one_who_holds_their_last_move(party, tmp_path):
    mover, away, third = dice(party, 3)
    name = mover.folder.name
    shutil.copytree(mover.folder, tmp_path / "backup")
    before = own_entries(record_of(mover), name)
    away.kill()
    mover.write_move(mover.events[-1], 0)
    until(lambda: len(own_entries(record_of(third), name)) > len(before))
    mover.kill()
    third.kill()
    shutil.rmtree(mover.folder)
    shutil.copytree(tmp_path / "backup", mover.folder)
    again = [party.resume(mover, play="json"), party.resume(away, play="json")]
    again[0].says(f"Waiting to hear from {third.folder.name} ")
    assert not again[0].poll("ask")
    assert play_out(*again, party.resume(third, play="json")).cheaters == ()


def test_a_wrong_digit_in_the_seed_is_refused_by_the_files_name(party):
    mover, other = dice(party, 2)
    mover.kill()
    (ticket,) = (mover.folder / "unfinished").iterdir()
    sound = ticket.read_text()
    mistype_seed(ticket)
    refused = party.resume(mover)
    assert refused.exit_code() == 2
    assert str(ticket) in refused.errors
    ticket.write_text(sound)
    assert play_out(party.resume(mover, play="json"), other).cheaters == ()
