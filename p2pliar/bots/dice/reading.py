"""How another seat is expected to play, and so what its bids say about its cup."""

from array import array
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import exp
from operator import mul, truediv
from typing import TypeAlias

from p2pliar.bots.dice.cups import chances, hits
from p2pliar.games.dice.moves import FACES, Bid, all_bids, rank_of
from p2pliar.games.dice.odds import binomial, chance_per_die
from p2pliar.games.dice.view import DiceView, PlacedBid

Column: TypeAlias = Sequence[float]
"""One number for each cup that a seat may hold."""

_DECISIVENESS = 9.0
"""How strongly the model prefers the statement with the better odds."""
_CREDULITY = 0.4
"""How far it takes a bid as a sign that the bidder has one more die of that face."""
_BIDS_READ = 3
_USUAL_CALLING = 0.45
_PRIOR_TURNS = 4


@dataclass(frozen=True)
class Answers:
    """The chance of each answer to a bid. Raises are the lowest of each face."""

    call: Column
    spot_on: Column
    raises: dict[Bid, Column]


@lru_cache(maxsize=512)
def answers_to(bid: Bid, dice: int, dice_in_play: int, wild: bool, spot_on: bool) -> Answers:
    """A player with so many dice who goes by the odds, but not always."""
    unseen = dice_in_play - dice

    def holds(count: int, face: int) -> list[float]:
        """By how many of the player's own dice count."""
        chance = chance_per_die(face, wild)
        plain, vouched = binomial(unseen, chance), binomial(unseen - 1, chance)
        trust = _CREDULITY if face == bid.face else 0.0
        return [
            (1 - trust) * sum(plain[max(0, count - own) :]) + trust * sum(vouched[max(0, count - own - 1) :])
            for own in range(dice + 1)
        ]

    def appeal(odds: Sequence[float], face: int, weight: float = 1.0) -> list[float]:
        by_own = [weight * exp(_DECISIVENESS * chance) for chance in odds]
        return [by_own[own] for own in hits(dice, face, wild)]

    at_least, above = holds(bid.count, bid.face), holds(bid.count + 1, bid.face)
    raises = all_bids(dice_in_play)[rank_of(bid.count, bid.face) + 1 :][: len(FACES)]
    appeals = [
        appeal([1 - chance for chance in at_least], bid.face, weight=2.0),
        appeal([low - high for low, high in zip(at_least, above, strict=True)], bid.face, weight=spot_on),
        *(appeal(holds(each.count, each.face), each.face) for each in raises),
    ]
    totals = list(map(sum, zip(*appeals, strict=True)))
    call, exact, *others = (array("d", map(truediv, column, totals)) for column in appeals)
    return Answers(call, exact, dict(zip(raises, others, strict=True)))


def likely_cups(view: DiceView, seat: int) -> Column:
    """The chance of each cup, given the seat's latest bids and how often it has bluffed."""
    dice = len(view.dice[seat])
    noise = _wildness(view, seat)
    weights: Column = chances(dice)
    turns = [pair for pair in zip((None, *view.bids), view.bids, strict=False) if pair[1].seat == seat]
    for before, bid in turns[-_BIDS_READ:]:
        likelihood = _likelihood(view, before, bid)
        usual = dot(chances(dice), likelihood)
        weights = [
            w * (noise + (1 - noise) * each / usual) for w, each in zip(weights, likelihood, strict=True)
        ]
    total = sum(weights)
    return [weight / total for weight in weights]


def stubbornness(view: DiceView, seat: int) -> float:
    """The share of turns on which the seat seems to call whatever it holds."""
    habits = view.habits[seat]
    rate = (habits.calls + _USUAL_CALLING * _PRIOR_TURNS) / (habits.answers + _PRIOR_TURNS)
    return max(0.0, (rate - _USUAL_CALLING) / (1 - _USUAL_CALLING))


def dot(first: Column, second: Column) -> float:
    total: float = sum(map(mul, first, second))
    return total


def _likelihood(view: DiceView, before: PlacedBid | None, bid: PlacedBid) -> Column:
    dice = len(view.dice[bid.seat])
    if before is not None:
        answers = answers_to(Bid(before.count, before.face), dice, view.dice_in_play, view.wild, view.spot_on)
        if column := answers.raises.get(Bid(bid.count, bid.face)):
            return column
    # An opening or a jump: people pick a face that they hold.
    return [own + 0.1 for own in hits(dice, bid.face, view.wild)]


def _wildness(view: DiceView, seat: int) -> float:
    """The share of the seat's bids that seem to have nothing to do with its dice."""
    habits = view.habits[seat]
    by_chance = (1 - chance_per_die(6, view.wild)) ** (len(view.dice[seat]) + 0.5)
    return min(0.9, max(0.08, (habits.bluffs + 0.25) / (habits.bids * by_chance + 1.25)))
