"""Drives a match by hand on the open referee, with stacked decks and departures at will."""

from p2pliar.games.lair import SPEC
from p2pliar.games.lair.moves import Claim, Pass, Play, Reclaim, Volunteer
from p2pliar.games.lair.options import ClaimKind
from p2pliar.games.requests import Departure
from p2pliar.games.values import as_json
from p2pliar.referee.base import Viewpoint
from p2pliar.referee.open import OpenReferee

# Under `Stacked` every "a" is true. Each seat here holds the truths that catch the lies on its left.
THREE = ("0a 1a 4b 5b", "2a 3a 0b 1b", "4a 5a 2b 3b")
FOUR = ("0a 1a 6b 7b", "2a 3a 0b 1b", "4a 5a 2b 3b", "6a 7a 4b 5b")


def options_with(**chosen):
    return SPEC.defaults | {name.replace("_", "-"): value for name, value in chosen.items()}


def random_table(random):
    """Any allowed options and seat count, leaning to small tables, which are quick."""
    while True:
        options = {option.name: random.choice(option.values) for option in SPEC.options}
        options["spare-pairs"] = random.choice([0, 0, options["spare-pairs"]])
        options["sudden-death"] = random.choice([0, 1, 2, options["sudden-death"]])
        options["hand"] = random.choice([4, options["hand"]])
        if SPEC.conflict(options) is None:
            return min(random.choices(SPEC.seat_counts(options), k=2)), options


class Stacked:
    """Deals the given hands, makes every "a" true, and lands every coin on `coin`."""

    def __init__(self, hands):
        self.order = " ".join(hands).split()
        self.coin = 0

    def below(self, bound):
        return self.coin % bound

    def shuffled(self, rows):
        if len(rows) == 2 and len(rows[0]) == 1:
            return rows
        return sorted(rows, key=lambda row: (*self.order, row[0]).index(row[0]))


class Recorder(OpenReferee):
    """Keeps each request that was answered, and lets `interrupt` raise a departure at any other."""

    def __init__(self, seats, options, chance, with_views=False):
        super().__init__(SPEC, seats, options, chance, Viewpoint(None, True, with_views))
        self.served = []
        self.interrupt = lambda request: None

    def serve(self, request):
        if type(request).__name__ != "Hide" and (leavers := self.interrupt(request)):
            raise Departure(leavers)
        answer = yield from super().serve(request)
        self.served.append((request, answer))
        return answer

    def view(self, seat):
        return self.game.view(seat, self.sight(seat))

    def values(self, handles):
        return [self.open_sight(handle) for handle in handles]


class Table:
    def __init__(self, hands=THREE, *, chance=None, starter=0, leave_at=None, **chosen):
        self.chance = chance or Stacked(hands)
        self.referee = Recorder(len(hands), options_with(**chosen), self.chance, with_views=True)
        self.view = self.referee.view
        self.prompt = self.end = None
        if leave_at:
            self.leave_at(*leave_at)
        self._run = self.referee.run()
        self._step(self._run.send, None)
        while starter is not None and self.prompt and isinstance(self.prompt.moves[0], Volunteer):
            self.move(self.prompt.seat, Volunteer(self.prompt.seat == starter))

    def _step(self, resume, answer):
        try:
            self.prompt = resume(answer)
        except StopIteration as stop:
            self.prompt, self.end = None, stop.value

    def move(self, seat, move):
        assert self.prompt.seat == seat
        self._step(self._run.send, self.prompt.moves.index(move))

    def lay(self, cards):
        for card in cards.split():
            self.move(self.prompt.seat, Play(card))

    def reclaim(self, cards):
        """The last card on the table is reclaimed without asking, so leave it out."""
        for card in cards.split():
            self.move(self.prompt.seat, Reclaim(card))

    def reclaim_own(self):
        while isinstance(self.prompt.moves[0], Reclaim):
            own = [Reclaim(laid.card) for laid in self.prompt.view.table if laid.seat == self.prompt.seat]
            self.move(
                self.prompt.seat,
                next(move for move in (*own, *self.prompt.moves) if move in self.prompt.moves),
            )

    def declare(self, claims=None):
        while self.prompt and isinstance(self.prompt.moves[-1], Claim):
            claim = (claims or {}).get(self.prompt.seat)
            self.move(self.prompt.seat, Claim(ClaimKind(claim)) if claim else Pass())

    def quiet_round(self, cards, claims=None):
        self.lay(cards)
        self.reclaim_own()
        self.declare(claims)

    def leave(self, *seats):
        self._step(self._run.throw, Departure(dict.fromkeys(seats, "resigned")))

    def leave_at(self, kind, seat, skip=0):
        """The seat resigns at a coming request of this kind."""
        due = [*[None] * skip, {seat: "resigned"}]
        self.referee.interrupt = lambda request: due.pop(0) if due and isinstance(request, kind) else None

    @property
    def offered(self):
        return sorted(move.card for move in self.prompt.moves if hasattr(move, "card"))

    def hand(self, seat):
        return [held.card for held in self.view(seat).hand]

    def events(self, *kinds):
        """The open-hand stream, or these kinds of event, each as a tuple of its values."""
        chosen = (moment.event for moment in self.referee.moments)
        chosen = (event for event in chosen if (event.kind in kinds if kinds else event.streamed))
        return [tuple(as_json(event).values()) for event in chosen]

    def requests(self, since=0):
        """The kinds of request that cost a round trip."""
        kinds = [type(request).__name__ for request, _ in self.referee.served[since:]]
        return [kind for kind in kinds if kind != "Hide"]
