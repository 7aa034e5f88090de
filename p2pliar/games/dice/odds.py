"""How likely a bid is, going by the dice in sight and taking the rest as fair."""

from functools import cache
from math import comb

from p2pliar.games.dice.view import DiceView, counts_for


def chance_per_die(face: int, wild: bool) -> float:
    return (2 if wild and face != 1 else 1) / 6


@cache
def binomial(dice: int, chance: float) -> tuple[float, ...]:
    """The chance that exactly 0, 1, ... of so many dice count."""
    return tuple(comb(dice, hits) * chance**hits * (1 - chance) ** (dice - hits) for hits in range(dice + 1))


def odds(view: DiceView, count: int, face: int) -> float:
    """The chance that at least `count` dice count for `face`."""
    seen, unseen = _tally(view, face)
    return 1.0 if count <= seen else min(1.0, float(sum(unseen[count - seen :])))


def exact_odds(view: DiceView, count: int, face: int) -> float:
    """The chance that exactly `count` dice count for `face`."""
    seen, unseen = _tally(view, face)
    return unseen[count - seen] if 0 <= count - seen < len(unseen) else 0.0


def _tally(view: DiceView, face: int) -> tuple[int, tuple[float, ...]]:
    dice = [die for cup in view.dice for die in cup]
    seen = sum(counts_for(die, face, view.wild) for die in dice)
    return seen, binomial(dice.count(None), chance_per_die(face, view.wild))
