from collections import deque
from random import Random

from net.limits import MAX_MESSAGE
from p2pliar.client.messages import Batch, Have, Hurry, from_bytes, to_bytes
from p2pliar.client.play.feed import Feed
from p2pliar.protocol.entries import MAX_ENTRY


def entry(number, size=100):
    return bytes(64) + number.to_bytes(size - 64)


class Web:
    def __init__(self, size):
        self.wire = deque()
        self.carried = 0
        self.held = [[] for _ in range(size)]
        self.feeds = [
            Feed(b"m", lambda to, message, me=me: self._send(me, to, message)) for me in range(size)
        ]

    def _send(self, sender, to, message):
        data = to_bytes(message)
        assert len(data) <= MAX_MESSAGE
        self.wire.append((sender, to, data))

    def link(self, one, other):
        self.feeds[one].greet(other)
        self.feeds[other].greet(one)

    def cut(self, one, other):
        self.wire = deque(each for each in self.wire if {each[0], each[1]} != {one, other})
        self.feeds[one].forget(other)
        self.feeds[other].forget(one)

    def keep(self, peer, entries, urgent=True):
        self.held[peer] += entries
        self.feeds[peer].add(entries, urgent=urgent)

    def deliver(self):
        while self.wire:
            sender, to, data = self.wire.popleft()
            message, feed = from_bytes(data), self.feeds[to]
            if isinstance(message, Have):
                feed.hear_have(sender, message)
            elif isinstance(message, Hurry):
                feed.hear_hurry(sender, message.on)
            elif isinstance(message, Batch):
                self.carried += len(message.entries)
                self.keep(to, feed.hear_batch(sender, message), urgent=False)

    def settle(self):
        while self.wire or any(feed.behind for feed in self.feeds):
            self.deliver()
            for feed in self.feeds:
                feed.flush()


def test_every_entry_reaches_everyone_along_a_chain_whose_links_break():
    random, web = Random(1), Web(5)
    for peer in range(4):
        web.link(peer, peer + 1)
    for number in range(300):
        web.keep(random.randrange(5), [entry(number)])
        if random.random() < 0.2:
            web.cut(peer := random.randrange(4), peer + 1)
            web.link(peer, peer + 1)
        if random.random() < 0.5:
            web.deliver()
    web.settle()
    assert all(sorted(held) == [entry(number) for number in range(300)] for held in web.held)


def test_a_latecomer_is_sent_just_what_it_lacks_in_order_however_much_that_is():
    web = Web(2)
    entries = [entry(n, MAX_ENTRY) for n in range(50)] + [entry(n) for n in range(3000)]
    web.keep(0, entries)
    web.keep(1, entries[:10])
    web.link(0, 1)
    web.settle()
    assert (web.held[1], web.carried) == (entries, len(entries) - 10)


def test_others_entries_are_passed_on_at_once_only_to_a_link_in_a_hurry():
    web = Web(4)
    web.feeds[2].ask_for_hurry(True)
    for guest in (1, 2, 3):
        web.link(0, guest)
    web.settle()
    web.keep(1, [entry(1)])
    web.deliver()
    assert [len(held) for held in web.held] == [1, 1, 1, 0]
    web.settle()
    assert web.held[3] == [entry(1)]
