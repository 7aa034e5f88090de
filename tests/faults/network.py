"""The `Transport` port on a virtual network. Its links behave as the mesh's do: ordered, redialled when kept,
closed at once by a process that dies, and closed after a silence by a cut, a sleep or a power failure."""

from collections import deque
from itertools import combinations

from net.limits import DOWN_AFTER
from p2pliar.client.ports import LinkInfo
from p2pliar.errors import UserError
from p2pliar.table.effects import HangUp, KeepLinks, LiftBan, Send, WarnOlder
from p2pliar.table.events import LinkDown, LinkUp, Reached, Received

TICK = 0.5
_CLOSED = object()


class End:
    """One end of a link, with what is on its way there."""

    def __init__(self, plug, peer):
        self.plug, self.peer = plug, peer
        self.other = None
        self.coming = deque()
        self.last_arrival = 0.0
        self.heard_at = plug.process.now()

    @property
    def up(self):
        return self.plug.ends.get(self.peer) is self


class Plug:
    def __init__(self, network, machine, listener):
        self.machine, self.process = machine, machine.process
        self.key = self.table = b""
        self.ends = {}
        self.kept = frozenset()
        self.banned = set()
        self.warned = []
        self.reached = None
        self._network, self._listener = network, listener

    def open(self, key, private):
        self._sit_down(key, self.machine.random.randbytes(16), ())

    def join(self, where, key_for):
        there = next((each for each in self._network.plugs if each.info().invite == where), None)
        if there is None or not self._network.works(self.machine, there.machine):
            raise UserError("Nobody answered.", 1)
        self._sit_down(key_for(lambda book: book.startswith(there.table)), there.table, [there.key])

    def rejoin(self, key, book):
        self._sit_down(key, book[:16], [book[at : at + 32] for at in range(16, len(book), 32)])

    def info(self):
        return LinkInfo(
            self.table,
            f"{self.machine.name}/{self.table.hex()}",
            book=self.table + b"".join(sorted(self.kept)),
        )

    def carry_out(self, effect):
        if isinstance(effect, Send) and effect.peer in self.ends:
            self._network.post(self.ends[effect.peer].other, effect.data)
        elif isinstance(effect, KeepLinks):
            self.kept, self.reached = effect.peers - {self.key}, None
        elif isinstance(effect, WarnOlder):
            self.warned.append(effect.peer)
        elif isinstance(effect, LiftBan):
            self.banned.discard(effect.peer)
        elif isinstance(effect, HangUp):
            self.banned.update([effect.peer] * effect.ban)
            self.drop(effect.peer)

    def close(self, then):
        self._network.remove(self)
        then()

    def tell(self, event):
        self.process.soon(lambda: self._listener.hear(event))

    def drop(self, peer):
        if end := self.ends.pop(peer, None):
            self._network.post(end.other, _CLOSED)
            self.tell(LinkDown(peer))

    def _sit_down(self, key, table, kept):
        self.key, self.table, self.kept = key.public, table, frozenset(kept)
        self._network.plugs.append(self)
        self.tell(Reached(frozenset()))


class Network:
    def __init__(self, world, jitter=0.0):
        self.plugs = []
        self.unwired = set()
        """Pairs of machines that can never link directly."""
        self.islands = []
        self._world, self._jitter = world, jitter
        world.after(TICK, self._tick)

    def plug_in(self, machine, listener):
        return Plug(self, machine, listener)

    def unplug(self, machine, silently):
        for plug in [each for each in self.plugs if each.machine is machine]:
            self.remove(plug, silently)

    def remove(self, plug, silently=False):
        if plug in self.plugs:
            self.plugs.remove(plug)
        for end in plug.ends.values():
            end.other.coming.clear() if silently else self.post(end.other, _CLOSED)
        plug.ends = {}

    def works(self, one, other):
        apart = any((one in island) != (other in island) for island in self.islands)
        return not (apart or one.asleep or other.asleep or frozenset((one, other)) in self.unwired)

    def component(self, machine, without=()):
        """The machines that working wires join to this one, whatever their clients believe."""
        found, seated = [machine], [plug.machine for plug in self.plugs if plug.machine not in without]
        for each in found:
            found += [other for other in seated if other not in found and self.works(each, other)]
        return found

    def post(self, end, data):
        delay = 0.005 + self._jitter * self._world.random.random() ** 3
        end.last_arrival = max(end.last_arrival, self._world.now + delay)
        end.coming.append((end.last_arrival, data))
        self._world.after(end.last_arrival - self._world.now, self._deliver, end)

    def _deliver(self, end):
        while end.up and end.coming and end.coming[0][0] <= self._world.now + 1e-6:
            if not self.works(end.plug.machine, end.other.plug.machine):
                return
            if (data := end.coming.popleft()[1]) is _CLOSED:
                end.plug.drop(end.peer)
            else:
                end.plug.tell(Received(end.peer, data))

    def _tick(self):
        self._world.after(TICK, self._tick)
        awake = [plug for plug in self.plugs if not plug.machine.asleep]
        for plug in awake:
            for end in list(plug.ends.values()):
                self._deliver(end)
                if end.other.up and self.works(plug.machine, end.other.plug.machine):
                    end.heard_at = plug.process.now()
                elif end.up and plug.process.now() - end.heard_at > DOWN_AFTER:
                    plug.drop(end.peer)
        for one, other in combinations(awake, 2):
            if self._dials(one, other) and self._world.random.random() < 0.7:
                self._link(one, other)
        for plug in awake:
            self._tell_reach(plug)

    def _dials(self, one, other):
        lacking = (other.key in one.kept and other.key not in one.ends) or (
            one.key in other.kept and one.key not in other.ends
        )
        welcome = one.key not in other.banned and other.key not in one.banned and one.key != other.key
        return lacking and welcome and one.table == other.table and self.works(one.machine, other.machine)

    def _link(self, one, other):
        ends = End(one, other.key), End(other, one.key)
        ends[0].other, ends[1].other = ends[1], ends[0]
        for end in ends:
            end.plug.drop(end.peer)
            end.plug.ends[end.peer] = end
        for end in ends:
            self._tell_reach(end.plug)
            end.plug.tell(LinkUp(end.peer))

    def _tell_reach(self, plug):
        found = [end.other.plug for end in plug.ends.values()]
        unfound = set(self.plugs) - {plug, *found}
        for each in found:
            if not unfound:
                break
            beyond = [
                end.other.plug for end in each.ends.values() if end.other.plug in unfound and end.other.up
            ]
            found += beyond
            unfound.difference_update(beyond)
        if (reached := frozenset(each.key for each in found) - {plug.key}) != plug.reached:
            plug.reached = reached
            plug.tell(Reached(reached))
