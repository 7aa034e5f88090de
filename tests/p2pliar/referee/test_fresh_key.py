import pytest

from p2pliar.log.local_table import LocalTable, local_charter
from p2pliar.referee.joint.steps import Task


@pytest.mark.parametrize("broken_off_at", [Task.FLIP, Task.ESCROW, Task.CONFIRM])
def test_a_restarted_deal_has_a_key_of_which_nobody_has_seen_a_piece(broken_off_at):
    """Whoever knew the whole key could stack the deck when they shuffle last."""
    table = LocalTable(local_charter("lair", range(4)))
    watcher = table.players[0]
    table.play(until=lambda: all(player.status.doing == broken_off_at for player in table.players))
    old = watcher.chain.tip.keys
    table.players[3].resign()
    table.play(until=lambda: watcher.status.choosing)
    new = watcher.chain.tip.keys
    assert (set(old), set(new)) == ({0, 1, 2, 3}, {0, 1, 2})
    assert not {each.share for each in old.values()} & {each.share for each in new.values()}

    table.play()
    [deal] = [moment.event for moment in watcher.opened() if moment.event.kind == "deal"]
    assert [len(set(hand) - {None}) for hand in deal.hands] == [4, 4, 4, 0]
    assert watcher.end.winners and not watcher.status.findings
