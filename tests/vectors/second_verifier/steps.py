"""The requests that need no key, and a match's beginning and end ("Steps" in docs/protocol.md).

A script yields each step, and is sent the context and the body of each of its messages, by peer.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps

from .encoding import Stream, commitment, digest, require


class Decision(Exception):
    """It voids the open request. Its argument is the leavers, as (peer, why, key share, …)."""


class Departure(Exception):
    """Seats that the game needed have left."""


class GivenUp(Exception):
    """A seat that a request serves has left."""


class Abandoned(Exception):
    """A key share is lost."""


@dataclass
class Step:
    kind: str  # "play", "farewell", "closing" or "finished"
    named: list
    read: Callable = lambda peer, context, body: require(False)


def request(steps):
    @wraps(steps)
    def make(self, *arguments):
        while True:
            try:
                yield from self.prepare()
                return (yield from steps(self, *arguments))
            except Decision as decision:
                needed = self.needed()
                self.remove(decision.args[0])
                if self.needed() != needed:
                    raise Departure from None

    return make


def as_number(value):
    return int.from_bytes(value, "little", signed=True)


class Steps:
    """A game gives `OPTIONS` and `play`, which returns the winners."""

    def __init__(self, charter):
        options = charter.options
        require([name for name, _ in options] == list(self.OPTIONS))
        require(all(value in self.OPTIONS[name] for name, value in options))
        self.charter, self.match_id, self.options = charter, charter.id, dict(options)
        self.owners, self.strict, self.roster = charter.owners, charter.strict, sorted(set(charter.owners))
        self.out, self.owing, self.winners = set(), set(), []
        self.epoch, self.abandoned = 0, False

    def seats_in(self, first=0):
        """Clockwise from `first`."""
        seats = [(first + turn) % len(self.owners) for turn in range(len(self.owners))]
        return [seat for seat in seats if seat not in self.out and self.owners[seat] in self.roster]

    def needed(self):
        return sorted({self.owners[seat] for seat in (*self.seats_in(), *self.owing)} & set(self.roster))

    def by_peer(self, seats):
        peers = sorted({self.owners[seat] for seat in seats})
        return {peer: [seat for seat in sorted(seats) if self.owners[seat] == peer] for peer in peers}

    def script(self):
        self.first_step = yield from self.commit(
            {
                peer: ["seed", "key share"] if peer in self.roster else ["seed"]
                for peer in self.charter.members
            }
        )
        try:
            self.winners = yield from self.play()
        except Abandoned:
            self.abandoned = True
        if len(self.roster) >= self.charter.fewest_voters:
            try:
                yield Step("closing", [])
            except Decision as decision:
                cheats = [peer for peer, why, *_ in decision.args[0] if why == "cheated"]
                self.winners = [seat for seat in self.winners if self.owners[seat] not in cheats]
        yield Step("finished", [])

    def remove(self, leavers):
        self.epoch += 1
        self.roster = sorted(set(self.roster) - {peer for peer, *_ in leavers})

    def prepare(self):
        if going := sorted(set(self.roster) - set(self.needed())):
            yield Step("farewell", going)

    def step(self, named, read):
        """What `read` makes of each named peer's message. It refuses one by raising."""
        messages = (yield Step("play", list(named), read)) if named else {}
        return {peer: read(peer, *message) for peer, message in messages.items()}

    def commit(self, slots):
        def read(peer, context, body):
            require(len(body) == 32 * len(slots[peer]))
            return {slot: (context, body[32 * at : 32 * at + 32]) for at, slot in enumerate(slots[peer])}

        return (yield from self.step(slots, read))

    def open(self, committed, slots, size=32, legal=lambda slot, value: True):
        def read(peer, _, body):
            require(len(body) == (size + 32) * len(slots[peer]))
            values = {}
            for slot in slots[peer]:
                value, salt, body = body[:size], body[size : size + 32], body[size + 32 :]
                context, promised = committed[peer][slot]
                require(commitment(context, slot, value, salt) == promised and legal(slot, value))
                values[slot] = value
            return values

        return (yield from self.step(slots, read))

    def toss(self, cups):
        committed = yield from self.commit({peer: ["coin", *cups.get(peer, [])] for peer in self.roster})
        values = yield from self.open(committed, {peer: ["coin"] for peer in self.roster})
        return digest("coin", self.match_id, [each["coin"] for each in values.values()]), committed

    @request
    def coin(self, bound):
        coin, _ = yield from self.toss({})
        return Stream("coin value", coin).below(bound)

    @request
    def ask(self, seat, count):
        def read(peer, context, body):
            require(len(body) == 4 and as_number(body) in range(count))
            return as_number(body)

        return (yield from self.step([self.owners[seat]], read))[self.owners[seat]]

    def part_slots(self, seats, parts):
        return {
            peer: [f"seat {seat} part {part}" for seat in its_seats for part in parts]
            for peer, its_seats in self.by_peer(seats).items()
        }

    @request
    def ask_sealed(self, seats, parts):
        return (yield from self.commit(self.part_slots(seats, range(parts))))

    @request
    def unseal(self, committed, part, choices):
        """`choices` has each seat's legal values."""
        slots = {f"seat {seat} part {part}": seat for seat in choices}

        def legal(slot, value):
            return as_number(value) in choices[slots[slot]]

        opened = yield from self.open(committed, self.part_slots(choices, [part]), 4, legal)
        return {seat: as_number(opened[self.owners[seat]][slot]) for slot, seat in slots.items()}
