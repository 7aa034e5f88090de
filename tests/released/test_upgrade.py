"""What needs protocol version 2 tells both sides who must upgrade, and keeps nobody waiting for ever."""

import pytest

TOLD_TO_UPGRADE = "speaks protocol version 2 and you speak version 1. You should upgrade p2pliar."


def test_an_older_spectator_is_told_why_it_cannot_follow_and_the_match_goes_on(party, release):
    host = party.host("dice", 2, "--option", "dice=1", play="json")
    guest = party.join("Ann")
    host.next("start")
    older = party.join("Old", "--watch", command=release.command)
    older.says(TOLD_TO_UPGRADE)
    assert host.play_out()["winners"] == guest.next("end")["winners"] != []


@pytest.mark.parametrize("flag", ["--witnesses=1", "--full-quorum"])
def test_an_older_guest_is_not_seated_and_both_sides_hear_who_must_upgrade(party, release, flag):
    host = party.host("dice", 2, flag)
    older = party.join("Old", command=release.command)
    host.says("Old must upgrade p2pliar")
    assert older.exit_code() == 1
    assert TOLD_TO_UPGRADE in older.errors
    assert not host.poll("start")


@pytest.mark.parametrize("older_one", ["Host", "Ann"])
def test_a_witness_and_the_older_player_in_its_way_both_hear_who_must_upgrade(party, release, older_one):
    if older_one == "Host":
        older = party.host("dice", 3, command=release.command)
    else:
        party.host("dice", 3)
        older = party.join("Ann", command=release.command)
    witness = party.join("Wit", "--witness")
    assert witness.exit_code() == 1
    assert f"until {older_one} upgrades p2pliar" in witness.errors
    older.says(TOLD_TO_UPGRADE)
