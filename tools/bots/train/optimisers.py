"""How far to move a layer's weights, given its noisy gradients."""

import numpy as np
from numpy.typing import NDArray

Matrix = NDArray[np.float32]
_STEPS_ON_ONE_SET_OF_AXES = 20


class Adam:
    """Kingma and Ba, 2015."""

    def __init__(self, layer: Matrix) -> None:
        self._mean, self._square, self._steps = np.zeros_like(layer), np.zeros_like(layer), 0

    def step(self, gradient: Matrix, rate: float) -> Matrix:
        self._steps += 1
        rate *= (1 - 0.99**self._steps) ** 0.5
        self._mean += 0.3 * (gradient - self._mean)
        self._square += 0.01 * (gradient * gradient - self._square)
        return np.asarray(rate * self._mean / (np.sqrt(self._square) + 1e-6))


class Soap(Adam):
    """Adam along the gradients' principal axes (Vyas and others, 2024).

    Features overlap, so on the plain axes a rare position drowns in the noise of the common ones.
    """

    def __init__(self, layer: Matrix) -> None:
        super().__init__(layer)
        self._spreads = [np.zeros((size, size)) for size in layer.shape]
        self._axes = [np.eye(size, dtype=np.float32) for size in layer.shape]

    def step(self, gradient: Matrix, rate: float) -> Matrix:
        for spread, side in zip(self._spreads, (gradient, gradient.T), strict=True):
            spread += 0.005 * (side @ side.T - spread)
        if self._steps % _STEPS_ON_ONE_SET_OF_AXES == _STEPS_ON_ONE_SET_OF_AXES // 2:
            self._turn()
        inputs, units = self._axes
        return np.asarray(inputs @ super().step(inputs.T @ gradient @ units, rate) @ units.T)

    def _turn(self) -> None:
        axes = [np.linalg.eigh(spread)[1].astype(np.float32) for spread in self._spreads]
        inputs, units = (new.T @ old for new, old in zip(axes, self._axes, strict=True))
        self._axes = axes
        self._mean = inputs @ self._mean @ units.T
        self._square = inputs**2 @ self._square @ units.T**2
