"""How far the joints and the tool may go in one period."""

import numpy as np
from numba import njit

from carryon.conventions import Floats
from carryon.robot.kinematics import Chain, link_poses

_JOINT_SHARE = 0.8
"""Of each joint's top speed. The rest is left to the arm's own controller."""
_FULL_PACE = 0.25
"""Metres a second. Below this limit on the tool's speed, those of the joints fall with it."""
_RAMP_S = 0.25
"""A joint takes this long to gain its top speed, unless it brakes harder: 10 rad/s², as in libfranka."""


@njit(cache=True)
def allowed_share(chain: Chain, start: Floats, goal: Floats, stride: Floats, speed: float) -> float:
    """How much of a step keeps to the joints' ranges, speeds and accelerations. `stride` was the last."""
    share, pace = 1.0, min(1.0, speed / _FULL_PACE)
    for j in range(len(start)):
        way = goal[j] - start[j]
        room = max(chain.limits[j, 1] - start[j] if way > 0 else start[j] - chain.limits[j, 0], 0.0)
        a, b = chain.braking[j, 0], chain.braking[j, 1]
        # The speed v that is still allowed at the period's end: (v + b)² = 2 a (room - v period).
        lead = b + a * chain.period
        braked = max(np.sqrt(max(lead * lead - b * b + 2 * a * room, 0.0)) - lead, 0.0)
        longest = min(
            pace * _JOINT_SHARE * min(chain.speeds[j], braked) * chain.period,
            max(stride[j] * np.sign(way), 0.0) + max(chain.speeds[j] / _RAMP_S, a) * chain.period**2,
            room,
        )
        if abs(way) > longest:
            share = min(share, longest / abs(way))
    return share


@njit(cache=True)
def tool_travel(chain: Chain, start: Floats, end: Floats) -> float:
    return float(
        np.sqrt(((link_poses(chain, end)[-1, :3, 3] - link_poses(chain, start)[-1, :3, 3]) ** 2).sum())
    )
