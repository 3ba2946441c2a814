"""How the arm follows its set points: p̈ = ω²(goal - p) - 2ωṗ, with ω fitted from executed motion.

The goal ramps from one set point to the next. A controller with velocity feed-forward shows as a large ω.
"""

import numpy as np
from numba import njit

from carryon.conventions import Floats
from carryon.messages.rig import State

_RATES = np.geomspace(4.0, 600.0, 40)
_FIRST_GUESS = int(np.abs(_RATES - 40).argmin())
_MEMORY_S, _ERROR_MEMORY_S = 1.64, 0.475
"""Time constants of forgetting."""
_LARGEST_ERROR = 0.05
_DECELERATION = 6.0
"""Of the hand when it brakes, in m/s²: about half of what a research arm allows."""


class Response:
    def __init__(self, levers: Floats) -> None:
        self._levers = levers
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
        self.error *= np.exp(-state.period / _ERROR_MEMORY_S)
        if self._guesses is not None and abs(state.time - self._guesses[0]) < 0.2 * state.period:
            misses = (((self._guesses[1] - state.joints) * self._levers) ** 2).sum(1)
            self.error = min(max(self.error, float(np.sqrt(misses[self._losses.argmin()]))), _LARGEST_ERROR)
            self._losses = np.exp(-state.period / _MEMORY_S) * self._losses + misses
        self._guesses = None

    def executing(self, state: State, start: Floats, set_point: Floats) -> None:
        """Only what is released is learned from."""
        guesses = _one_step(
            np.array(state.joints), np.array(state.joint_velocities), start, set_point, _RATES, state.period
        )
        self._guesses = state.time + state.period, guesses

    def predict(self, state: State, start: Floats, set_points: Floats) -> tuple[Floats, Floats]:
        """The joints now and after each period, and where the arm would come to rest if it braked there."""
        return _roll_out(
            np.array(state.joints),
            np.array(state.joint_velocities),
            start,
            set_points,
            self.rate,
            state.period,
            self._levers,
        )


@njit(cache=True)
def _advance(
    position: float, velocity: float, start: float, goal: float, rate: float, period: float
) -> tuple[float, float]:
    """The exact solution over one period."""
    slope = (goal - start) / period
    lag = 2 * slope / rate
    a = position - (start - lag)
    b = velocity - slope + rate * a
    decay = np.exp(-rate * period)
    return goal - lag + (a + b * period) * decay, slope + (b - rate * (a + b * period)) * decay


@njit(cache=True)
def _one_step(
    joints: Floats, velocities: Floats, start: Floats, goal: Floats, rates: Floats, period: float
) -> Floats:
    guesses = np.empty((len(rates), len(joints)))
    for i in range(len(rates)):
        for j in range(len(joints)):
            guesses[i, j] = _advance(joints[j], velocities[j], start[j], goal[j], rates[i], period)[0]
    return guesses


@njit(cache=True)
def _roll_out(
    joints: Floats,
    velocities: Floats,
    start: Floats,
    set_points: Floats,
    rate: float,
    period: float,
    levers: Floats,
) -> tuple[Floats, Floats]:
    path, rests = np.empty((len(set_points) + 1, len(joints))), np.empty((len(set_points) + 1, len(joints)))
    for k in range(len(path)):
        speed = 0.0
        for j in range(len(joints)):
            if k > 0:
                previous = start[j] if k == 1 else set_points[k - 2, j]
                joints[j], velocities[j] = _advance(
                    joints[j], velocities[j], previous, set_points[k - 1, j], rate, period
                )
            speed += (velocities[j] * levers[j]) ** 2
        # It takes 1/ω to react, and then it has to brake.
        coasting = 1 / rate + np.sqrt(speed) / (2 * _DECELERATION)
        for j in range(len(joints)):
            path[k, j], rests[k, j] = joints[j], joints[j] + velocities[j] * coasting
    return path, rests
