"""Liar's Lair (docs/lair.md and docs/scripts.md)."""

from contextlib import suppress

from .cards import Cards
from .encoding import require
from .lair_claims import on_offer
from .lair_deal import deal
from .lair_decks import take_stock
from .steps import Departure, GivenUp

OPTIONS = {
    "edition": ("standard", "original"),
    "hand": (4, 6, 8),
    "mix": ("even", "random"),
    "spare-pairs": range(21),
    "starter-moves": ("left", "right"),
    "spoils": ("take", "gift", "table"),
    "absolution": ("off", "on"),
    "characters": ("off", "on", "own-truths", "own-lies", "secret"),
    "sudden-death": range(51),
}


class Over(Exception):
    """Its argument is the winners."""


class Lair(Cards):
    OPTIONS = OPTIONS

    def __init__(self, charter):
        super().__init__(charter)
        options = self.options
        require(3 <= len(self.owners) <= (8 if options["edition"] == "standard" else 10))
        require(
            options["characters"] in ("off", "on") or (options["mix"], options["spare-pairs"]) == ("even", 0)
        )
        require(options["characters"] == "off" or not charter.clauses.keys() & {"deck", "party deck"})
        pairs = len(self.owners) * options["hand"] // 2 + options["spare-pairs"]
        require(not charter.deck or charter.deck[1] >= pairs)
        self.hands, self.truths = None, {}  # Truths that are public, by face.

    def play(self):
        try:
            yield from take_stock(self)
            yield from self.begin()
            quiet = 0
            while True:
                self.at_start = self.seats_in(self.starter)
                self.sudden = 0 < self.options["sudden-death"] <= quiet
                yield from self.round()
                quiet = 0 if len(self.seats_in()) < len(self.at_start) else quiet + 1
                left = self.options["starter-moves"] == "left"
                self.starter = self.seats_in(self.starter + 1)[0] if left else self.seats_in(self.starter)[-1]
        except Over as over:
            return over.args[0]

    def put_out(self, *seats):
        self.out.update(seats)
        if len(self.seats_in()) <= 1:
            raise Over(self.seats_in())

    def persist(self, make, *served):
        while {*served} <= {
            *self.seats_in(),
            *(seat for seat in self.owing if self.owners[seat] in self.roster),
        }:
            try:
                return (yield from make())
            except Departure:
                self.put_out()
        raise GivenUp

    def choose(self, seat, count):
        """The seat's choice, or None if it leaves."""
        with suppress(GivenUp):
            return (yield from self.persist(lambda: self.ask(seat, count), seat))

    def begin(self):
        def cut():
            self.hands.update(
                (yield from self.shuffle_own({seat: self.hands[seat] for seat in self.seats_in()}))
            )

        def dealt(seat):
            values = [value for row in self.hands[seat] for value in (row[0], row[-1])]
            return [*values, self.secrets[seat]] if self.secrets else values

        def volunteer():
            sealed = yield from self.ask_sealed(self.seats_in(), 1)
            return (yield from self.unseal(sealed, 0, dict.fromkeys(self.seats_in(), (0, 1))))

        def draw():
            seats = [seat for seat in self.seats_in() if keen[seat]] or self.seats_in()
            return seats[(yield from self.coin(len(seats))) if len(seats) > 1 else 0]

        while self.hands is None:
            try:
                self.hands, self.secrets = yield from deal(self)
            except Departure:
                self.put_out()
        if self.options["mix"] != "random":
            yield from self.persist(cut)
        yield from self.persist(lambda: self.peek({seat: dealt(seat) for seat in self.seats_in()}))
        keen = yield from self.persist(volunteer)
        self.starter = yield from self.persist(draw)

    def round(self):
        table = []  # (row, face, the seat that laid it)
        for seat in self.at_start:
            with suppress(GivenUp):
                yield from self.lay(seat, table)
        yield from self.reclaim([card for card in table if card[2] in (None, *self.seats_in())])
        claims, made = [None, *on_offer(self.options)], {}
        for seat in self.at_start:
            made[seat] = claims[(yield from self.choose(seat, len(claims))) or 0]
        for seat in filter(made.get, made):
            with suppress(GivenUp):
                if (yield from made[seat](self, seat)):
                    raise Over([seat])
                self.put_out(seat)

    def show(self, rows, *served):
        if unseen := [row[0] for row in rows if not self.seen(row[0])]:
            yield from self.persist(lambda: self.reveal(unseen), *served)
        return [self.seen(row[0]) for row in rows]

    def turn_over(self, row, *served):
        """A row's face, and whether it is true."""
        if self.seen(row[0]) not in self.truths:
            face, truth = yield from self.persist(lambda: self.reveal([row[0], row[-1]]), *served)
            partner = face[:-1] + {"a": "b", "b": "a"}[face[-1]]
            self.truths |= {face: truth == "true", partner: truth != "true"}
        return self.seen(row[0]), self.truths[self.seen(row[0])]

    def lay(self, seat, table):
        def pick():
            by_chance = self.sudden and len(self.seats_in()) == len(self.at_start)
            return self.coin(len(hand)) if by_chance else self.ask(seat, len(hand))

        hand = self.hands[seat]
        row = hand.pop((yield from self.persist(pick, seat)))
        (face,) = yield from self.show([row], seat)
        met = next((card for card in table if card[1][:-1] == face[:-1] and card[2] in self.seats_in()), None)
        if met is None:
            table.append((row, face, seat))
            return
        table.remove(met)
        _, true = yield from self.turn_over(row)
        victor, liar = (seat, met[2]) if true else (met[2], seat)
        self.put_out(liar)
        if self.options["spoils"] == "table":
            yield from self.put_on_table(liar, table)
        else:
            yield from self.hand_over(liar, victor)

    def put_on_table(self, liar, table):
        hand, self.owing = self.hands[liar], {liar}
        choice = yield from self.choose(liar, len(hand))
        self.owing = set()
        row = hand[(yield from self.persist(lambda: self.coin(len(hand)))) if choice is None else choice]
        (face,) = yield from self.show([row])
        table.append((row, face, None))

    def hand_over(self, liar, victor):
        def persist(request, *arguments):
            return self.persist(lambda: request(*arguments), victor, chooser)

        gift, rows = self.options["spoils"] == "gift", self.hands[liar]
        chooser, self.owing = (liar, {liar}) if gift else (victor, set())
        try:
            rows = (yield from persist(self.shuffle_own, {chooser: rows}))[chooser]
            yield from persist(self.peek, {chooser: [row[0] for row in rows]})
            new = rows[(yield from persist(self.ask, chooser, len(rows)))]
        except GivenUp:
            chooser, self.owing = victor, set()
            (rows,) = yield from persist(self.shuffle, self.hands[liar])
            new = rows[(yield from persist(self.coin, len(rows)))]
        chooser, self.owing = victor, set()
        public = [row for row in self.hands[victor] if self.seen(row[0])]
        rest, shown = [*(row for row in self.hands[victor] if row not in public), new], [new] * gift
        if len(rest) > 1:
            rest = (yield from persist(self.shuffle_own, {victor: rest}))[victor]
            shown = rest + shown
        self.hands[victor] = public + rest
        if shown:
            yield from persist(self.peek, {victor: [row[0] for row in shown]})

    def reclaim(self, table):
        original = self.options["edition"] == "original"
        for seat in self.at_start if original else reversed(self.at_start):
            if seat in self.seats_in() and len(self.hands[seat]) < self.options["hand"]:
                barred = original and seat == self.starter
                cards = [card for card in table if not (barred and card[2] == seat)] or table
                choice = (yield from self.choose(seat, len(cards))) if len(cards) > 1 else 0
                if choice is not None:
                    self.hands[seat].append(cards[choice][0])
                    table.remove(cards[choice])
