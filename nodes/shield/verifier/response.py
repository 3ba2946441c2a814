"""How the arm follows its set points: p̈ = ω²(goal - p) - 2ωṗ, with ω fitted from executed motion.

The goal ramps from one set point to the next. A controller with velocity feed-forward shows as a large ω.
"""

import numpy as np
from numba import njit

from carryon.conventions import PERIOD_S, Floats
from carryon.messages.rig import State

_RATES = np.geomspace(4.0, 600.0, 40)
_FIRST_GUESS = int(np.abs(_RATES - 40).argmin())
_LEVERS = np.array([0.7, 0.7, 0.6, 0.5, 0.25, 0.25, 0.1])
"""Roughly how far the hand moves for a radian of each joint."""
_MEMORY = 0.97
_LARGEST_ERROR = 0.05
_DECELERATION = 6.0
"""Of the hand when it brakes, in m/s²: about half of what the FR3 allows."""


class Response:
    def __init__(self) -> None:
        self.error = 0.0
        """Metres by which recent one-step predictions missed: it jumps up and decays."""
        self._losses = 1e-9 * np.abs(np.arange(len(_RATES)) - _FIRST_GUESS)
        self._guesses: tuple[float, Floats] | None = None

    @property
    def rate(self) -> float:
        """ω, in 1/s."""
        return float(_RATES[self._losses.argmin()])

    def observe(self, state: State) -> None:
        """Scores every candidate rate on the step that was just executed."""
        self.error *= 0.9
        if self._guesses is not None and abs(state.time - self._guesses[0]) < 0.2 * PERIOD_S:
            misses = (((self._guesses[1] - state.joints) * _LEVERS) ** 2).sum(1)
            self.error = min(max(self.error, float(np.sqrt(misses[self._losses.argmin()]))), _LARGEST_ERROR)
            self._losses = _MEMORY * self._losses + misses
        self._guesses = None

    def executing(self, state: State, start: Floats, set_point: Floats) -> None:
        """Only what is released is learned from."""
        guesses = _one_step(
            np.array(state.joints), np.array(state.joint_velocities), start, set_point, _RATES
        )
        self._guesses = state.time + PERIOD_S, guesses

    def predict(self, state: State, start: Floats, set_points: Floats) -> tuple[Floats, Floats]:
        """The joints now and after each period, and where the arm would come to rest if it braked there."""
        return _roll_out(
            np.array(state.joints), np.array(state.joint_velocities), start, set_points, self.rate
        )


@njit(cache=True)
def _advance(position: float, velocity: float, start: float, goal: float, rate: float) -> tuple[float, float]:
    """The exact solution over one period."""
    slope = (goal - start) / PERIOD_S
    lag = 2 * slope / rate
    a = position - (start - lag)
    b = velocity - slope + rate * a
    decay = np.exp(-rate * PERIOD_S)
    return goal - lag + (a + b * PERIOD_S) * decay, slope + (b - rate * (a + b * PERIOD_S)) * decay


@njit(cache=True)
def _one_step(joints: Floats, velocities: Floats, start: Floats, goal: Floats, rates: Floats) -> Floats:
    guesses = np.empty((len(rates), 7))
    for i in range(len(rates)):
        for j in range(7):
            guesses[i, j] = _advance(joints[j], velocities[j], start[j], goal[j], rates[i])[0]
    return guesses


@njit(cache=True)
def _roll_out(
    joints: Floats, velocities: Floats, start: Floats, set_points: Floats, rate: float
) -> tuple[Floats, Floats]:
    path, rests = np.empty((len(set_points) + 1, 7)), np.empty((len(set_points) + 1, 7))
    for k in range(len(path)):
        speed = 0.0
        for j in range(7):
            if k > 0:
                previous = start[j] if k == 1 else set_points[k - 2, j]
                joints[j], velocities[j] = _advance(
                    joints[j], velocities[j], previous, set_points[k - 1, j], rate
                )
            speed += (velocities[j] * _LEVERS[j]) ** 2
        # It takes 1/ω to react, and then it has to brake.
        coasting = 1 / rate + np.sqrt(speed) / (2 * _DECELERATION)
        for j in range(7):
            path[k, j], rests[k, j] = joints[j], joints[j] + velocities[j] * coasting
    return path, rests
