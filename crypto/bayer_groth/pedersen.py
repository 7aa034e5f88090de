"""Pedersen commitments to vectors: com(a; r) = rG + a_1 G_1 + ... + a_n G_n."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import accumulate

from crypto.group import BASE, IDENTITY, Point, add, combine, hash_to_point, multiply_base, total
from crypto.hashing import Stream, number

# A sum of multiples of points, not yet worked out.
Terms = Sequence[tuple[int, Point]]


@cache
def _generator(index: int) -> Point:
    return hash_to_point("shuffle/generator", number(index))


def generators(n: int) -> list[Point]:
    return [_generator(index) for index in range(1, n + 1)]


def commit(a: Sequence[int], r: int) -> Point:
    return combine([r, *a], [BASE, *generators(len(a))])


def commit_permutation(a: Sequence[int], r: int) -> Point:
    """`commit` for a permutation of 1..n, by 2n additions and no multiplication.

    With the generators in falling order of a_i, each is in exactly a_i of the running sums.
    """
    by_value: Mapping[int, Point] = dict(zip(a, generators(len(a)), strict=True))
    running_sums = accumulate((by_value[value] for value in range(len(a), 0, -1)), add)
    return add(multiply_base(r), total(running_sums))


class Openings:
    """Claims that sums of points open to vectors, checked at once so that no point is multiplied twice."""

    def __init__(self) -> None:
        self._differences: list[Terms] = []

    def claim(self, commitment: Terms, a: Sequence[int], r: int) -> None:
        opening = zip([r, *a], [BASE, *generators(len(a))], strict=True)
        self._differences.append([*commitment, *((-scalar, point) for scalar, point in opening)])

    def all_hold(self, weights: Stream) -> bool:
        """`weights` must depend on every claim. Each point named in one is multiplied, and so validated."""
        scalars: defaultdict[Point, int] = defaultdict(int)
        for difference in self._differences:
            weight = weights.scalar()
            for scalar, point in difference:
                scalars[point] += weight * scalar
        return combine(scalars.values(), scalars.keys()) == IDENTITY
