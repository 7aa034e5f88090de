"""The first release knows no decks, and plays Lair's cards as it always has."""

from tests.released.test_upgrade import TOLD_TO_UPGRADE


def test_an_older_guest_at_a_table_with_a_deck_is_told_to_upgrade(party, release):
    host = party.host("lair", 3, "--deck", "de")
    older = party.join("Old", command=release.command)
    host.says("Old must upgrade p2pliar")
    assert older.exit_code() == 1
    assert TOLD_TO_UPGRADE in older.errors
