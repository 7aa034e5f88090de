"""The rules of Liar's Dice."""

from collections.abc import Mapping
from dataclasses import replace

from p2pliar.games.base import Game, tell
from p2pliar.games.dice.events import BidMade, Called, CupsLifted, LostDie, Rolled, SaidSpotOn
from p2pliar.games.dice.moves import Bid, Call, DiceMove, SpotOn, all_bids, rank_of
from p2pliar.games.dice.view import BiddingHabits, DiceView, PlacedBid, Showing, counts_for
from p2pliar.games.requests import Ask, Coin, Departure, Roll, Script, ShowDice, Tell
from p2pliar.games.values import End, Hidden, Options, Sight


class Dice(Game):
    def __init__(self, seats: int, options: Options) -> None:
        super().__init__(seats, options)
        self._wild = options["wild"] == "on"
        self._spot_on = options["spot-on"] == "on"
        self._counts = [int(options["dice"])] * seats
        self._round = 0
        self._starter: int | None = None
        self._next_starter: int | None = None
        self._turn: int | None = None
        self._dice: Mapping[int, tuple[Hidden, ...]] = {}
        self._bids: tuple[PlacedBid, ...] = ()
        self._showing: Showing | None = None
        self._habits = [BiddingHabits()] * seats

    def play(self) -> Script[End]:
        while not (end := self.last_seat_in()):
            try:
                yield from self._play_round()
            except Departure as departure:
                self._turn = None
                yield from self.see_off(departure)
        return end

    def _play_round(self) -> Script[None]:
        if self._next_starter is None:
            self._next_starter = self.seats_in[(yield from Coin(len(self.seats_in)))]
        seat = self.clockwise_from(self._next_starter)[0]
        yield from self._roll(seat)
        while isinstance(move := (yield from self._choose(seat)), Bid):
            self._bids += (PlacedBid(seat, move.count, move.face),)
            self._turn = self.left_of(seat)
            yield from tell(BidMade(seat, move.count, move.face))
            seat = self._turn
        self._turn = None
        spot_on = isinstance(move, SpotOn)
        yield from tell(SaidSpotOn(seat) if spot_on else Called(seat))
        yield from self._settle(self._judge(seat, spot_on, (yield from ShowDice())))

    def _roll(self, starter: int) -> Script[None]:
        self._dice = yield from Roll({seat: self._counts[seat] for seat in self.seats_in})
        self._round += 1
        self._starter = self._turn = starter
        self._bids = ()
        yield from Tell(lambda sight: Rolled(starter, self._dice_in(sight)))

    def _choose(self, seat: int) -> Script[DiceMove]:
        while True:
            try:
                return (yield from Ask(seat, self._moves(seat), lambda move, _: move))
            except Departure as departure:
                # The going of a seat that has no dice is no reason to roll again.
                if not departure.seats.keys() <= self.out.keys():
                    raise

    def _moves(self, seat: int) -> tuple[DiceMove, ...]:
        bids = all_bids(sum(map(len, self._dice.values())))
        if not self._bids:
            return bids
        last = self._bids[-1]
        raises = bids[rank_of(last.count, last.face) + 1 :]
        last_die = self._counts[seat] == 1
        return (Call(last_die), SpotOn(last_die), *raises) if self._spot_on else (Call(last_die), *raises)

    def _judge(self, caller: int, spot_on: bool, shown: Mapping[int, tuple[int, ...]]) -> Showing:
        bid = self._bids[-1]
        dice = tuple(shown.get(seat, ()) for seat in range(self.seats))
        counted = tuple(tuple(counts_for(die, bid.face, self._wild) for die in cup) for cup in dice)
        total = sum(map(sum, counted))
        caller_is_right = total == bid.count if spot_on else total < bid.count
        winner, loser = (caller, bid.seat) if caller_is_right else (bid.seat, caller)
        return Showing(self._round, bid, caller, spot_on, dice, counted, total, winner, loser)

    def _settle(self, showing: Showing) -> Script[None]:
        self._showing = showing
        self._note_habits(showing)
        yield from tell(CupsLifted(showing))
        self._counts[showing.loser] -= 1
        yield from tell(LostDie(showing.loser))
        if self._counts[showing.loser] == 0:
            yield from self.put_out(showing.loser, "no-dice")
        self._next_starter = showing.winner if self.options["next-starter"] == "winner" else showing.loser

    def _note_habits(self, showing: Showing) -> None:
        for place, bid in enumerate(self._bids):
            backed = any(counts_for(die, bid.face, self._wild) for die in showing.dice[bid.seat])
            was = self._habits[bid.seat]
            self._habits[bid.seat] = BiddingHabits(
                was.bids + 1, was.bluffs + (not backed), was.answers + (place > 0), was.calls
            )
        was = self._habits[showing.caller]
        self._habits[showing.caller] = replace(was, answers=was.answers + 1, calls=was.calls + 1)

    def _dice_in(self, sight: Sight) -> tuple[tuple[int | None, ...], ...]:
        return tuple(
            tuple(None if (face := sight(die)) is None else int(face) for die in self._dice.get(seat, ()))
            for seat in range(self.seats)
        )

    def view(self, seat: int | None, sight: Sight) -> DiceView:
        return DiceView(
            seat=seat,
            wild=self._wild,
            spot_on=self._spot_on,
            round=self._round,
            starter=self._starter,
            turn=self._turn,
            counts=tuple(0 if each in self.out else count for each, count in enumerate(self._counts)),
            dice=self._dice_in(sight),
            bids=self._bids,
            showing=self._showing,
            out=tuple(self.out.get(each) for each in range(self.seats)),
            habits=tuple(self._habits),
        )
