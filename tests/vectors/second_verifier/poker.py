"""Liar Poker (docs/poker.md and docs/scripts.md)."""

from itertools import combinations, count

from phevaluator import evaluate_cards

from .cards import Cards
from .encoding import require
from .steps import Departure

OPTIONS = {"chips": range(100, 10_001), "ante": range(51), "rounds": range(1001)}
DECK = [rank + suit for rank in "23456789TJQKA" for suit in "cdhs"]
STAKES = [(30, 20, 10), (40, 20, 10), (50, 30, 20)]
MIDDLE, FOLD = 1, 3
SEATS = (0, 1)


class Poker(Cards):
    OPTIONS = OPTIONS

    def __init__(self, charter):
        super().__init__(charter)
        require(len(self.owners) == 2)
        self.chips, self.bonus = [self.options["chips"]] * 2, 0

    def play(self):
        deck = [(self.hide(card),) for card in DECK]
        for played in count(1):
            prize, self.bonus = self.bonus, 0
            try:
                winner = yield from self.round(deck)
            except Departure:
                return self.seats_in()
            if winner is None:
                self.bonus += prize
            else:
                self.chips[winner] += prize
            if 0 in self.chips or played == self.options["rounds"]:
                return [seat for seat in SEATS if self.chips[seat] > self.chips[1 - seat]]

    def stake(self, amount):
        amount = min(amount, *self.chips)
        self.chips = [chips - amount for chips in self.chips]
        return 2 * amount

    def round(self, deck):
        """Returns the round's winner, if it has one."""
        (rows,) = yield from self.shuffle(deck)
        cards = [card for (card,) in rows]
        hidden = {0: cards[:5], 1: cards[5:10]}
        yield from self.peek(hidden)
        board = yield from self.reveal(cards[10:12])
        hands, pot = [[], []], self.stake(self.options["ante"])
        for stakes, size in zip(STAKES, (3, 1, 0), strict=True):
            sealed = yield from self.ask_sealed(SEATS, 2)
            bets = yield from self.unseal(sealed, 0, dict.fromkeys(SEATS, range(4)))
            if FOLD in bets.values():
                return self.fold(pot, [seat for seat in SEATS if bets[seat] != FOLD])
            pot += self.stake(stakes[bets[0] if bets[0] == bets[1] else MIDDLE])
            if size:
                yield from self.show(sealed, size, hidden, hands)
        names = [at for at, card in enumerate(DECK) if card not in board + hands[0] + hands[1]]
        named = yield from self.unseal(sealed, 1, dict.fromkeys(SEATS, names))
        sealed = yield from self.ask_sealed(SEATS, 1)
        suspects = yield from self.unseal(sealed, 0, dict.fromkeys(SEATS, (0, 1)))
        suspected = [seat for seat in SEATS if suspects[1 - seat]]
        last = yield from self.reveal([hidden[seat][0] for seat in suspected])
        caught = [seat for seat, card in zip(suspected, last, strict=True) if card != DECK[named[seat]]]
        ranks = [evaluate_cards(*board, *hands[seat], DECK[named[seat]]) for seat in SEATS]
        return self.showdown(pot, [seat for seat in SEATS if ranks[seat] == min(ranks)], suspected, caught)

    def show(self, sealed, size, hidden, hands):
        ways = [list(combinations(hidden[seat], size)) for seat in SEATS]
        picked = yield from self.unseal(sealed, 1, dict.fromkeys(SEATS, range(len(ways[0]))))
        faces = yield from self.reveal(ways[0][picked[0]] + ways[1][picked[1]])
        for seat in SEATS:
            hands[seat] += faces[size * seat : size * seat + size]
            hidden[seat] = [card for card in hidden[seat] if not self.seen(card)]

    def fold(self, pot, staying):
        if not staying:
            self.bonus += pot
            return None
        self.chips[staying[0]] += pot
        return staying[0]

    def showdown(self, pot, best, suspected, caught):
        def charge(seat):
            cost = min(pot // 2, self.chips[seat])
            self.chips[seat] -= cost
            return cost

        lead = self.chips[0] - self.chips[1]
        for seat in best:
            if seat in caught:
                self.bonus += pot // len(best)
            else:
                self.chips[seat] += pot // len(best)
        if len(caught) == 1:
            self.chips[1 - caught[0]] += charge(caught[0])
        self.bonus += sum(charge(1 - seat) for seat in suspected if seat not in caught)
        gain = self.chips[0] - self.chips[1] - lead
        return None if gain == 0 else 0 if gain > 0 else 1
