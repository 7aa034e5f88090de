"""One pass of discounted CFR (Brown and Sandholm, 2019) over a round of two-seat Dice, compiled by numba.

A node is a line of bids. Its edges lie side by side: the call, spot on, and then the raises from the
lowest. Every cup is worked on at once, so the last axis of an array runs over cups.
"""

from collections.abc import Callable
from importlib import import_module
from importlib.util import find_spec
from typing import NamedTuple, TypeVar, cast

import numpy as np

from p2pliar.bots.dice.duels import CALL, FIRST_RAISE, SPOT_ON
from tools.bots.train.perceptron import Array

Function = TypeVar("Function", bound=Callable[..., object])
NEGLIGIBLE = 1e-7
CAUTION = 0.3
"""What the player's own chance of making a bid counts for as traffic, whether or not the other goes there."""


class BidTree(NamedTuple):
    player: int
    """Whose strategy is wanted. Player 0 opens."""
    lowest_bid: int
    spot_on: bool
    hits: Array
    """By player, face and cup. One more column holds the most hits that a cup can have."""
    cups: Array
    """By player, how many there are."""
    plain_play: Array
    """How the other seat moves when it goes by the odds: by standing bid plus 1, by move and by cup."""
    first_edge: Array
    """By node, with one more at the end."""
    first_raise: Array
    """By node, the rank of its lowest raise."""
    child: Array
    """By edge. It is 0 where the tree stops, and there the bid is called."""
    traffic: Array
    """By edge where the tree stops, how much an answer other than the call might matter."""
    regret: Array
    total: Array
    """By edge and cup: the sum of the strategies so far."""


def compiled(function: Function) -> Function:
    """Without numba it still runs, which is fast enough for a test."""
    if find_spec("numba") is None:
        return function
    return cast(Function, import_module("numba").njit(fastmath=True, error_model="numpy")(function))


@compiled
def _add_outcome(
    values: Array,
    hits: Array,
    other_hits: Array,
    reach: Array,
    fewest: int,
    most: int,
    won: float,
    lost: float,
) -> None:
    """Adds `won` where the two cups' hits add up to between `fewest` and `most`, and `lost` elsewhere."""
    for own in range(hits[-1] + 1):
        inside = outside = np.float32(0)
        low, high = np.int32(fewest - own), np.int32(most - own)
        for cup in range(len(reach)):
            within = (other_hits[cup] >= low) & (other_hits[cup] <= high)
            inside += reach[cup] if within else np.float32(0)
            outside += np.float32(0) if within else reach[cup]
        value = np.float32(won * inside + lost * outside)
        for cup in range(len(values)):
            values[cup] += value if hits[cup] == np.int32(own) else np.float32(0)


@compiled
def walk(
    tree: BidTree,
    node: int,
    standing: int,
    depth: int,
    learner: int,
    own_reach: Array,
    other_reach: Array,
    plain_reach: Array,
    values: Array,
    scratch: Array,
    iteration: int,
) -> None:
    """Adds the learner's counterfactual chance of winning to `values`.

    `plain_reach` is like `other_reach`, for the share of opponents who keep to `plain_play`.
    """
    mover, first = depth % 2, tree.first_edge[node]
    edges, cups, learning = tree.first_edge[node + 1] - first, tree.cups[mover], mover == learner
    hits, other_hits = tree.hits[learner], tree.hits[1 - learner]
    lowest = FIRST_RAISE if standing < tree.lowest_bid else CALL
    sums, mean, onward = scratch[depth, 0][:cups], scratch[depth, 1][:cups], scratch[depth, 2][:cups]
    sums[:] = mean[:] = 0
    plain, either = scratch[depth, -1][: len(other_reach)], scratch[depth, -2][: len(other_reach)]
    for cup in range(len(plain)):
        plain[cup], either[cup] = plain_reach[cup], plain_reach[cup] + other_reach[cup]
    for edge in range(lowest, edges):
        regret = tree.regret[first + edge]
        if edge != SPOT_ON or tree.spot_on:
            for cup in range(cups):
                sums[cup] += max(regret[cup], np.float32(1e-20))
    for edge in range(lowest, edges):
        if edge == SPOT_ON and not tree.spot_on:
            continue
        regret, total, chance = tree.regret[first + edge], tree.total[first + edge], scratch[depth, 3]
        reach, mass, weight = own_reach if learning else other_reach, np.float32(0), np.float32(iteration**3)
        for cup in range(cups):
            share = max(regret[cup], np.float32(1e-20)) / sums[cup]
            chance[cup] = share if share > np.float32(1e-9) else np.float32(0)
            onward[cup] = reach[cup] * chance[cup]
            mass += onward[cup]
        bid = standing if edge < FIRST_RAISE else tree.first_raise[node] + edge - FIRST_RAISE
        own, other, into, plain_mass = own_reach, onward, values, np.float32(0)
        if learning:
            own, other, into = onward, other_reach, scratch[depth, 4 + edge][:cups]
            into[:] = 0
        else:
            habit = tree.plain_play[standing + 1, edge if edge < FIRST_RAISE else FIRST_RAISE + bid]
            for cup in range(cups):
                plain[cup] = plain_reach[cup] * habit[cup]
                either[cup] = plain[cup] + onward[cup]
                plain_mass += plain[cup]
            if mass + plain_mass < NEGLIGIBLE:
                continue
            for cup in range(cups):
                total[cup] += weight * onward[cup]
        child = tree.child[first + edge]
        count, face, mine = bid // 6 + 1, bid % 6, 1.0 * learning
        if edge < FIRST_RAISE:
            fewest, most = (0, count - 1) if edge == CALL else (count, count)
            _add_outcome(into, hits[face], other_hits[face], either, fewest, most, mine, 1 - mine)
        elif child:
            walk(tree, child, bid, depth + 1, learner, own, other, plain, into, scratch, iteration)
        else:
            _add_outcome(into, hits[face], other_hits[face], either, count, 99, mine, 1 - mine)
            if mover == tree.player and not learning:
                tree.traffic[first + edge] += CAUTION * mass
            elif plain_mass > 0:
                tree.traffic[first + edge] += plain_mass * own_reach.sum()
            elif mover != tree.player and learning and mass > 0:
                for cup in range(cups):
                    tree.traffic[first + edge] += onward[cup] * into[cup]
        if learning:
            for cup in range(cups):
                mean[cup] += chance[cup] * into[cup]
    if learning:
        kept = np.float32(iteration**1.5 / (iteration**1.5 + 1))
        for edge in range(lowest, edges):
            if edge != SPOT_ON or tree.spot_on:
                regret, worth = tree.regret[first + edge], scratch[depth, 4 + edge]
                for cup in range(cups):
                    gained = regret[cup] + worth[cup] - mean[cup]
                    regret[cup] = gained * (kept if gained > 0 else np.float32(0.5))
        for cup in range(cups):
            values[cup] += mean[cup]
