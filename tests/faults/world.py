"""A deterministic clock round any number of machines, and the ways of seating them."""

import heapq
import itertools
import os
import tempfile
from collections import defaultdict
from contextlib import ExitStack, contextmanager
from pathlib import Path
from random import Random
from unittest.mock import patch

from p2pliar.protocol.entries import SIGNATURE_SIZE, Kind, Message, Wish
from p2pliar.protocol.wire import decode
from tests.faults.machine import Machine
from tests.faults.network import Network

NAMES = ("Ann", "Bob", "Cat", "Dan", "Eve", "Fay", "Gus", *(f"Guest {number}" for number in range(8, 41)))
HORIZON = 1500.0


@contextmanager
def simulated(seed=0, jitter=0.0, version=2):
    """Files are real but never synced, since `Machine.crash` plays the power failure."""
    memory = "/dev/shm" if os.path.isdir("/dev/shm") else None
    with ExitStack() as stack:
        root = stack.enter_context(tempfile.TemporaryDirectory(prefix="p2pliar-", dir=memory))
        stack.enter_context(patch("os.fsync", lambda _: None))
        if version == 1:
            stack.enter_context(
                patch("p2pliar.table.lobby.lobby.version_2_nonce", lambda start: start + bytes(8))
            )
        world = World(seed, Path(root), jitter)
        try:
            yield world
        finally:
            for machine in world.machines:
                machine.crash()


class World:
    def __init__(self, seed, root, jitter):
        self.random, self.root, self.now = Random(seed), root, 0.0
        self.machines = []
        self.judging_one_match = True
        self.slips = {}
        """All that was ever stowed anywhere, at a tournament."""
        self.unsent = {}
        """By machine, the slips that it was stowing when it crashed."""
        self.destroyed = set()
        """Unsent slips whose only copy was then lost, so that nobody can ever see them."""
        self.charter = None
        """Of the first match, which is the one that is judged."""
        self.entries = {}
        """All that was ever saved anywhere, in order."""
        self.wishes = []
        """When each was signed, by which machine, against which, and why."""
        self.out_of_reach = defaultdict(list)
        """For a running machine and another, the seconds at which no working path joined them."""
        self.on_signing = lambda machine: None
        """Runs once a machine has saved an entry of its own, and before it sends it."""
        self.on_stowing = lambda machine: None
        """Likewise for a slip."""
        self._queue, self._order, self._faults_due = [], itertools.count(), 0
        self.network = Network(self, jitter)
        self.after(1.0, self._note_reach)

    @property
    def calm(self):
        return not self._faults_due

    def add(self, count, **settings):
        names = NAMES[len(self.machines) :][:count]
        self.machines += (added := [Machine(self, name, **settings) for name in names])
        return added

    def seat(self, setup, players, witnesses=()):
        """Each joins through the first machine that it is wired to. Returns before the match has begun."""
        host, *guests = seated = [*players, *witnesses]
        host.boot().host(setup)
        self.run(lambda: host.state.table)
        for guest in guests:
            way_in = next(each for each in seated if each is not guest and self.network.works(each, guest))
            guest.boot().join(way_in.state.table.invite, "witness" if guest in witnesses else "player")
            self.run(lambda guest=guest: guest.state.table)

    def after(self, delay, action, *arguments):
        heapq.heappush(self._queue, (self.now + max(delay, 0), next(self._order), action, arguments))

    def fault_after(self, delay, action, *arguments):
        """The world is not at rest until it has happened."""

        def happen():
            self._faults_due -= 1
            action(*arguments)

        self._faults_due += 1
        self.after(delay, happen)

    def split(self, island, seconds):
        self.network.islands.append(island)
        self.fault_after(seconds, self.network.islands.remove, island)

    def run(self, until):
        deadline = self.now + HORIZON
        while not (found := until()):
            assert self.now < deadline, "an endless wait"
            self._step()
        return found

    def wait(self, seconds):
        deadline = self.now + seconds
        while self._queue[0][0] <= deadline:
            self._step()
        self.now = deadline

    def come_to_rest(self):
        """Until no fault is due, and everyone still at the table has had a closed result for a while."""
        calm, deadline = 0, self.now + HORIZON
        while calm < (
            12 if any(each.result and each.result.hands == "undecided" for each in self.machines) else 2
        ):
            assert self.now < deadline, "an endless wait"
            self.wait(1.0)
            calm = calm + 1 if not self._faults_due and all(map(_at_rest, self.machines)) else 0

    def machine_of(self, peer):
        return next(each for each in self.machines if each.name == self.charter.members[peer].name)

    def saved(self, machine, charter, save):
        self.charter, signed = self.charter or charter, False
        for entry in save.entries if charter == self.charter or not self.judging_one_match else ():
            if entry not in self.entries:
                self.entries[entry], signed = None, True
                message = decode(Message, entry[SIGNATURE_SIZE:])
                if message.kind == Kind.WISH and self.judging_one_match:
                    wish = decode(Wish, message.body)
                    self.wishes.append((self.now, machine, self.machine_of(wish.peer), wish.why))
        if signed:
            self.on_signing(machine)

    def stowed(self, machine, slips):
        fresh = [each for each in slips if each not in self.slips]
        self.slips.update(dict.fromkeys(fresh))
        self.destroyed.difference_update(slips)
        if fresh:
            self.on_stowing(machine)
            if machine.client is None:
                self.unsent[machine] = fresh

    def _step(self):
        self.now, _, action, arguments = heapq.heappop(self._queue)
        action(*arguments)

    def _note_reach(self):
        self.after(1.0, self._note_reach)
        for machine in self.machines if self.judging_one_match else ():
            if machine.running:
                joined = self.network.component(machine)
                for other in self.machines:
                    if other not in joined:
                        self.out_of_reach[machine, other].append(self.now)


def _at_rest(machine):
    """One that joins again after the end rests in the lobby."""
    in_match = machine.client and machine.state.screen in ("match", "connecting")
    return not in_match or bool(machine.result and machine.result.settled)
