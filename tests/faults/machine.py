"""One simulated computer: the shipped `Client` over a real data folder, a virtual clock and virtual links."""

import os
import shutil
from collections import deque
from random import Random

from p2pliar.bots import decide, strategy_of
from p2pliar.client.client import Client
from p2pliar.client.ports import Ports
from p2pliar.desktop.store import FolderStore
from p2pliar.protocol.wire import decode
from p2pliar.storage.documents import save
from p2pliar.storage.folder import DataFolder
from p2pliar.storage.identity import KeyFile
from p2pliar.tournament.archive import SlipBundle

CALL_COST = 0.001


class Process:
    """The `Worker` port. While its machine sleeps nothing runs, and its clock may stop too."""

    def __init__(self, machine):
        self.random = machine.random
        self.alive = True
        self._machine, self._world = machine, machine.world
        self._calls = deque()
        self._timers = {}
        self._running = False

    def now(self):
        return self._world.now - self._machine.clock_lost

    def time_of_day(self):
        return int(self._world.now * 1e9) + 10**12

    def soon(self, call):
        self._calls.append(call)
        self.wake()

    def at(self, time, call):
        token = object()
        self._timers[token] = time, call
        self._world.after(time - self.now(), self._ring, token)
        return lambda: self._timers.pop(token, None)

    def aside(self, work, then):
        self.soon(lambda: then(work))

    def wake(self):
        if self._calls and not self._running:
            self._running = True
            self._world.after(CALL_COST, self._run)

    def ring_again(self):
        for token, (time, _) in self._timers.items():
            self._world.after(time - self.now(), self._ring, token)

    def _ring(self, token):
        if token in self._timers and not self._machine.asleep and self._timers[token][0] <= self.now() + 1e-6:
            self.soon(self._timers.pop(token)[1])

    def _run(self):
        self._running = False
        if self.alive and not self._machine.asleep:
            self._calls.popleft()()
            self.wake()


class WatchedStore(FolderStore):
    """Tells the world of every write, and turns a fault of the client's own into the test's."""

    def __init__(self, machine):
        super().__init__(DataFolder(machine.path))
        self._machine = machine

    def open_match(self, key, load, book):
        files, machine = super().open_match(key, load, book), self._machine
        honest_save = files.save
        machine.synced[files.record] = os.path.getsize(files.record)

        def watched_save(save, then):
            honest_save(save, then)
            if save.durable or save.seal:
                machine.synced[files.record] = os.path.getsize(files.record)
            machine.world.saved(machine, load.charter, save)

        files.save = watched_save
        return files

    def open_tournament(self, key, opening, book):
        files, machine = super().open_tournament(key, opening, book), self._machine
        honest_stow = files.stow

        def watched_stow(stow, then):
            honest_stow(stow, then)
            if stow.name.startswith("slips"):
                machine.world.stowed(machine, decode(SlipBundle, stow.data).slips)

        files.stow = watched_stow
        return files

    def explain(self, error):
        if not hasattr(error, "exit_code"):
            raise error
        return error

    def die(self):
        for files in self._open.values():
            files.close(resumable=True)
        for identity in self._held.values():
            identity.release()


class Machine:
    """Its player answers each question after `think()` seconds, or never if that is None."""

    def __init__(self, world, name, drop_after=20.0, path=None, unattended=True):
        self.world, self.name, self.drop_after = world, name, drop_after
        self.random = Random(world.random.getrandbits(64))
        self.path = path or world.root / name
        self.think = lambda: 0.0
        self.client = None
        self.asleep = False
        self.clock_lost = 0.0
        self.synced = {}
        self.alerts = []
        self.results = {}
        self.standings = []
        """The tournament as it was each time that this machine saw it end."""
        self._unattended = unattended
        if not self.path.exists():
            save(DataFolder(self.path).identities / "1.key", KeyFile(self.random.randbytes(32)))

    @property
    def running(self):
        return self.client is not None and not self.asleep

    @property
    def state(self):
        return self.client.state

    @property
    def match(self):
        return self.client.state.match if self.client else None

    @property
    def result(self):
        return self.match and self.match.result

    @property
    def tournament(self):
        return self.client.state.tournament if self.client else None

    @property
    def running_tournament(self):
        """The table's own, for the judge and for cheats."""
        return list(self.client._tables)[-1].table.tournament

    @property
    def status(self):
        """The log's own, for the judge."""
        return list(self.client._tables)[-1].table.matches.current.status

    def told(self, about):
        return next((alert for alert in self.alerts if alert.about == about), None)

    def boot(self):
        self.process, self.store, self._seen_alert, self._seen_question = (
            Process(self),
            WatchedStore(self),
            0,
            0,
        )
        ports = Ports(self.store, self.process, lambda listener: self.world.network.plug_in(self, listener))
        self.client = Client(ports, self.name, self.drop_after, self._unattended)
        self.client.subscribe(self._look)
        return self.client

    def crash(self, power_failure=False):
        """A power failure closes no link, and loses any part of what was not synced."""
        if self.client:
            self.client, self.process.alive, self.asleep = None, False, False
            self.store.die()
            self.world.network.unplug(self, silently=power_failure)
            for record, size in self.synced.items() if power_failure else ():
                os.truncate(record, self.random.randint(size, os.path.getsize(record)))
            self.synced = {}

    def sleep(self, seconds, clock_stops=False):
        if self.running:
            self.asleep = True
            self.world.fault_after(seconds, self._wake, self.process, seconds * clock_stops)

    def back_up(self):
        shutil.copytree(self.path, self.path.with_suffix(".backup"), dirs_exist_ok=True)

    def restore(self):
        shutil.rmtree(self.path)
        shutil.copytree(self.path.with_suffix(".backup"), self.path)

    def files(self, kind):
        return sorted((self.path / kind).glob("*.json" if kind == "unfinished" else "*.p2pliar"))

    def _wake(self, process, lost):
        if process.alive:
            self.asleep, self.clock_lost = False, self.clock_lost + lost
            process.wake()
            process.ring_again()

    def _look(self):
        state, match = self.client.state, self.client.state.match
        self.alerts += [alert for alert in state.alerts if alert.number > self._seen_alert]
        self._seen_alert = state.alerts[-1].number if state.alerts else 0
        if state.screen == "closed":
            self.crash()
        elif state.tournament and state.tournament.settled and self._unattended:
            self.standings.append(state.tournament)
            self.client.close()
        elif match and match.result and match.result.hands != "undecided":
            self.results[match.id, match.result.winners, match.result.why] = match.result
        elif match and match.question and match.question.id != self._seen_question:
            self._seen_question, client = match.question.id, self.client
            if (pause := self.think()) is not None:
                index = decide(strategy_of(match.game, "casual"), match.question.prompt, self.random)
                self.process.at(self.process.now() + pause, lambda: client.answer(match.question.id, index))
