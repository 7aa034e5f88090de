"""The rules of Liar Poker."""

from collections.abc import Callable, Mapping, Sequence

from p2pliar.games.base import Game, tell
from p2pliar.games.poker.cards import CARD_NUMBERS, DECK, strength
from p2pliar.games.poker.events import Exposed, HandsDealt, Settled, Suspected, TurnFolded, TurnPlayed
from p2pliar.games.poker.habits import Habits
from p2pliar.games.poker.hand import HAND_SIZE, HeldHand
from p2pliar.games.poker.moves import (
    FOLD,
    NAMING_TURN,
    SIZES,
    STAKES,
    SUSPECTING_TURN,
    Fold,
    Name,
    Show,
    Suspect,
    Trust,
    agreed_size,
)
from p2pliar.games.poker.settlement import SEATS, Settlement, higher_of, settle_fold, settle_showdown
from p2pliar.games.poker.view import PokerView
from p2pliar.games.requests import (
    AskSealed,
    Departure,
    Hide,
    Peek,
    Pile,
    Reveal,
    Script,
    Shuffle,
    Tell,
    Unseal,
)
from p2pliar.games.values import End, Move, Options, Sight

_BETS = (*SIZES, FOLD)
_BET_PART, _CARDS_PART = 0, 1
_BOARD_SIZE = 2


