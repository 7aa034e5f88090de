import json
import socket
import struct
import sys
from contextlib import ExitStack, suppress
from random import Random

import pytest

from tests.processes.peers import agreed_end

QUICK_DICE = ("--option", "dice=1")


@pytest.mark.parametrize(
    ("game", "seats", "flags"),
    [("lair", 3, ()), ("dice", 3, ("--option", "dice=2")), ("poker", 2, ("--option", "rounds=2"))],
)
def test_each_game_ends_with_one_result_and_valid_records(party, game, seats, flags):
    peers = [party.host(game, seats, *flags)] + [party.join(f"Guest{n}") for n in range(1, seats)]
    starts = [peer.next("start") for peer in peers]
    agreed_end(*peers)
    assert sorted(start["you"] for start in starts) == list(range(seats))
    assert [start["names"][start["you"]] for start in starts] == [peer.folder.name for peer in peers]
    assert all(list((peer.folder / "unfinished").iterdir()) == [] for peer in peers)


def test_eight_processes_finish_a_lair_match(party):
    peers = [party.host("lair", 8)] + [party.join(f"Guest{n}") for n in range(7)]
    assert len(agreed_end(*peers).signers) == 8


def test_an_illegal_move_gets_one_sentence_and_is_asked_again(party):
    host = party.host("dice", 2, "--bots", "1", *QUICK_DICE, play="json")
    ask = host.next("ask")
    wrong = ["nonsense", "[" * 100_000, '{"move": "bid", "count": 99, "face": 2}', "null", "", " \r"]
    for line in wrong:
        host.write(line)
        assert host.next("ask") == ask
    host.play_out(ask)
    agreed_end(host)
    assert len(host.errors.splitlines()) == len(wrong)


def test_blank_lines_beside_a_move_are_no_answer(party):
    host = party.host("dice", 2, "--bots", "1", *QUICK_DICE, play="json")
    while (event := host.next("ask", "end"))["event"] == "ask":
        host.write(f"\n{json.dumps(event['moves'][0])}\n")
    agreed_end(host)
    assert host.errors == ""


def test_the_end_of_input_leaves_a_match_that_resumes(party):
    host = party.host("lair", 3, "--bots", "2", play="json")
    ask = host.next("ask")
    host.process.stdin.close()
    assert host.exit_code() == 2
    assert "resume" in host.errors
    again = party.resume(host, play="json")
    assert again.next("ask") == ask


def test_a_late_spectator_verifies_the_match_and_sees_no_dice_under_a_cup(party):
    host, guest = party.host("dice", 2, "--option", "dice=2", play="json"), party.join("Guest")
    ask = host.next("ask")
    watcher = party.join("Watcher", "--watch")
    assert watcher.next("start")["you"] is None
    watcher.next("roll")
    host.play_out(ask)
    agreed_end(watcher, host, guest)
    rolls = [event for event in watcher.events if event["event"] == "roll"]
    assert {die for roll in rolls for cup in roll["dice"] for die in cup} == {None}


def test_a_private_table_admits_only_holders_of_the_invite(party):
    host = party.host("dice", 2, "--private", *QUICK_DICE)
    stranger = party.join("Stranger", where=f"127.0.0.1:{party.port}")
    assert stranger.exit_code() == 1
    assert "invite" in stranger.errors
    agreed_end(host, party.join("Guest", where=f" `{party.invite}` "))


def test_a_full_table_says_so_and_plays_on(party):
    host = party.host("lair", 3, "--bots", "2", play="json")
    ask = host.next("ask")
    late = party.join("Late")
    assert late.exit_code() == 1
    assert "full" in late.errors and "--watch" in late.errors
    host.play_out(ask)
    agreed_end(host)


def test_the_seat_of_a_guest_just_killed_in_the_lobby_goes_to_a_newcomer(party):
    host, ghost = party.host("dice", 3, *QUICK_DICE), party.join("Ghost")
    ghost.says("1 more player")
    newcomers = party.join("Ann"), party.join("Bob")
    ghost.kill()
    agreed_end(host, *newcomers)


def test_a_guest_left_alone_in_the_lobby_does_not_wait_for_ever(party):
    host, guest = party.host("dice", 3), party.join("Guest")
    guest.says("1 more player")
    host.process.terminate()
    assert guest.exit_code() == 1
    assert "has left" in guest.errors


def test_noise_and_silent_connections_do_not_keep_players_out(party):
    host = party.host("dice", 3, *QUICK_DICE)
    noises = [Random(n).randbytes(2000) for n in range(20)] + [b"GET / HTTP/1.1\r\nHost: x\r\n\r\n"] * 5
    with ExitStack() as open_sockets:
        for noise in noises + [b""] * 200:
            connection = open_sockets.enter_context(socket.create_connection(("127.0.0.1", party.port)))
            with suppress(OSError):
                connection.sendall(noise)
        agreed_end(host, party.join("Ann"), party.join("Bob"))


def test_callers_who_hang_up_before_they_are_accepted_leave_the_table_open(party):
    host = party.host("dice", 2, *QUICK_DICE)
    reset_on_close = struct.pack("hh" if sys.platform == "win32" else "ii", 1, 0)
    for _ in range(50):
        with socket.create_connection(("127.0.0.1", party.port)) as caller:
            caller.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, reset_on_close)
    agreed_end(host, party.join("Ann"))


def test_odd_names_stay_text_and_twins_keep_theirs_in_the_event_stream(party):
    names = ["骰" * 22, "骰" * 22, "../../\x1b[31m\u202e<b>Dr. Who"]
    host = party.host("dice", 4, "--table", "../Dr. Who.", *QUICK_DICE)
    guests = [party.start(f"Guest{n}", "join", party.invite, "--name", name) for n, name in enumerate(names)]
    shown = host.next("start")["names"]
    agreed_end(host, *guests)
    assert sorted(shown) == ["../../[31m<b>Dr. Who", "Host", "骰" * 22, "骰" * 22]
    assert "\\u001b" not in json.dumps(host.events)
    assert [path.name.isascii() for path in (host.folder / "records").iterdir()] == [True]


def test_clients_that_share_a_data_folder_sit_at_one_table(party):
    peers = [party.host("dice", 3, *QUICK_DICE)] + [party.start("Host", "join", party.invite) for _ in "ab"]
    assert len({signer.key for signer in agreed_end(*peers).signers}) == 3
    assert len(list((peers[0].folder / "records").iterdir())) == 3
