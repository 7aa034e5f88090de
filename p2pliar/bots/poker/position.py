"""A turn of Poker as a network sees it. Cards are numbers here, and a pair is this seat's and the other's."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from itertools import combinations
from operator import and_, mul, or_

from p2pliar.bots.network import Number, larger, smaller, squashed
from p2pliar.bots.poker.judge import Judge
from p2pliar.games.poker.cards import DECK

# Not translated: keys.
STAYING = {1: "stay for three", 2: "stay for one", 3: "stay to name"}
# Not translated: keys.
PLAYING = {1: "show three", 2: "show one", 3: "name", 4: "suspect"}
"""By turn, the networks that choose whether to fold, and what to do otherwise."""
LIES_WEIGHED = 4
_CLASS_TOPS = (1277, 4137, 4995, 5853)
"""The strengths of the best high card, pair, two pair and three of a kind."""
_BEST = 7462


def holdings(cards: Sequence[Number]) -> list[tuple[list[Number], list[Number]]]:
    """Ways to show cards, and what each holds back."""
    places = range(len(cards))
    return [
        ([cards[at] for at in shown], [cards[at] for at in places if at not in shown])
        for shown in combinations(places, len(cards) // 2 + len(cards) % 2)
    ]


def _class_of(strength: Number) -> Number:
    return sum(strength > top for top in _CLASS_TOPS)


def _top_of_class(strength: Number) -> Number:
    return reduce(smaller, (top + (_BEST - top) * (strength > top) for top in _CLASS_TOPS))


def _draws(cards: Sequence[Number]) -> list[Number]:
    """How near cards come to a flush or a straight."""
    suited = reduce(larger, (sum(card % 4 == suit for card in cards) for suit in range(4)))
    ranks = reduce(or_, (2 << card // 4 for card in cards))
    held = [(ranks >> place) & 1 for place in (13, *range(1, 14))]
    run = reduce(larger, (sum(held[low : low + 5]) for low in range(10)))
    return [near >= least for near in (suited, run) for least in (3, 4)]


@dataclass(frozen=True)
class PokerPosition:
    judge: Judge
    board: Sequence[Number]
    concealed: Sequence[Number]
    shown: Sequence[Sequence[Number]]
    chips: Sequence[Number]
    pot: Number
    """Like the chips, once this turn's bets are paid."""
    bonus: Number
    share: Number
    """About this share of the best hands is played."""

    def staying(self, stake: Number, lure: Number) -> list[Number]:
        prize = self.pot - 2 * stake + self.bonus
        if not self.shown[0]:
            price = 4 * squashed((prize + lure) / self.share / 30) - 2
            draws = _draws([*self.board, *self.concealed])
            return [*self._of_any_turn, stake / 10 - 1, price, larger(*self.board) / 26 - 1, *draws]
        odds = [stake / 15 - 1, 4 * stake / (prize + stake) - 1]
        if len(self.concealed) == 1:
            return [*self.naming(self.concealed[0]), *odds]
        own, other = map(self._looks, self._in_sight)
        return [*self._of_any_turn, *odds, *own, *other, *self._against_the_shown(self._seen[0])]

    def showing(self, cards: Sequence[Number], held: Sequence[Number]) -> list[Number]:
        """The row for showing these cards."""
        in_sight = [*self.board, *self.shown[0], *cards]
        seen = self.judge.strength(in_sight)
        row = [*self._of_any_turn, *self._looks(in_sight), _class_of(self._real) > _class_of(seen)]
        if len(held) == 1:
            row += [held[0] / 26 - 1, _class_of(seen) > _class_of(self._seen[0])]
            return [*row, *self._looks(self._in_sight[1]), *self._against_the_shown(seen)]
        later = [self.judge.strength([*in_sight, card]) for card in held]
        extremes = (smaller(*later), larger(*later))
        return [*row, *(each / 2000 - 2 for each in extremes), *(_class_of(each) / 2 for each in extremes)]

    def naming(self, card: Number) -> list[Number]:
        strength = self.judge.strength([*self._in_sight[0], card])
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
        cards = zip(self._free, self._kinds[0][1], self._outlooks[0], noise, strict=True)
        return [
            (free & (strength > self._real) & (strength >= self._seen[1])) * (0.1 + luck + 0.3 * lifts)
            for free, lifts, strength, luck in cards
        ]

    @cached_property
    def _outlooks(self) -> list[Sequence[Number]]:
        """The strength that each last card would give."""
        return [self.judge.with_each_card(cards) for cards in self._in_sight]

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
        return [reduce(larger, map(mul, outlook, self._free)) for outlook in self._outlooks]

    @cached_property
    def _limit(self) -> Number:
        """About the lowest standing that is played."""
        return self.share**0.5

    @cached_property
    def _kinds(self) -> list[list[list[Number]]]:
        """For each side, the last cards that are possible, that lift its class, and that fit its range."""
        return [
            [
                self._free,
                [free & (each > top) for free, each in zip(self._free, outlook, strict=True)],
                [
                    free & (self.judge.standing(each) <= self._limit)
                    for free, each in zip(self._free, outlook, strict=True)
                ],
            ]
            for outlook, top in zip(self._outlooks, map(_top_of_class, self._seen), strict=True)
        ]

    @cached_property
    def _counts(self) -> list[list[Number]]:
        return [[self.judge.count(kind) for kind in kinds] for kinds in self._kinds]

    @cached_property
    def _of_any_turn(self) -> list[Number]:
        return [
            *self._worth(self._real),
            4 * self._limit - 3,
            *(2 - 2 * smaller(1, chips / most) for chips in self.chips for most in (self.pot / 2, 200)),
            self.pot / 100 - 1,
            2 * squashed(self.bonus / 150),
            self.board[0] // 4 == self.board[1] // 4,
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
            *(
                _class_of(seen) > _class_of(self.judge.strength(cards[:-1]))
                for seen, cards in zip(self._seen, self._in_sight, strict=True)
            ),
            _class_of(self._real) > _class_of(self._seen[0]),
            self._seen[0] > self._seen[1],
            self._best[0] > self._best[1],
            *self._beats(0, self._real),
        ]

    def _against_the_shown(self, seen: Number) -> list[Number]:
        leads = [each - self._seen[1] for each in (seen, self._real)]
        return [*(lead > 0 for lead in leads), *(squashed(lead / 600) for lead in leads)]

    def _claim(self, side: int, card: Number, strength: Number) -> list[Number]:
        """How likely a named card is, and what it would win."""
        as_good = self.judge.count(
            free & (each >= strength) for free, each in zip(self._free, self._outlooks[side], strict=True)
        )
        standing = self.judge.standing(strength)
        return [
            2 * standing - 1,
            standing <= self._limit,
            squashed(_class_of(strength) - _class_of(self._seen[side])),
            2 * squashed(as_good / 8) - 1,
            sum(card // 4 == each // 4 for each in self.shown[side]) > 0,
            sum(card // 4 == each // 4 for each in (*self.board, *self.shown[1 - side])),
            card // 4 / 6 - 1,
            strength > _CLASS_TOPS[-1],
            *self._beats(side, strength),
        ]

    def _beats(self, side: int, strength: Number) -> list[Number]:
        other = 1 - side
        beaten = [each < strength for each in self._outlooks[other]]
        return [
            strength > self._seen[other],
            strength > self._best[other],
            *(
                (self.judge.count(map(and_, kind, beaten)) + 0.05) / (count + 0.1)
                for kind, count in zip(self._kinds[other], self._counts[other], strict=True)
            ),
        ]

    def _worth(self, strength: Number) -> list[Number]:
        standing = self.judge.standing(strength)
        return [
            strength / 2000 - 2,
            4 * standing - 2,
            2 * smaller(1.5, standing / self._limit) - 1,
            *(strength > top for top in _CLASS_TOPS),
        ]

    def _looks(self, cards: Sequence[Number]) -> list[Number]:
        return [*self._worth(self.judge.strength(cards)), *_draws(cards)]
