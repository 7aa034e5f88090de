"""CFR+: regret matching with regrets floored at zero, and an average that favours late iterations."""

import numpy as np


class Learner:
    """Many decisions at once. The last axis holds a decision's actions."""

    def __init__(self, legal):
        self._uniform = legal / legal.sum(-1, keepdims=True)
        self._regret = np.zeros(legal.shape)
        self._total = np.zeros(legal.shape)
        self.current = self._uniform

    def trembling(self, slip):
        """The current strategy with rare mistakes, so that the other side learns to answer those too."""
        return (1 - slip) * self.current + slip * self._uniform

    def learn(self, values, own_reach, iteration):
        """`values` are counterfactual, by action."""
        self._total += iteration**2 * own_reach[..., None] * self.current
        expected = (values * self.current).sum(-1, keepdims=True)
        self._regret = np.maximum(self._regret + values - expected, 0) * (self._uniform > 0)
        self.current = self._scaled(self._regret)

    @property
    def average(self):
        return self._scaled(self._total)

    def _scaled(self, weights):
        total = weights.sum(-1, keepdims=True)
        return np.divide(weights, total, out=self._uniform.copy(), where=total > 0)
