from collections import deque
from random import Random

from net.limits import MAX_MESSAGE
from p2pliar.protocol.entries import MAX_ENTRY
from p2pliar.table.match.replication import Replication
from p2pliar.table.messages import Batch, from_bytes, to_bytes


def entry(number, size=100):
    return bytes(64) + number.to_bytes(size - 64)


class Web:
    def __init__(self, size):
        self.wire = deque()
        self.carried = 0
        self.held = [[] for _ in range(size)]
        self.peers = [
            Replication(b"m", lambda to, message, me=me: self._send(me, to, message)) for me in range(size)
        ]
        for replication in self.peers:
            replication.open((), ())

    def _send(self, sender, to, message):
        data = to_bytes(message)
        assert len(data) <= MAX_MESSAGE
        self.wire.append((sender, to, data))

    def link(self, one, other):
        self.peers[one].greet(other)
        self.peers[other].greet(one)

    def cut(self, one, other):
        self.wire = deque(each for each in self.wire if {each[0], each[1]} != {one, other})
        self.peers[one].forget(other)
        self.peers[other].forget(one)

    def keep(self, peer, entries, urgent=True):
        self.held[peer] += entries
        self.peers[peer].add(entries, urgent=urgent)

    def deliver(self):
        while self.wire:
            sender, to, data = self.wire.popleft()
            message = from_bytes(data)
            self.carried += len(message.entries) if isinstance(message, Batch) else 0
            if entries := self.peers[to].hear(sender, message):
                self.keep(to, entries, urgent=False)

    def settle(self):
        while self.wire or any(replication.behind for replication in self.peers):
            self.deliver()
            for replication in self.peers:
                replication.flush()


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
    web.peers[2].ask_for_hurry(True)
    for guest in (1, 2, 3):
        web.link(0, guest)
    web.settle()
    web.keep(1, [entry(1)])
    web.deliver()
    assert [len(held) for held in web.held] == [1, 1, 1, 0]
    web.settle()
    assert web.held[3] == [entry(1)]
