"""Every cup of so many dice, as columns of numbers with one entry for each cup."""

from collections import Counter
from functools import cache
from itertools import combinations_with_replacement
from math import factorial, prod

from p2pliar.games.dice.moves import FACES
from p2pliar.games.dice.view import counts_for


@cache
def cups(dice: int) -> tuple[tuple[int, ...], ...]:
    return tuple(combinations_with_replacement(FACES, dice))


@cache
def chances(dice: int) -> tuple[float, ...]:
    return tuple(
        factorial(dice) / prod(map(factorial, Counter(cup).values())) / len(FACES) ** dice
        for cup in cups(dice)
    )


@cache
def hits(dice: int, face: int, wild: bool) -> tuple[int, ...]:
    """How many of a cup's dice count for the face."""
    return tuple(hits_in(cup, face, wild) for cup in cups(dice))


def hits_in(cup: tuple[int, ...], face: int, wild: bool) -> int:
    return sum(counts_for(die, face, wild) for die in cup)
