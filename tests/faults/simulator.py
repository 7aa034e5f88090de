"""A deterministic network and clock round the real `Player`: delay, reordering, duplicates, cuts, crashes."""

import heapq
import itertools
from random import Random

from p2pliar.bots import decide, strategy_of
from p2pliar.log.local_table import local_key, local_seed
from p2pliar.log.player import Player

TICK = 2.0
QUIET_TICKS = 10
MAX_EVENTS = 2_000_000


class Node:
    """A peer's process and its disk. Only a peer's own entries force what is written to be kept."""

    def __init__(self, charter, peer, seed):
        self.peer = peer
        self.boot = lambda: Player(charter, local_key(peer), local_seed(peer, seed))
        self.player = self.boot()
        self.up = True
        self.disk = []
        self.synced = 0
        self.waiting_since = (None, 0.0)

    def save(self):
        fresh = self.player.take_fresh()
        self.disk += fresh
        if any(map(self.player.is_own, fresh)):
            self.synced = len(self.disk)
        return fresh

    def restart(self, random):
        del self.disk[random.randint(self.synced, len(self.disk)) :]
        self.player = self.boot()
        for entry in self.disk:
            self.player.receive(entry)
        assert self.player.take_fresh() == self.disk, "a saved log must be kept again, in the same order"
        self.up = True


class Simulator:
    def __init__(self, charter, seed, links=None, jitter=0.0, duplicates=0.0, drop_after=20.0):
        self.charter = charter
        self.random = Random(seed)
        self.nodes = [Node(charter, peer, seed) for peer in range(len(charter.members))]
        self.links = links or set(itertools.combinations(range(len(self.nodes)), 2))
        self.now = 0.0
        self.before_sending = lambda node: None
        self._jitter, self._duplicates, self._drop_after = jitter, duplicates, drop_after
        self._strategy = strategy_of(charter.game, "casual")
        self._islands = []
        self._queue = []
        self._order = itertools.count()
        self._last_news = 0.0
        self._last_fault = 0.0

    def at(self, time, action, *arguments):
        heapq.heappush(self._queue, (time, next(self._order), action, arguments))

    def fault_at(self, time, action, *arguments):
        self._last_fault = max(self._last_fault, time)
        self.at(time, action, *arguments)

    def run(self):
        for node in self.nodes:
            self.at(0.0, self._act, node)
            self.at(TICK * (1 + self.random.random()), self._tick, node)
        for _ in range(MAX_EVENTS):
            if not self._queue:
                return self
            self.now, _, action, arguments = heapq.heappop(self._queue)
            action(*arguments)
        raise AssertionError("the match neither ends nor falls quiet")

    def crash(self, peer):
        self.nodes[peer].up = False

    def resume(self, peer):
        node = self.nodes[peer]
        if not node.up:
            node.restart(self.random)
            node.waiting_since = (None, self.now)
            self._catch_up()
            self._act(node)

    def resign(self, peer):
        if self.nodes[peer].up:
            self.nodes[peer].player.resign()
            self._act(self.nodes[peer])

    def split(self, island):
        self._islands.append(island)

    def heal(self, island):
        self._islands.remove(island)
        self._catch_up()

    def neighbours(self, node):
        return [other for other in self.nodes if self._linked(node, other)]

    def component(self, node):
        found, frontier = {node.peer}, [node]
        while frontier:
            fresh = [other for other in self.neighbours(frontier.pop()) if other.peer not in found]
            found.update(other.peer for other in fresh)
            frontier += fresh
        return found

    def _linked(self, one, other):
        wired = (one.peer, other.peer) in self.links or (other.peer, one.peer) in self.links
        apart = any((one.peer in island) != (other.peer in island) for island in self._islands)
        return wired and one.up and other.up and not apart

    def _catch_up(self):
        """What a link does when it comes up: each side sends what the other lacks, in order."""
        for node in self.nodes:
            for other in self.neighbours(node):
                held = set(other.disk)
                if missing := [entry for entry in node.disk if entry not in held]:
                    self._send(node, other, missing)

    def _send(self, sender, receiver, entries):
        for _ in range(1 + (self.random.random() < self._duplicates)):
            delay = 0.01 + self._jitter * self.random.random() ** 3
            self.at(self.now + delay, self._deliver, sender, receiver, entries)

    def _deliver(self, sender, receiver, entries):
        if self._linked(sender, receiver):
            held = len(receiver.player.entries)
            for entry in entries:
                receiver.player.receive(entry)
            if len(receiver.player.entries) > held:
                self._act(receiver)

    def _act(self, node):
        while node.up:
            for prompt in node.player.prompts():
                node.player.choose(prompt.seat, decide(self._strategy, prompt, self.random))
            spoke = node.player.speak()
            if fresh := node.save():
                self._last_news = self.now
                self.before_sending(node)
                for other in self.neighbours(node):
                    self._send(node, other, fresh)
            if not spoke:
                return

    def _tick(self, node):
        if node.up:
            status = node.player.status
            if node.waiting_since[0] != (status.epoch, status.step):
                node.waiting_since = ((status.epoch, status.step), self.now)
            elif status.voting:
                node.player.ballot_timed_out()
            elif self.now - node.waiting_since[1] >= self._drop_after:
                for peer in status.awaited:
                    node.player.wish_drop(peer)
            self._act(node)
        if self.now < max(self._last_news, self._last_fault) + self._drop_after + QUIET_TICKS * TICK:
            self.at(self.now + TICK, self._tick, node)
