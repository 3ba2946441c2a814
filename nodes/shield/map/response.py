"""How the arm follows its set points: p̈ = ω²(goal - p) - 2ωṗ, with ω fitted from executed motion.

The goal ramps from one set point to the next. A controller with velocity feed-forward shows as a large ω.
"""

import numpy as np
from numba import njit

from carryon.conventions import Floats
from carryon.messages.rig import State
from carryon.robot.body import Body, place_parts
from carryon.robot.kinematics import Chain, link_poses

_RATES = np.geomspace(4.0, 600.0, 40)
"""The candidates for ω, in 1/s: from a soft impedance controller to a stiff position servo."""
_FIRST_GUESS = int(np.abs(_RATES - 40).argmin())
_DOUBT = 1 + (10 / _RATES) ** 2
"""Smooth motion fits a spring that is hardly there, so a slow one must fit that much better."""
_MEMORY_S = 0.5
"""The time constant with which errors are forgotten. The fit of ω takes four times as long."""
_LARGEST_ERROR = 0.05
"""Metres. More is a jolt, and no error of the model."""
_DECELERATION = 6.0
"""Of the hand when it brakes, in m/s²: about half of what a research arm allows."""


class Response:
    def __init__(self, chain: Chain, body: Body) -> None:
        self._chain, self._body = chain, body
        self.errors = np.zeros(len(body.roles))
        """For each part, the metres by which recent one-step predictions missed: they jump up and decay."""
        self._losses = 1e-9 * np.abs(np.arange(len(_RATES)) - _FIRST_GUESS)
        self._guesses: tuple[State, Floats] | None = None

    @property
    def rate(self) -> float:
        """ω, in 1/s."""
        return float(_RATES[self._losses.argmin()])

    def observe(self, state: State) -> Floats | None:
        """Scores every rate on the step that was just executed.

        Returns (4, parts, 3): where each part was, would have coasted to, was expected, and is.
        """
        self.errors *= np.exp(-state.period / _MEMORY_S)
        guessed, self._guesses = self._guesses, None
        if guessed is None or round((state.time - guessed[0].time) / state.period) != 1:
            return None
        before, guesses = guessed
        coasted = before.joints + before.joint_velocities * state.period
        postures = np.array([before.joints, coasted, guesses[self._losses.argmin()], state.joints])
        places = np.array([place_parts(self._chain, self._body, q, 0.0)[:, :, 3] for q in postures], float)
        self.errors = np.linalg.norm(places[3] - places[2], axis=1).clip(self.errors, _LARGEST_ERROR)
        misses = (((guesses - state.joints) * self._chain.levers) ** 2).sum(1)
        self._losses = np.exp(-state.period / (4 * _MEMORY_S)) * self._losses + misses * _DOUBT
        return places

    def forget_step(self) -> None:
        self._guesses = None

    def executing(self, state: State, start: Floats, set_point: Floats) -> None:
        """Only what is released is learned from."""
        joints, velocities = np.array(state.joints), np.array(state.joint_velocities)
        self._guesses = (
            state,
            _advance(joints, velocities, start, set_point, _RATES[:, None], state.period)[0],
        )


@njit(cache=True)
def _advance(
    position: Floats, velocity: Floats, start: Floats, goal: Floats, rate: Floats | float, period: float
) -> tuple[Floats, Floats]:
    """The exact solution over one period."""
    slope = (goal - start) / period
    lag = 2 * slope / rate
    a = position - (start - lag)
    b = velocity - slope + rate * a
    decay = np.exp(-rate * period)
    return goal - lag + (a + b * period) * decay, slope + (b - rate * (a + b * period)) * decay


@njit(cache=True)
def roll_out(
    chain: Chain, joints: Floats, velocities: Floats, path: Floats, rate: float
) -> tuple[Floats, Floats, Floats]:
    """At each set point of a path: the joints, where they would rest if the arm braked there, and the
    seconds that this way takes at the speed that it begins with."""
    followed, rests, seconds = np.empty_like(path), np.empty_like(path), np.empty(len(path))
    for k in range(len(path)):
        if k:
            joints, velocities = _advance(joints, velocities, path[k - 1], path[k], rate, chain.period)
        way = (
            link_poses(chain, joints + velocities * chain.period)[-1, :3, 3]
            - link_poses(chain, joints)[-1, :3, 3]
        )
        # The spring overshoots by v/(eω), and the motors have to brake.
        seconds[k] = 1 / (np.e * rate) + np.sqrt((way**2).sum()) / chain.period / (2 * _DECELERATION)
        followed[k], rests[k] = joints, joints + velocities * seconds[k]
    return followed, rests, seconds
