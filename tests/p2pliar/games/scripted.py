"""A Dice or Poker match that a test drives move by move, with chance and departures of its choosing."""

from p2pliar.games import spec_of
from p2pliar.games.requests import Departure, Hide, Tell
from p2pliar.games.values import as_json
from p2pliar.referee.base import Viewpoint
from p2pliar.referee.open import OpenReferee
from ui.present.wording import wording_of


class Watched(OpenReferee):
    """Keeps the requests, and at each event what every seat and a spectator saw."""

    def __init__(self, *arguments, leavers):
        super().__init__(*arguments, Viewpoint(open_hands=True))
        self.leavers = leavers
        self.requests = []
        self.seen = []

    def serve(self, request):
        if not isinstance(request, Hide) and (seats := self.leavers(request, self.game)):
            raise Departure(seats)
        self.requests.append(request)
        return (yield from super().serve(request))

    def _tell(self, request: Tell):
        super()._tell(request)
        sights = {seat: self.sight(seat) for seat in (None, *range(self.game.seats))}
        self.seen.append(
            {seat: (request.event(sight), self.game.view(seat, sight)) for seat, sight in sights.items()}
        )


class Match:
    def __init__(self, game, seats, options, chance, leavers=lambda request, game: None):
        self.spec = spec_of(game)
        self.referee = Watched(self.spec, seats, self.spec.defaults | options, chance, leavers=leavers)
        self.prompt = self.end = None
        self._run = self.referee.run()
        self._resume(self._run.send, None)

    def play(self, *moves):
        for move in moves:
            self._resume(self._run.send, self.prompt.moves.index(move))
        return self

    def leave(self, seat, why="resigned"):
        self._resume(self._run.throw, Departure({seat: why}))
        return self

    def _resume(self, how, value):
        try:
            self.prompt = how(value)
        except StopIteration as stop:
            self.prompt, self.end = None, stop.value

    @property
    def stream(self):
        return [as_json(moment.event) for moment in self.referee.moments if moment.event.streamed]

    def events(self, kind):
        return [event for event in self.stream if event["event"] == kind]

    def moment(self, kind):
        return [moment for moment in self.referee.moments if moment.event.kind == kind][-1]

    def story(self, names=("Ann", "Bo", "Cy")):
        return [
            words
            for moment in self.referee.moments
            if (words := wording_of(self.spec.name).narrate(moment, names))
        ]


def leaving_at(request_type, seats, occurrence=1):
    """The seats leave during one request of that type."""
    count = 0

    def leavers(request, game):
        nonlocal count
        count += isinstance(request, request_type)
        return seats if isinstance(request, request_type) and count == occurrence else None

    return leavers


def leaving_at_random(random, rate):
    def leavers(request, game):
        if random.random() >= rate:
            return None
        seats = random.sample(game.seats_in, random.choice([1, 1, 1, 2]))
        return {seat: random.choice(["resigned", "dropped", "timed-out", "cheated"]) for seat in seats}

    return leavers


def random_options(spec, random):
    return {option.name: random.choice(option.values) for option in spec.options}


def check_words(match):
    """Every event but the start is narrated, in every view and in none."""
    names = [f"Player {seat}" for seat in range(match.referee.game.seats)]
    for moment, seen in list(zip(match.referee.moments, match.referee.seen, strict=True))[1:]:
        for event, view in [(moment.event, moment.view), (moment.event, None), seen[None], seen[0]]:
            shown = type(moment)(event, view)
            words = wording_of(match.spec.name).narrate(shown, names)
            assert words.endswith(".") and "None" not in words
            bluff = match.spec.bluff(shown)
            assert bluff is None or wording_of(match.spec.name).bluff(bluff, "Ann").endswith(".")
