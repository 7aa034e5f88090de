"""The release and today's code at one table, driven only by the command line and JSON lines."""

import pytest

from tests.processes.peers import COMMAND
from tests.released.copies import audit

TABLES = {
    "lair": (3, ()),
    "dice": (2, ("--option", "dice=3")),
    "poker": (2, ("--option", "rounds=2")),
}


def printed(peer, kind):
    """The first event of that kind, which may have been read already."""
    return next((event for event in peer.events if event["event"] == kind), None) or peer.next(kind)


def finish_alike(release, *peers):
    """All exit with one result and nobody dropped, and both versions find all the records valid."""
    ends = [printed(peer, "end") for peer in peers]
    assert [peer.exit_code() for peer in peers] == [0] * len(peers)
    assert len({(end["match"], tuple(end["winners"]), end["why"]) for end in ends}) == 1, ends
    for command in (release.command, COMMAND):
        report = audit(command, *(end["record"] for end in ends))
        assert [each["verdict"] for each in report["reports"]] == ["valid"]
        assert (report["match"], report["winners"]) == (ends[0]["match"], ends[0]["winners"])
        assert (len(report["sealed_by"]), report["drop_outs"]) == (len(peers), [])


@pytest.mark.parametrize("game", TABLES)
@pytest.mark.parametrize("opener", ["release", "today"])
def test_they_play_together_whichever_opens_the_table(party, release, game, opener):
    seats, options = TABLES[game]
    first, second = (release.command, COMMAND) if opener == "release" else (COMMAND, release.command)
    host = party.host(game, seats, *options, command=first)
    guests = [party.join(f"Guest{n}", command=second) for n in range(1, seats)]
    finish_alike(release, host, *guests)
    assert not any("was refused" in each.errors for each in (host, *guests))


def until_a_card_is_laid(*peers):
    """No further, since a peer whose seat is out is not waited for."""
    for peer in peers:
        peer.write_move(peer.next("ask"), 0)
    starter = next(
        peer for peer in peers if printed(peer, "start")["you"] == printed(peer, "round")["starter"]
    )
    starter.write_move(starter.next("ask"), 0)
    peers[0].next("play")


def until_the_second_ask(host, _bot):
    host.write_move(host.next("ask"), 0)
    host.next("ask")


@pytest.mark.parametrize(
    ("game", "guests_play", "play_a_little"),
    [
        ("lair", "json", until_a_card_is_laid),
        ("dice", "bot", until_the_second_ask),
        ("poker", "bot", until_the_second_ask),
    ],
    ids=TABLES,
)
def test_a_match_in_which_the_release_was_killed_is_finished_by_todays_code(
    party, release, game, guests_play, play_a_little
):
    seats, options = TABLES[game]
    host = party.host(game, seats, *options, play="json", command=release.command)
    guests = [party.join(f"Guest{n}", play=guests_play, command=release.command) for n in range(1, seats)]
    play_a_little(host, *guests)
    for peer in (host, *guests):
        peer.kill()

    again = party.resume(host, play="json")
    others = [party.resume(guest) for guest in guests]
    again.play_out()
    finish_alike(release, again, *others)
    told, retold = story(host), story(again)
    assert all(old.items() <= new.items() for old, new in zip(told, retold[: len(told)], strict=True))


def test_a_match_that_the_release_began_goes_on_when_only_one_player_has_upgraded(party, release):
    seats, options = TABLES["dice"]
    host = party.host("dice", seats, *options, play="json", command=release.command)
    guest = party.join("Guest", command=release.command)
    until_the_second_ask(host, guest)
    host.kill()

    again = party.resume(host, play="json")
    again.play_out()
    finish_alike(release, again, guest)


def story(peer):
    return [event for event in peer.events if event["event"] not in ("lobby", "ask")]
