"""Liar's Dice as a script of steps (docs/dice.md, docs/scripts.md, and "Steps" in docs/protocol.md)."""

from collections.abc import Callable
from dataclasses import dataclass

from .encoding import Stream, commitment, digest, number, require

OPTIONS = {
    "dice": range(1, 7),
    "wild": ("on", "off"),
    "next-starter": ("winner", "loser"),
    "spot-on": ("off", "on"),
}


class Departure(Exception):
    """A decision voids the open request. Its argument is the peers that leave."""


@dataclass
class Step:
    kind: str  # "play", "farewell", "closing" or "finished"
    named: list
    accepts: Callable = lambda peer, body: False


class Dice:
    """`script` yields each step, and is sent the bodies and the contexts of its messages, by peer."""

    def __init__(self, match_id, options, owners):
        require([name for name, _ in options] == list(OPTIONS) and 2 <= len(owners) <= 10)
        require(all(value in OPTIONS[name] for name, value in options))
        self.match_id, self.options, self.owners = match_id, dict(options), owners
        self.roster = sorted(set(owners))
        self.counts = [self.options["dice"]] * len(owners)
        self.first_step = None
        self.starter = None

    def seats_in(self):
        return [seat for seat, count in enumerate(self.counts) if count]

    def next_in(self, seat):
        return min(self.seats_in(), key=lambda other: (other - seat) % len(self.owners))

    def script(self):
        self.first_step = yield from self.commit({peer: ["seed", "key share"] for peer in self.roster})
        while len(self.seats_in()) > 1:
            try:
                yield from self.round()
            except Departure as departure:
                self.remove(departure.args[0])
        if len(self.roster) >= 3:
            try:
                yield Step("closing", [])
            except Departure as departure:
                self.remove([peer for peer, why in departure.args[0].items() if why == "cheated"])
        yield Step("finished", [])

    def remove(self, peers):
        self.roster = [peer for peer in self.roster if peer not in peers]
        self.counts = [0 if self.owners[seat] in peers else count for seat, count in enumerate(self.counts)]

    def farewell(self):
        going = [peer for peer in self.roster if peer not in {self.owners[seat] for seat in self.seats_in()}]
        if going:
            try:
                yield Step("farewell", going)
            except Departure as departure:
                if not set(departure.args[0]) <= set(going):
                    raise
                self.remove(departure.args[0])
                yield from self.farewell()

    def commit(self, slots):
        bodies, contexts = yield Step(
            "play", list(slots), lambda peer, body: len(body) == 32 * len(slots[peer])
        )
        return {
            (peer, slot): (contexts[peer], bodies[peer][32 * index : 32 * index + 32])
            for peer in slots
            for index, slot in enumerate(slots[peer])
        }

    def open(self, committed, slots):
        def openings(peer, body):
            for index, slot in enumerate(slots[peer]):
                yield slot, body[64 * index : 64 * index + 32], body[64 * index + 32 : 64 * index + 64]

        def accepts(peer, body):
            return len(body) == 64 * len(slots[peer]) and all(
                commitment(committed[peer, slot][0], slot, value, salt) == committed[peer, slot][1]
                for slot, value, salt in openings(peer, body)
            )

        bodies, _ = yield Step("play", list(slots), accepts)
        return {(peer, slot): value for peer in slots for slot, value, _ in openings(peer, bodies[peer])}

    def toss(self, cups):
        committed = yield from self.commit({peer: ["coin", *cups.get(peer, [])] for peer in self.roster})
        values = yield from self.open(committed, {peer: ["coin"] for peer in self.roster})
        return digest("coin", self.match_id, *values.values()), committed

    def ask(self, seat, choices):
        def index(body):
            return int.from_bytes(body, "little", signed=True)

        peer = self.owners[seat]
        bodies, _ = yield Step(
            "play", [peer], lambda _, body: len(body) == 4 and 0 <= index(body) < len(choices)
        )
        return choices[index(bodies[peer])]

    def round(self):
        yield from self.farewell()
        seats = self.seats_in()
        if self.starter is None:
            coin, _ = yield from self.toss({})
            self.starter = seats[Stream("coin value", coin).below(len(seats))]
        self.starter = seat = self.next_in(self.starter)
        cups = {peer: [f"cup {seat}" for seat in seats if self.owners[seat] == peer] for peer in self.roster}
        coin, committed = yield from self.toss(cups)

        bids = [(count, face) for count in range(1, sum(self.counts) + 1) for face in range(1, 7)]
        answers = ["call", "spot-on"] if self.options["spot-on"] == "on" else ["call"]
        move = yield from self.ask(seat, bids)
        while move not in answers:
            bid, bidder, seat = move, seat, self.next_in(seat + 1)
            move = yield from self.ask(seat, answers + [higher for higher in bids if higher > bid])

        values = yield from self.open(committed, cups)
        counted = {bid[1], 1} if self.options["wild"] == "on" else {bid[1]}
        total = 0
        for roller in seats:
            stream = Stream("dice", coin, number(roller), values[self.owners[roller], f"cup {roller}"])
            total += sum(1 + stream.below(6) in counted for _ in range(self.counts[roller]))
        bidder_loses = total < bid[0] if move == "call" else total == bid[0]
        winner, loser = (seat, bidder) if bidder_loses else (bidder, seat)
        self.counts[loser] -= 1
        self.starter = winner if self.options["next-starter"] == "winner" else loser
