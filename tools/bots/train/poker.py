"""Solves the lie-and-suspect turn for every situation of the ladder at once."""

from itertools import product

import numpy as np

from p2pliar.bots.poker import ladder
from p2pliar.bots.stored import CERTAIN
from tools.bots.train.regret import Learner

ITERATIONS = 2000
SLIP = 1e-3
POT = 200
LEAST_CHANCE = 0.02
SIDES = (ladder.TRAILER_RUNGS, ladder.LEADER_RUNGS)
KEYS = list(product(*[range(len(ladder.CHANCE_STEPS))] * 3, range(len(ladder.BONUS_STEPS))))


def rung_chances(key):
    """For the trailer, and for the leader."""
    middle, upper, top = (ladder.CHANCE_STEPS[step] for step in key[:3])
    trailer = np.array([max(LEAST_CHANCE, 1 - middle - top), middle, top])
    return trailer / trailer.sum(), np.array([1 - upper, upper])


def payoffs(bonus_per_pot):
    """To the trailer, in pots: by its rung, name and suspicion, and then the leader's."""
    axes = [axis for rungs in SIDES for axis in (rungs, rungs, (False, True))]
    values = [
        ladder.edge(
            POT,
            round(POT * bonus_per_pot),
            (POT, POT),
            int(b > a),
            (a != held_a, b != held_b),
            (doubt_a, doubt_b),
        )
        for held_a, a, doubt_a, held_b, b, doubt_b in product(*axes)
    ]
    return np.reshape(values, [len(axis) for axis in axes]) / POT


class Ladders:
    """Axes: x is the situation; h, n and s are one side's rung, name and suspicion; H, N, S the other's."""

    def __init__(self, keys):
        self.chances = [np.array(side) for side in zip(*map(rung_chances, keys), strict=True)]
        by_bonus = [payoffs(bonus) for bonus in ladder.BONUS_STEPS]
        trailer = np.array([by_bonus[key[3]] for key in keys])
        self.payoffs = [trailer, -trailer.transpose(0, 4, 5, 6, 1, 2, 3)]
        self.naming, self.suspecting = [], []
        for side, chances in enumerate(self.chances):
            own, other = len(SIDES[side]), len(SIDES[1 - side])
            self.naming.append(Learner(np.repeat(chances[:, None, :] > 0, own, axis=1)))
            self.suspecting.append(Learner(np.ones((len(keys), own, own, other, 2))))

    def values(self, side, other_naming, other_suspecting):
        """Of trusting and suspecting, weighted by the chance that the other names each rung."""
        reach = np.einsum("xH,xHN,xHNnS->xHNnS", self.chances[1 - side], other_naming, other_suspecting)
        return np.einsum("xhnsHNS,xHNnS->xhnNs", self.payoffs[side], reach)

    def improve(self, side, iteration):
        naming, suspecting = self.naming[side], self.suspecting[side]
        values = self.values(side, self.naming[1 - side].trembling(SLIP), self.suspecting[1 - side].current)
        by_name = (values * suspecting.current).sum((3, 4))
        suspecting.learn(values, naming.trembling(SLIP)[..., None], iteration)
        naming.learn(by_name, np.ones(by_name.shape[:2]), iteration)

    def exploitability(self):
        """What best responses to both sides win together, in pots. An equilibrium gives 0."""
        total = 0
        for side, chances in enumerate(self.chances):
            values = self.values(side, self.naming[1 - side].average, self.suspecting[1 - side].average)
            by_name = np.where(chances[:, None, :] > 0, values.max(4).sum(3), -np.inf)
            total += (by_name.max(2) * chances).sum(1)
        return total

    def rows(self):
        naming = [learner.average for learner in self.naming]
        suspecting = [learner.average[..., 1] for learner in self.suspecting]
        columns = []
        for decision in ladder.decisions():
            strategy = (naming if len(decision) == 2 else suspecting)[decision[0] % 2]
            columns.append(strategy[(slice(None), *(rung // 2 for rung in decision))])
        return [row.tobytes() for row in np.rint(np.transpose(columns) * CERTAIN).astype(np.uint8)]


def solve(keys, iterations=ITERATIONS):
    game = Ladders(keys)
    for iteration, side in product(range(1, iterations + 1), (0, 1)):
        game.improve(side, iteration)
    return game


def tables():
    game = solve(KEYS)
    print(f"{len(KEYS)} situations; a best response gains at most {game.exploitability().max():.4f} of a pot")
    return {ladder.TABLE_NAME: dict(zip(map(bytes, KEYS), game.rows(), strict=True))}
