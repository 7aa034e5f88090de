"""A match of Liar's Lair, from the deal to the result."""

from p2pliar.games.base import tell
from p2pliar.games.lair.claims import hear_claims
from p2pliar.games.lair.deal import deal
from p2pliar.games.lair.events import RoundBegan, SuddenDeath, Volunteered
from p2pliar.games.lair.laying import lay_cards, reclaim_cards
from p2pliar.games.lair.moves import Volunteer
from p2pliar.games.lair.state import LairState, MatchOver
from p2pliar.games.lair.view import LairView, Phase
from p2pliar.games.lair.viewing import view_of
from p2pliar.games.requests import AskSealed, Coin, Departure, Script, Unseal
from p2pliar.games.values import End, Sight


class LairGame(LairState):
    def play(self) -> Script[End]:
        try:
            yield from deal(self)
            starter = yield from self._draw_starter()
            while True:
                yield from self._play_round(starter)
                starter = self._next_starter(starter)
        except MatchOver as over:
            self.phase, self.turn, self.owing = Phase.OVER, None, None
            return over.end

    def view(self, seat: int | None, sight: Sight) -> LairView:
        return view_of(self, seat, sight)

    def _draw_starter(self) -> Script[int]:
        self.phase = Phase.VOLUNTEER
        volunteers = yield from self._volunteers()
        while True:
            volunteers = [seat for seat in volunteers if seat not in self.out]
            pool = volunteers or self.seats_in
            try:
                self.starter = pool[(yield from Coin(len(pool))) if len(pool) > 1 else 0]
            except Departure as departure:
                yield from self.see_off(departure)
            else:
                yield from tell(Volunteered(tuple(volunteers), self.starter))
                return self.starter

    def _volunteers(self) -> Script[list[int]]:
        while True:
            try:
                yield from AskSealed(
                    dict.fromkeys(self.seats_in, ((0,), (1,))),
                    lambda _, choice, __: Volunteer(choice == (1,)),
                )
                answers = yield from Unseal(0)
                return [seat for seat in self.seats_in if answers[seat]]
            except Departure as departure:
                yield from self.see_off(departure)

    def _play_round(self, starter: int) -> Script[None]:
        out_before = len(self.out)
        self.round += 1
        self.phase, self.starter = Phase.PLAY, starter
        self.laying_order = self.clockwise_from(starter)
        self.to_lay = list(self.laying_order)
        self.not_due, self.reclaimed, self.declared = set(), set(), {}
        self.ledger.begin_round(self.round)
        yield from tell(RoundBegan(starter))
        if self.sudden_death and self.quiet_rounds == self.rules.sudden_death:
            yield from tell(SuddenDeath())
        yield from lay_cards(self)
        yield from reclaim_cards(self)
        yield from hear_claims(self, starter)
        if len(self.out) == out_before:
            self.quiet_rounds += 1

    def _next_starter(self, starter: int) -> int:
        if self.rules.starter_moves == "left":
            return self.left_of(starter)
        return self.clockwise_from(starter)[-1]
