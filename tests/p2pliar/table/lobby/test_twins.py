from p2pliar.table.lobby.presence import Presence
from p2pliar.table.lobby.twins import LEAP, TwinWatch


def under_own_key(counter):
    return Presence(bytes(32), counter, "Ann", bytes(32))


def test_a_peer_that_resumed_long_ago_does_not_yield_to_a_later_twin():
    watch = TwinWatch()
    mine = watch.hear(under_own_key(5), 100, now=0)
    mine = watch.hear(under_own_key(mine + LEAP), mine, now=600)
    assert not watch.must_yield
    watch.hear(under_own_key(mine + LEAP), mine, now=601)
    assert watch.must_yield
