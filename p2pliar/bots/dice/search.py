"""Weighs each move by the chance that it costs a die, given what the bids say about the cups."""

from collections.abc import Sequence
from functools import reduce
from math import exp
from operator import mul

from p2pliar.bots.dice.cups import hits, hits_in
from p2pliar.bots.dice.reading import Answers, Column, answers_to, dot, likely_cups, stubbornness
from p2pliar.games.dice.moves import FACES, Bid, DiceMove, SpotOn
from p2pliar.games.dice.view import DiceView

_RAISES_WEIGHED = 3
"""For each face: the highest raises that stay near the expected count."""
_DARING = 0.7
_WORTH_A_CLOSER_LOOK = 0.2
_NEGLIGIBLE = 0.02
_MIXING = 0.025
"""A move that risks this much more than the best is played 1/e times as often."""


class BidSearch:
    def __init__(self, view: DiceView) -> None:
        assert view.seat is not None
        self._view = view
        seats = len(view.dice)
        order = [(view.seat + step) % seats for step in range(1, seats)]
        self._next, *self._rest = (seat for seat in order if view.dice[seat])
        self._dice = len(view.dice[self._next])
        self._cups = {seat: likely_cups(view, seat) for seat in (self._next, *self._rest)}
        self._stubborn = stubbornness(view, self._next)
        self._known = {face: self._spread_without_next(face) for face in FACES}
        # What is still at risk when a raise is raised: an even share in a duel, and little among many.
        self._risk_later = 0.5 if not self._rest else 0.6 / (len(self._rest) + 2)
        self._plain_risks: dict[Bid, Column] = {}

    def mix(self, moves: Sequence[DiceMove]) -> dict[DiceMove, float]:
        cups = self._cups[self._next]
        risks: dict[DiceMove, float] = {
            bid: dot(cups, self._plain_risk(bid)) for bid in self._shortlist(moves)
        }
        if not self._rest:
            bar = min(risks.values(), default=0) + _WORTH_A_CLOSER_LOOK
            risks = {bid: self._duel_risk(bid) for bid in risks if isinstance(bid, Bid) and risks[bid] <= bar}
        if standing := self._view.bid:
            bid = Bid(standing.count, standing.face)
            for move in moves:
                if not isinstance(move, Bid):
                    right = self._exact(bid) if isinstance(move, SpotOn) else self._fails(bid)
                    risks[move] = 1 - dot(cups, right)
        least = min(risks.values())
        return {move: exp((least - risk) / _MIXING) for move, risk in risks.items()}

    def _shortlist(self, moves: Sequence[DiceMove]) -> list[Bid]:
        shortlist = []
        for face in FACES:
            mean = sum(count * chance for count, chance in enumerate(self._known[face]))
            mean += dot(self._cups[self._next], hits(self._dice, face, self._view.wild))
            raises = [move for move in moves if isinstance(move, Bid) and move.face == face]
            shortlist += ([bid for bid in raises if bid.count <= mean + _DARING] or raises[:1])[
                -_RAISES_WEIGHED:
            ]
        return shortlist

    def _duel_risk(self, bid: Bid) -> float:
        """Looks on to the other's answer, and to the best reply to each raise."""
        cups, answers = self._cups[self._next], self._answers(bid)
        risk = dot(cups, self._risk_if_challenged(bid))
        for raised, column in answers.raises.items():
            weights = list(map(mul, cups, column))
            total = sum(weights)
            replies = [total - dot(weights, self._fails(raised))]
            if total > _NEGLIGIBLE:
                replies += [dot(weights, self._plain_risk(reply)) for reply in self._answers(raised).raises]
                if self._view.spot_on:
                    replies.append(total - dot(weights, self._exact(raised)))
            risk += (1 - self._stubborn) * min(replies)
        return risk

    def _plain_risk(self, bid: Bid) -> Column:
        if bid not in self._plain_risks:
            answers, later = self._answers(bid), (1 - self._stubborn) * self._risk_later
            self._plain_risks[bid] = [
                now + later * (1 - call - spot_on)
                for now, call, spot_on in zip(
                    self._risk_if_challenged(bid), answers.call, answers.spot_on, strict=True
                )
            ]
        return self._plain_risks[bid]

    def _risk_if_challenged(self, bid: Bid) -> Column:
        answers, stubborn = self._answers(bid), self._stubborn
        columns = zip(answers.call, self._fails(bid), answers.spot_on, self._exact(bid), strict=True)
        return [
            stubborn * fails + (1 - stubborn) * (call * fails + spot * exact)
            for call, fails, spot, exact in columns
        ]

    def _answers(self, bid: Bid) -> Answers:
        view = self._view
        return answers_to(bid, self._dice, view.dice_in_play, view.wild, view.spot_on)

    def _fails(self, bid: Bid) -> Column:
        spread = self._known[bid.face]
        return self._by_cup(bid, [sum(spread[: max(0, bid.count - own)]) for own in range(self._dice + 1)])

    def _exact(self, bid: Bid) -> Column:
        spread = dict(enumerate(self._known[bid.face]))
        return self._by_cup(bid, [spread.get(bid.count - own, 0.0) for own in range(self._dice + 1)])

    def _by_cup(self, bid: Bid, by_hits: Sequence[float]) -> Column:
        return [by_hits[own] for own in hits(self._dice, bid.face, self._view.wild)]

    def _spread_without_next(self, face: int) -> list[float]:
        """The chance that 0, 1, ... dice count for the face, in all cups but the next seat's."""
        view = self._view
        spreads = [[0.0] * hits_in(view.own_dice, face, view.wild) + [1.0]]
        for seat in self._rest:
            dice = len(view.dice[seat])
            spreads.append([0.0] * (dice + 1))
            for count, chance in zip(hits(dice, face, view.wild), self._cups[seat], strict=True):
                spreads[-1][count] += chance
        return reduce(_convolve, spreads)


def _convolve(first: Sequence[float], second: Sequence[float]) -> list[float]:
    spread = [0.0] * (len(first) + len(second) - 1)
    for count, chance in enumerate(first):
        for more, also in enumerate(second):
            spread[count + more] += chance * also
    return spread
