"""Solves a round between two seats. It has two outcomes, so the best play for it is best for the match.

The whole tree is far too large, so it starts as one node and grows where play goes. Where it stops, the
bid is called. Each seat gets a tree of its own, which limits that seat and gives the other an answer to
every bid that the seat makes. What is left out thus costs a little value, and hides no hole.
"""

from dataclasses import dataclass
from itertools import product
from math import ceil, sqrt

import numpy as np

from p2pliar.bots.dice.cups import chances, cups, hits
from p2pliar.bots.dice.duels import CALL, FIRST_RAISE, SEPARATOR, SPOT_ON, lowest_bid, table_name
from p2pliar.bots.stored import Table
from p2pliar.games.dice.moves import FACES
from p2pliar.games.dice.odds import chance_per_die
from tools.bots.train.perceptron import Array
from tools.bots.train.plain import plain_moves
from tools.bots.train.regret import BidTree, walk

_MOST_EDGES = 800_000
_WARMING_UP, _GROWING = 0.5, 0.6
"""The shares of the passes that are left out of the average, and in which the player gains new lines."""
_RAISES = 10
"""At least so many raises of each bid are in the tree, and so is every raise to a likely count."""
_RAREST_LINE = 1e-3
"""A line is stored if the player's own moves allow it with this chance."""


@dataclass(frozen=True)
class Effort:
    passes: int
    traffic: float
    """A line joins the tree once its traffic, summed over the passes, comes to this."""
    steps: int
    """Chances are stored as multiples of one over this."""
    lean: float = 0
    """How many opponents play as `casual` does, for each one that answers as well as it can."""


def _plain_play(own: int, other: int, wild: bool, spot_on: bool, width: int) -> Array:
    """What `casual` does, laid out as in `BidTree`. All low openings count as the highest of them."""
    bids, lowest = len(FACES) * (own + other), lowest_bid(own + other, wild)
    play = np.zeros((bids + 1, FIRST_RAISE + bids, width), np.float32)
    held = np.array([hits(own, face, wild) for face in FACES])
    each = np.arange(held.shape[1])[:, None]
    for row, standing in enumerate([(0, 0), *product(range(1, own + other + 1), FACES)]):
        counts, mix = plain_moves(held, own, other, *standing, wild, spot_on)
        ranks = np.clip((counts - 1) * len(FACES) + np.arange(len(FACES)), lowest - 1, bids - 1)
        np.add.at(play[row], (FIRST_RAISE + ranks, each), mix[:, : len(FACES)])
        play[row, :FIRST_RAISE, : len(each)] = mix[:, len(FACES) :].T
    return play


