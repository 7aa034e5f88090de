from p2pliar.table.match.inbox import MAX_UNCHECKED, Inbox


def test_spectators_share_one_limit_and_cannot_crowd_out_a_player():
    inbox, third = Inbox(), bytes(MAX_UNCHECKED // 3)
    assert [inbox.offer(None, [third]) for _ in range(3)] == [True, True, False]
    assert inbox.offer(1, [b"move"], caught_up=True)
    assert inbox.take() == ([third], [])
    assert inbox.offer(None, [third])
    assert inbox.take() == ([b"move", third], [])
    assert inbox.take() == ([third], [1])
    assert not inbox
