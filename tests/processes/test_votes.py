"""Players who are out, and witnesses, keep a finalist from escaping a loss by pulling the plug."""

from subprocess import Popen

import pytest

from tests.p2pliar.desktop.driving import until
from tests.processes.peers import agreed_end

SOON = ("--drop-after", "3")
CLAIM = {"move": "claim", "claim": "all-truth"}
TABLES = {"dice": ("--option", "dice=1"), "lair": ("--option", "edition=original")}


def seen(peer, kind):
    return [event for event in peer.events if event["event"] == kind]


def seat_of(peer):
    return seen(peer, "start")[0]["you"]


def towards_a_final(ask):
    """At Dice each call puts a seat out. In Lair no pair meets, and seats 0 and 1 claim in vain."""
    view, moves = ask["view"], ask["moves"]
    if view.get("phase") == "play":
        laid = {each["card"][:-1] for each in view["table"]}
        return next(move for move in moves if move["card"][:-1] not in laid)
    if view.get("phase") == "claim":
        return CLAIM if view["you"] < 2 else {"move": "pass"}
    return moves[0]


def final_of_four(party, game):
    """The finalist who is asked to move, the other, and the two who are out."""
    peers = [party.host(game, 4, *TABLES[game], *SOON, play="json")]
    peers += [party.join(name, *SOON, play="json") for name in ("Ann", "Bob", "Cy")]

    def asked_in_the_final():
        for peer in peers:
            if ask := peer.poll("ask"):
                if len(seen(peer, "out")) == 2:
                    return peer
                peer.write_move(ask, ask["moves"].index(towards_a_final(ask)))
        return None

    mover = until(asked_in_the_final)
    out = [peer for peer in peers if seat_of(peer) in {event["seat"] for event in seen(mover, "out")}]
    (other,) = (peer for peer in peers if peer not in (mover, *out))
    return mover, other, out


def wins_when_the_other_is_killed(winner, loser, onlookers):
    loser.kill()
    winner.play_out()
    report = agreed_end(winner, *onlookers)
    assert (list(report.winners), report.corroborated) == ([seat_of(winner)], True)
    assert seen(winner, "out")[-1] == {"event": "out", "seat": seat_of(loser), "why": "dropped"}


@pytest.mark.parametrize("game", TABLES)
def test_two_who_are_out_and_watch_let_a_finalist_win_when_the_other_is_killed(party, game):
    mover, other, out = final_of_four(party, game)
    wins_when_the_other_is_killed(other, mover, out)


def test_one_witness_lets_a_poker_player_win_when_the_other_is_killed(party):
    host = party.host("poker", 2, "--witnesses", "1", *SOON, play="json")
    guest = party.join("Ann", *SOON, play="json")
    host.says("Waiting for 1 more witness.")
    witness = party.join("Wit", "--witness", *SOON)
    host.next("ask")
    wins_when_the_other_is_killed(guest, host, [witness])
    assert seat_of(witness) is None


@pytest.mark.parametrize(("game", "leave"), [("dice", Popen.terminate), ("lair", Popen.kill)])
def test_the_finalists_finish_when_those_who_are_out_all_leave_at_once(party, game, leave):
    mover, other, out = final_of_four(party, game)
    for peer in out:
        leave(peer.process)

    def over():
        for peer in (mover, other):
            peer.poll("ask", "end")
            if (ask := peer.events[-1])["event"] == "ask":
                peer.write_move(peer.events.pop(), ask["moves"].index(CLAIM) if CLAIM in ask["moves"] else 0)
        return seen(mover, "end") and seen(other, "end")

    until(over)
    report = agreed_end(mover, other)
    assert len(report.winners) == 1 and report.corroborated
    assert {each.why for each in report.drop_outs} <= {"out"}
