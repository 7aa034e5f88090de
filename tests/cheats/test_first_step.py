"""A witness cannot be voted off a roster, so no vote would mend a fork that it made."""

import pytest

from p2pliar.log.local_table import LocalTable, local_charter
from p2pliar.protocol.entries import Kind
from tests.cheats.table import audit
from tests.cheats.test_guards import fast_group, rules, tell  # noqa: F401


@pytest.mark.parametrize(("players", "witnesses"), [(2, 1), (2, 3), (3, 1)])
def test_a_witness_that_signs_the_charter_in_two_ways_cannot_split_the_table(players, witnesses, tmp_path):
    table = LocalTable(local_charter("dice", range(players), {"dice": 1}, version=2, witnesses=witnesses))
    cheat = table.players.pop().peer
    for player in table.players:
        tell(player, cheat, Kind.STEP, bytes([player.peer == 1]) * 32)
    table.play()
    assert len({player.end for player in table.players}) == 1 and table.players[0].end is not None
    assert all(rules(each) == {cheat: "signed two different messages for one step"} for each in table.players)
    report = audit(tmp_path, table.players)
    assert (report.winners, report.drop_outs) == (table.players[0].end.winners, ())
