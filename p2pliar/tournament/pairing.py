"""Who sits with whom. All clients must reach the same tables, so it uses only whole numbers and the coin."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

from crypto.hashing import Stream

_REPEAT = 1_000_000
"""One repeated meeting costs more than any spread of scores."""
_SHAKES = 60


@dataclass(frozen=True)
class TableSize:
    players: int
    bots: int


def table_sizes(players: int, seats: int, allowed: range, bots: int) -> tuple[TableSize, ...]:
    """Within one of each other, bots included. Players get a bye only if the game cannot seat them all."""
    for seated in range(players, 0, -1):
        for tables in (-(-seated // seats), seated // seats):
            filling = max(0, min(bots, tables * seats - seated))
            totals = _shares(seated + filling, tables)
            if totals and totals[0] in allowed and totals[-1] in allowed:
                people = _shares(seated, tables)
                return tuple(
                    TableSize(each, total - each) for each, total in zip(people, totals, strict=True)
                )
    return ()


def pair(
    ranked: Sequence[int],
    sizes: Sequence[int],
    points: Mapping[int, int],
    met: Counter[frozenset[int]],
    coin: Stream,
) -> list[list[int]]:
    """Cuts the ranking into tables, then swaps players for as long as that avoids a repeated meeting or
    brings like scores together. While repeats remain, it shakes the best tables so far and tries again."""
    cost = [
        [_REPEAT * met[frozenset((one, other))] + abs(points[one] - points[other]) for other in ranked]
        for one in ranked
    ]
    best = [table for table, size in enumerate(sizes) for _ in range(size)]
    least = _improve(best, cost, len(sizes))
    for _ in range(_SHAKES):
        if least < _REPEAT:
            break
        trial = list(best)
        for _ in range(3):
            one, other = coin.below(len(trial)), coin.below(len(trial))
            trial[one], trial[other] = trial[other], trial[one]
        if (total := _improve(trial, cost, len(sizes))) <= least:
            best, least = trial, total
    in_order = dict.fromkeys(best)
    return [[each for each, at in zip(ranked, best, strict=True) if at == table] for table in in_order]


def _improve(table_of: list[int], cost: Sequence[Sequence[int]], tables: int) -> int:
    """Swaps in place, and returns the cost that remains."""
    players = range(len(table_of))
    beside = [[0] * tables for _ in players]
    for one in players:
        for other in players:
            beside[one][table_of[other]] += cost[one][other]
    improved = True
    while improved:
        improved = False
        for one, other in combinations(players, 2):
            here, there = table_of[one], table_of[other]
            after = beside[one][there] + beside[other][here] - 2 * cost[one][other]
            if here != there and after < beside[one][here] + beside[other][there]:
                table_of[one], table_of[other], improved = there, here, True
                for each in players:
                    change = cost[each][other] - cost[each][one]
                    beside[each][here] += change
                    beside[each][there] -= change
    return sum(beside[each][table_of[each]] for each in players) // 2


def _shares(whole: int, parts: int) -> list[int]:
    return [whole // parts + (part < whole % parts) for part in range(parts)]
