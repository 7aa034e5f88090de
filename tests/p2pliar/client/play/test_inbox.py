from p2pliar.client.play.inbox import MAX_UNCHECKED, Inbox


def test_onlookers_wait_their_turn_and_share_one_limit():
    queued = []
    inbox = Inbox({b"player"}, lambda entries, then: queued.append((entries, then)))
    third = [bytes(MAX_UNCHECKED // 3)]
    assert [inbox.offer(peer, third) for peer in (b"one", b"two", b"three")] == [True, True, False]
    assert inbox.offer(b"player", [b"move"])
    assert [entries for entries, _ in queued] == [third, [b"move"]]
    queued[0][1]()
    assert len(queued) == 3 and inbox.offer(b"three", third)
