from p2pliar.log.local_table import LocalTable, local_charter
from p2pliar.protocol.charter import Terms
from p2pliar.protocol.entries import Kind, Notice
from tests.cheats.table import audit
from tests.cheats.test_guards import fast_group, tell  # noqa: F401


def test_losers_cannot_blank_the_winner_with_a_copy_in_which_the_match_is_abandoned(tmp_path):
    charter = local_charter("lair", range(3), {"sudden-death": 2}, Terms(strict=True))
    true, forged = LocalTable(charter), LocalTable(charter)
    true.play()
    [winner] = true.players[0].end.winners
    forged.play(until=lambda: forged.players[0].status.choosing)
    del forged.players[winner]
    for player in forged.players:
        tell(player, forged.players[0].peer, Kind.NOTICE, Notice(False, None))  # It keeps its key share.
    forged.play()

    alone = audit(tmp_path, forged.players[1:])
    assert (alone.why.startswith("abandoned"), alone.corroborated) == (True, True)
    report = audit(tmp_path, [true.players[winner], forged.players[1]])
    assert report.winners == (winner,) and winner not in report.cheaters