class Poker(Game):
    def __init__(self, seats: int, options: Options) -> None:
        super().__init__(seats, options)
        self._rounds = int(options["rounds"])
        self._ante = int(options["ante"])
        self._chips = [int(options["chips"]) for _ in SEATS]
        self._pot = self._bonus = self._round = 0
        self._turn: int | None = None
        self._board: tuple[str, ...] = ()
        self._hands = [HeldHand() for _ in SEATS]
        self._bets: tuple[tuple[str, ...], ...] = ()
        self._suspects: tuple[bool, ...] | None = None
        self._settlement: Settlement | None = None
        self._habits = [Habits() for _ in SEATS]

    def play(self) -> Script[End]:
        deck = tuple((card,) for card in (yield from Hide(DECK)))
        while not (end := self._result()):
            try:
                yield from self._deal(deck)
                yield from self._settle((yield from self._play_turns()))
            except Departure as departure:
                self._turn = None
                yield from self.see_off(departure)
        return end

    def _result(self) -> End | None:
        if all(self.out.get(seat) == "no-chips" for seat in SEATS):
            return End((), "no-chips")
        if not self.out and self._round == self._rounds > 0:
            winner = higher_of(self._chips)
            return End(() if winner is None else (winner,), "round-limit")
        return self.last_seat_in()

    def _deal(self, deck: Pile) -> Script[None]:
        (shuffled,) = yield from Shuffle([deck])
        cards = tuple(card for (card,) in shuffled)
        hands = [HeldHand(cards[seat * HAND_SIZE :][:HAND_SIZE]) for seat in SEATS]
        yield from Peek({seat: hands[seat].cards for seat in SEATS})
        self._board = yield from Reveal(cards[len(SEATS) * HAND_SIZE :][:_BOARD_SIZE])
        self._round += 1
        self._hands, self._bets, self._suspects, self._turn = hands, (), None, 1
        self._both_pay(self._ante)
        yield from Tell(
            lambda sight: HandsDealt(tuple(tuple(map(sight, h.cards)) for h in hands), self._board)
        )

    def _play_turns(self) -> Script[Settlement]:
        for turn in STAKES:
            bets = yield from (self._ask_name() if turn == NAMING_TURN else self._ask_show(turn))
            if FOLD in bets:
                self._note_bets(bets, next_turn=None)
                yield from tell(TurnFolded(turn, bets))
                return settle_fold(self._round, self._pot, self._bonus, [bet == FOLD for bet in bets])
            picks = yield from Unseal(_CARDS_PART)
            shown = self._name(picks) if turn == NAMING_TURN else (yield from self._show(turn, picks))
            self._both_pay(STAKES[turn][SIZES.index(agreed_size(*bets))])
            self._note_bets(bets, next_turn=turn + 1)
            yield from tell(TurnPlayed(turn, bets, shown))
        return (yield from self._showdown())

    def _ask_show(self, turn: int) -> Script[tuple[str, ...]]:
        ways = [hand.ways_to_show(turn) for hand in self._hands]
        return self._ask_bets(
            range(len(ways[0])),
            lambda seat, bet, pick, sight: Show(bet, self._hands[seat].read(ways[seat][pick], sight)),
        )

    def _ask_name(self) -> Script[tuple[str, ...]]:
        face_up = {*self._board, *(card for hand in self._hands for card in hand.shown)}
        return self._ask_bets(
            [CARD_NUMBERS[card] for card in DECK if card not in face_up],
            lambda seat, bet, pick, sight: Name(bet, DECK[pick]),
        )

    def _ask_bets(
        self, picks: Sequence[int], word: Callable[[int, str, int, Sight], Move]
    ) -> Script[tuple[str, ...]]:
        """Seals a bet and a pick of cards for each seat, and opens only the bets."""

        def label(seat: int, choice: tuple[int, ...], sight: Sight) -> Move:
            bet = _BETS[choice[_BET_PART]]
            return (
                Fold(self._chips[seat] == 0) if bet == FOLD else word(seat, bet, choice[_CARDS_PART], sight)
            )

        # A fold seals a pick too, which is never opened, so that it looks like any other choice.
        choices = [(bet, pick) for bet in range(len(SIZES)) for pick in picks] + [(len(SIZES), picks[0])]
        yield from AskSealed(dict.fromkeys(SEATS, choices), label)
        bets = yield from Unseal(_BET_PART)
        return tuple(_BETS[bets[seat]] for seat in SEATS)

    def _show(self, turn: int, picks: Mapping[int, int]) -> Script[tuple[tuple[str, ...], ...]]:
        places = [self._hands[seat].ways_to_show(turn)[picks[seat]] for seat in SEATS]
        cards = yield from Reveal([self._hands[seat].cards[at] for seat in SEATS for at in places[seat]])
        shown = (cards[: len(places[0])], cards[len(places[0]) :])
        for seat, hand in enumerate(self._hands):
            hand.shown_places += places[seat]
            hand.shown += shown[seat]
        return shown

    def _name(self, picks: Mapping[int, int]) -> tuple[tuple[str, ...], ...]:
        for seat, hand in enumerate(self._hands):
            hand.named = DECK[picks[seat]]
        return tuple((DECK[picks[seat]],) for seat in SEATS)

    def _both_pay(self, stake: int) -> None:
        paid = min(stake, *self._chips)
        self._chips = [chips - paid for chips in self._chips]
        self._pot += paid * len(SEATS)

    def _note_bets(self, bets: tuple[str, ...], next_turn: int | None) -> None:
        self._bets += (bets,)
        self._turn = next_turn
        self._habits = [
            habits.after_bet(bet, len(self._bets) == 1)
            for habits, bet in zip(self._habits, bets, strict=True)
        ]

    def _showdown(self) -> Script[Settlement]:
        def label(seat: int, choice: tuple[int, ...], sight: Sight) -> Move:
            return Suspect(0 < self._chips[seat] <= self._pot // 2) if choice[0] else Trust()

        assert self._turn == SUSPECTING_TURN
        yield from AskSealed(dict.fromkeys(SEATS, ((0,), (1,))), label)
        answers = yield from Unseal(0)
        self._suspects = suspects = tuple(bool(answers[seat]) for seat in SEATS)
        self._turn = None
        yield from tell(Suspected(suspects))
        yield from self._expose([seat for seat in SEATS if suspects[1 - seat]])
        card_winner = higher_of([strength(self._board + hand.claimed) for hand in self._hands])
        self._note_showdown(card_winner, suspects)
        caught = [hand.caught for hand in self._hands]
        return settle_showdown(
            self._round, self._pot, self._bonus, self._chips, card_winner, suspects, caught
        )

    def _expose(self, suspected: Sequence[int]) -> Script[None]:
        if not suspected:
            return
        cards = yield from Reveal([self._hands[seat].last_card for seat in suspected])
        for seat, card in zip(suspected, cards, strict=True):
            self._hands[seat].exposed = card
        for seat, card in zip(suspected, cards, strict=True):
            yield from tell(Exposed(seat, self._hands[seat].claimed[-1], card))

    def _note_showdown(self, card_winner: int | None, suspects: Sequence[bool]) -> None:
        for seat, hand in enumerate(self._hands):
            to_beat = strength(self._board + self._hands[1 - seat].claimed)
            decisive = seat == card_winner and strength(self._board + hand.shown) <= to_beat
            self._habits[1 - seat] = self._habits[1 - seat].after_answer(decisive, suspects[1 - seat])
            if suspects[1 - seat]:
                self._habits[seat] = self._habits[seat].after_exposure(decisive, hand.caught)

    def _settle(self, settlement: Settlement) -> Script[None]:
        self._settlement = settlement
        self._chips = [self._chips[seat] + settlement.gain(seat) for seat in SEATS]
        self._bonus += settlement.gain("bonus")
        self._pot = 0
        yield from tell(Settled(tuple(self._chips), self._bonus))
        for seat in SEATS:
            if self._chips[seat] == 0:
                yield from self.put_out(seat, "no-chips")

    def view(self, seat: int | None, sight: Sight) -> PokerView:
        return PokerView(
            seat=seat,
            round=self._round,
            rounds=self._rounds,
            ante=self._ante,
            turn=self._turn,
            stakes=tuple(min(stake, *self._chips) for stake in STAKES.get(self._turn or 0, ())),
            chips=tuple(self._chips),
            pot=self._pot,
            bonus=self._bonus,
            board=self._board,
            hands=tuple(hand.view(self._board, sight) for hand in self._hands),
            bets=self._bets,
            suspects=self._suspects,
            settlement=self._settlement,
            out=tuple(self.out.get(each) for each in SEATS),
            habits=tuple(self._habits),
        )
