"""A turn of Poker as a network sees it. Cards are numbers here, and a pair is this seat's and the other's."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from operator import and_, mul, or_

from p2pliar.bots.network import Number, larger, smaller, squashed
from p2pliar.bots.poker.judge import Judge
from p2pliar.games.poker.cards import DECK

# Not translated: keys.
NETWORKS = {1: "show three", 2: "show one", 3: "name", 4: "suspect"}
FOLD_WAY = 3
"""In turns 1 to 3 a row scores the three bets, and the first row also the fold."""
LIES_WEIGHED = 5
NARROWEST = 0.04
"""Narrower ranges are played like this one."""
_CLASS_TOPS = (1277, 4137, 4995, 5853)
"""The strengths of the best high card, pair, two pair and three of a kind."""
_BEST = 7462


def holdings(cards: Sequence[Number]) -> list[tuple[list[Number], list[Number]]]:
    """Ways to show cards, and what each holds back. Any card of the hand can come last."""
    turns = ([*cards[start:], *cards[:start]] for start in range(len(cards)))
    shown = 3 if len(cards) == 5 else 1
    return [(order[:shown], order[shown:]) for order in turns]


def _class_of(strength: Number) -> Number:
    return sum(strength > top for top in _CLASS_TOPS)


def _top_of_class(strength: Number) -> Number:
    return reduce(smaller, (top + (_BEST - top) * (strength > top) for top in _CLASS_TOPS))


@dataclass(frozen=True)
class PokerPosition:
    judge: Judge
    board: Sequence[Number]
    concealed: Sequence[Number]
    shown: Sequence[Sequence[Number]]
    bets: Sequence[Sequence[Number]]
    """By turn, a pair of places among the sizes."""
    chips: Sequence[Number]
    pot: Number
    bonus: Number
    ranges: Sequence[Number]

    def showing(self, cards: Sequence[Number], held: Sequence[Number]) -> list[Number]:
        """The row for showing these cards."""
        in_sight = [*self.board, *self.shown[0], *cards]
        seen = self.judge.strength(in_sight)
        row = [*self._of_any_turn, *self._looks(in_sight), _class_of(self._real) > _class_of(seen)]
        if len(held) == 1:
            return [*row, *self._looks(self._in_sight[1]), seen > self._seen[1], self._real > self._seen[1]]
        classes = [_class_of(self.judge.strength([*in_sight, card])) for card in held]
        return [*row, smaller(*classes) / 2, larger(*classes) / 2]

    def naming(self, card: Number, strength: Number) -> list[Number]:
        """The row for naming a card that would give this strength."""
        return [*self._of_the_showdown, card != self.concealed[0], *self._claim(0, card, strength)]

    def suspecting(self, named: Sequence[Number]) -> list[Number]:
        own, other = (self.judge.strength([*self._in_sight[side], named[side]]) for side in (0, 1))
        lied, exposed = named[0] != self.concealed[0], named[1] == self.concealed[0]
        return [
            *self._of_the_showdown,
            *self._claim(0, named[0], own),
            *self._claim(1, named[1], other),
            *(lied, exposed, own > other, own < other, self._real > other),
            (own < other) & (own >= self._seen[1]),
            (own > other) & (other >= self._seen[0]),
        ]

    def appeal_of_lies(self, noise: Sequence[Number]) -> list[Number]:
        """By card, from a fraction drawn for each. The most appealing are weighed; one with 0 is no use."""
        cards = zip(self._free, self._kinds[0][1], self.outlooks[0], noise, strict=True)
        return [
            (free & (strength > self._real)) * (1 + luck + lifts + 0.3 * (strength == self._best[0]))
            for free, lifts, strength, luck in cards
        ]

    @cached_property
    def outlooks(self) -> list[Sequence[Number]]:
        """The strength that each last card would give."""
        return [self.judge.with_each_card(cards) for cards in self._in_sight]

    @cached_property
    def standing(self) -> Number:
        return self.judge.standing(self._real)

    @cached_property
    def _in_sight(self) -> list[list[Number]]:
        return [[*self.board, *shown] for shown in self.shown]

    @cached_property
    def _seen(self) -> list[Number]:
        return [self.judge.strength(cards) for cards in self._in_sight]

    @cached_property
    def _real(self) -> Number:
        return self.judge.strength([*self._in_sight[0], *self.concealed])

    @cached_property
    def _free(self) -> list[Number]:
        face_up = reduce(or_, (1 << card for card in (*self._in_sight[0], *self.shown[1])))
        return [(face_up >> card) & 1 == 0 for card in range(len(DECK))]

    @cached_property
    def _best(self) -> list[Number]:
        return [reduce(larger, map(mul, outlook, self._free)) for outlook in self.outlooks]

    @cached_property
    def _limits(self) -> list[Number]:
        """The lowest standing that each plays."""
        return [larger(NARROWEST, share) ** 0.5 for share in self.ranges]

    @cached_property
    def _kinds(self) -> list[list[list[Number]]]:
        """For each side, the last cards that are possible, that lift its class, and that fit its range."""
        return [
            [
                self._free,
                [free & (each > top) for free, each in zip(self._free, outlook, strict=True)],
                [
                    free & (self.judge.standing(each) <= limit)
                    for free, each in zip(self._free, outlook, strict=True)
                ],
            ]
            for outlook, top, limit in zip(
                self.outlooks, map(_top_of_class, self._seen), self._limits, strict=True
            )
        ]

    @cached_property
    def _counts(self) -> list[list[Number]]:
        return [[self.judge.count(kind) for kind in kinds] for kinds in self._kinds]

    @cached_property
    def _of_any_turn(self) -> list[Number]:
        return [
            *self._worth(self._real, 1),
            *(2 * limit - 1 for limit in self._limits),
            *(2 * smaller(1, chips / 250) - 1 for chips in self.chips),
            *(smaller(1, chips / (self.pot + 60)) for chips in self.chips),
            self.pot / 100 - 1,
            2 * squashed(self.bonus / 150),
            self.board[0] // 4 == self.board[1] // 4,
            *(bet == size for bets in self.bets for bet in bets for size in (0, 2)),
        ]

    @cached_property
    def _of_the_showdown(self) -> list[Number]:
        return [
            *self._of_any_turn,
            *(
                each
                for seen in self._seen
                for each in (2 * self.judge.standing(seen) - 1, _class_of(seen) / 2)
            ),
            *(squashed(count / 10) for counts in self._counts for count in counts[1:]),
            self._seen[0] > self._seen[1],
            self._best[0] > self._best[1],
            *self._beats(0, self._real),
        ]

    def _claim(self, side: int, card: Number, strength: Number) -> list[Number]:
        """How likely a named card is, and what it would win."""
        as_good = self.judge.count(
            free & (each >= strength) for free, each in zip(self._free, self.outlooks[side], strict=True)
        )
        standing = self.judge.standing(strength)
        return [
            2 * standing - 1,
            standing <= self._limits[side],
            squashed(_class_of(strength) - _class_of(self._seen[side])),
            2 * squashed(as_good / 8) - 1,
            sum(card // 4 == each // 4 for each in self.shown[side]) > 0,
            *self._beats(side, strength),
        ]

    def _beats(self, side: int, strength: Number) -> list[Number]:
        other = 1 - side
        beaten = [each < strength for each in self.outlooks[other]]
        return [
            strength > self._seen[other],
            strength > self._best[other],
            *(
                (self.judge.count(map(and_, kind, beaten)) + 0.05) / (count + 0.1)
                for kind, count in zip(self._kinds[other], self._counts[other], strict=True)
            ),
        ]

    def _worth(self, strength: Number, against: int) -> list[Number]:
        standing = self.judge.standing(strength)
        return [
            4 * standing - 2,
            2 * smaller(1.5, standing / self._limits[against]) - 1,
            *(strength > top for top in _CLASS_TOPS),
        ]

    def _looks(self, cards: Sequence[Number]) -> list[Number]:
        """What cards in sight are worth, and how near they come to a flush or a straight."""
        strength = self.judge.strength(cards)
        suited = reduce(larger, (sum(card % 4 == suit for card in cards) for suit in range(4)))
        ranks = reduce(or_, (2 << card // 4 for card in cards))
        held = [(ranks >> place) & 1 for place in (13, *range(1, 14))]
        run = reduce(larger, (sum(held[low : low + 5]) for low in range(10)))
        return [
            2 * strength / _BEST - 1,
            *self._worth(strength, 0),
            *(near >= least for near in (suited, run) for least in (3, 4)),
        ]