class DuelSolver:
    def __init__(self, dice: tuple[int, int], player: int, wild: bool, spot_on: bool, effort: Effort) -> None:
        """`dice` starts with the opener's, who is player 0."""
        self._effort, self._bids = effort, len(FACES) * sum(dice)
        self._priors = [np.array(chances(each), np.float32) for each in dice]
        width, chance = max(map(len, self._priors)), chance_per_die(6, wild)
        self._likely_count = ceil(sum(dice) * chance + 1.4 * sqrt(sum(dice) * chance * (1 - chance)))
        hit_counts = np.zeros((2, len(FACES), width + 1), np.int32)
        for seat, face in product((0, 1), FACES):
            hit_counts[seat, face - 1, : len(cups(dice[seat]))] = hits(dice[seat], face, wild)
            hit_counts[seat, face - 1, -1] = dice[seat]
        self._tree = BidTree(
            player=player,
            lowest_bid=lowest_bid(sum(dice), wild),
            spot_on=spot_on,
            hits=hit_counts,
            cups=np.array([len(prior) for prior in self._priors]),
            plain_play=_plain_play(dice[1 - player], dice[player], wild, spot_on, width),
            first_edge=np.zeros(_MOST_EDGES, int),
            first_raise=np.zeros(_MOST_EDGES, int),
            child=np.zeros(_MOST_EDGES, int),
            traffic=np.zeros(_MOST_EDGES),
            regret=np.zeros((_MOST_EDGES, width), np.float32),
            total=np.zeros((_MOST_EDGES, width), np.float32),
        )
        self._scratch = np.zeros((self._bids + 1, self._bids + 10, width), np.float32)
        self._lines: list[bytes] = []
        self._add_node(b"")
        # A low opening must have an answer, since it is never called.
        self._tree.traffic[FIRST_RAISE] = np.inf
        self._grow(for_both=True)

    def solve(self) -> Table:
        tree, passes = self._tree, self._effort.passes
        for iteration in range(1, passes + 1):
            for learner in (0, 1):
                own, other = self._priors[learner], self._priors[1 - learner]
                plain, values = other * np.float32(self._effort.lean * (learner == tree.player)), 0 * own
                walk(tree, 0, -1, 0, learner, own, other, plain, values, self._scratch, iteration)
            self._grow(for_both=iteration < _GROWING * passes)
            if iteration == int(_WARMING_UP * passes):
                tree.total[: tree.first_edge[len(self._lines)]] = 0
        return self._table()

    def _add_node(self, line: bytes) -> None:
        tree, node = self._tree, len(self._lines)
        own_turn = len(line) % 2 == tree.player
        lowest = max(line[-1] + 1 if line else 0, tree.lowest_bid - (not own_turn))
        beyond = min(self._bids, max(lowest + _RAISES, len(FACES) * (self._likely_count - own_turn)))
        if tree.first_edge[node] + FIRST_RAISE + self._bids > _MOST_EDGES:
            raise MemoryError("The tree of bids has outgrown its room. Raise `traffic`.")
        tree.first_raise[node] = lowest
        tree.first_edge[node + 1] = tree.first_edge[node] + FIRST_RAISE + beyond - lowest
        tree.regret[tree.first_edge[node] + CALL] = 1e-9
        self._lines.append(line)

    def _grow(self, for_both: bool) -> None:
        tree, starts = self._tree, self._tree.first_edge[: len(self._lines) + 1]
        (busy,) = (tree.traffic[: starts[-1]] > self._effort.traffic).nonzero()
        for edge, node in zip(busy, np.searchsorted(starts, busy, "right") - 1, strict=True):
            line = self._lines[node]
            if for_both or len(line) % 2 == tree.player:
                tree.child[edge], tree.traffic[edge] = len(self._lines), 0
                self._add_node(line + bytes([tree.first_raise[node] + edge - starts[node] - FIRST_RAISE]))

    def _table(self) -> Table:
        tree, table = self._tree, {}
        waiting = [(0, self._priors[tree.player])]
        while waiting:
            node, reach = waiting.pop()
            line, edges = self._lines[node], slice(*tree.first_edge[node : node + 2])
            onward = np.broadcast_to(reach, (edges.stop - edges.start, len(reach)))
            if len(line) % 2 == tree.player:
                weights = self._rounded(tree.total[edges, : len(reach)]) * (reach > 0)
                if not weights[SPOT_ON:].any():
                    continue
                skipped = tree.first_raise[node] - (line[-1] + 1 if line else 0)
                table[line] = SEPARATOR.join(_entry(each, skipped) for each in weights.T.tolist())
                onward = onward * weights / np.maximum(1, weights.sum(0))
            for child, after in zip(tree.child[edges], onward, strict=True):
                if child and after.sum() > _RAREST_LINE:
                    waiting.append((child, after))
        return table

    def _rounded(self, totals: Array) -> Array:
        """By edge and cup. The weights of a cup add up to `steps`, or to 0 if it never came here."""
        exact = self._effort.steps * totals / np.maximum(totals.sum(0), 1e-30)
        weights = np.floor(exact)
        places = np.argsort(np.argsort(weights - exact, axis=0), axis=0)
        return np.asarray(weights + (places < np.rint((exact - weights).sum(0))), int)


def _entry(weights: list[int], skipped: int) -> bytes:
    pairs = [(edge + skipped * (edge >= FIRST_RAISE), each) for edge, each in enumerate(weights) if each]
    if all(number == CALL for number, _ in pairs):
        return b""
    return bytes(each for pair in pairs for each in pair)


def effort_for(dice: tuple[int, int], wild: bool, spot_on: bool) -> Effort:
    """The default options get most of the time and the room."""
    if sum(dice) == 2:
        return Effort(3000, 1e-4, 250)
    if wild and not spot_on and max(dice) <= 5:
        return Effort(1000, 3e-3, 128, 0.1) if sum(dice) <= 4 else Effort(400, 7e-3, 40, 0.22)
    return Effort(300, 1e-2, 32, 0.1) if sum(dice) <= 5 else Effort(120, 1.5e-2, 8, 0.22)


def solved(dice: tuple[int, int], wild: bool, spot_on: bool) -> dict[str, Table]:
    effort = effort_for(dice, wild, spot_on)
    names = [table_name(dice[player], dice[1 - player], player == 0, wild, spot_on) for player in (0, 1)]
    return {
        name: DuelSolver(dice, player, wild, spot_on, effort).solve() for player, name in enumerate(names)
    }


def tables() -> dict[str, Table]:
    duels = product(product(range(1, 7), range(1, 7)), (True, False), (False, True))
    return {name: table for duel in duels for name, table in solved(*duel).items()}
