"""Liar's Dice (docs/dice.md and docs/scripts.md)."""

from contextlib import suppress

from .encoding import Stream, number, require
from .key import JointKey
from .steps import Departure, request

OPTIONS = {
    "dice": range(1, 7),
    "wild": ("on", "off"),
    "next-starter": ("winner", "loser"),
    "spot-on": ("off", "on"),
}


class Dice(JointKey):
    OPTIONS = OPTIONS

    def __init__(self, charter):
        super().__init__(charter)
        require(2 <= len(self.owners) <= 10)
        self.counts = [self.options["dice"]] * len(self.owners)
        self.starter = None

    def play(self):
        while len(self.seats_in()) > 1:
            with suppress(Departure):
                yield from self.round()
        return self.seats_in()

    def cups(self):
        return {peer: [f"cup {seat}" for seat in own] for peer, own in self.by_peer(self.seats_in()).items()}

    @request
    def roll(self):
        return (yield from self.toss(self.cups()))

    @request
    def show_dice(self, coin, committed):
        values, dice = (yield from self.open(committed, self.cups())), []
        for seat in self.seats_in():
            stream = Stream("dice", coin, number(seat), values[self.owners[seat]][f"cup {seat}"])
            dice += [1 + stream.below(6) for _ in range(self.counts[seat])]
        return dice

    def round(self):
        seats = self.seats_in()
        if self.starter is None:
            self.starter = seats[(yield from self.coin(len(seats)))]
        self.starter = seat = self.seats_in(self.starter)[0]
        roll = yield from self.roll()

        most = sum(self.counts[each] for each in seats)
        bids = [(count, face) for count in range(1, most + 1) for face in range(1, 7)]
        answers = ["call", "spot-on"] if self.options["spot-on"] == "on" else ["call"]
        move = bids[(yield from self.ask(seat, len(bids)))]
        while move not in answers:
            bid, bidder, seat = move, seat, self.seats_in(seat)[1]
            moves = answers + [higher for higher in bids if higher > bid]
            move = moves[(yield from self.ask(seat, len(moves)))]

        counted = {bid[1], 1} if self.options["wild"] == "on" else {bid[1]}
        dice = yield from self.show_dice(*roll)
        total = sum(die in counted for die in dice)
        bidder_loses = total < bid[0] if move == "call" else total == bid[0]
        winner, loser = (seat, bidder) if bidder_loses else (bidder, seat)
        self.counts[loser] -= 1
        if not self.counts[loser]:
            self.out.add(loser)
        self.starter = winner if self.options["next-starter"] == "winner" else loser
