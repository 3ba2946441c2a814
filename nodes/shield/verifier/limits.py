"""Tool targets to joint set points, within the workspace and the joint and speed limits."""

import numpy as np
from numba import njit

from carryon.conventions import PERIOD_S, Floats
from carryon.robot.kinematics import Chain, link_poses, solve_joints

MAX_STEPS = 16
"""Of a longer chunk, only so many steps are looked at."""

REACH = 0.85
"""The tool stays within this distance of the base's axis, and outside `_CORE`."""
_CORE = 0.2
_REARMOST = -0.55
CEILING = 0.8
LOWEST = -0.15
_JOINT_SHARE = 0.8
"""Of each joint's top speed."""
_FULL_PACE = 0.25
"""Below this limit on the tool's speed, those of the joints fall with it."""


@njit(cache=True)
def confine(pose: Floats, floor: float) -> Floats:
    """The nearest pose in the workspace, with the tool no lower than `floor`."""
    inside = pose.copy()
    radius = max(np.sqrt(pose[0, 3] ** 2 + pose[1, 3] ** 2), 1e-9)
    for axis in range(2):
        inside[axis, 3] *= min(max(radius, _CORE), REACH) / radius
    inside[0, 3] = max(inside[0, 3], _REARMOST)
    inside[2, 3] = min(max(pose[2, 3], floor), CEILING)
    return inside


@njit(cache=True)
def step_toward(chain: Chain, start: Floats, goal: Floats, speed: float) -> Floats:
    """The joints one period along the line to `goal`, no faster than the joints or the tool may go."""
    share, pace = 1.0, min(1.0, speed / _FULL_PACE)
    for j in range(7):
        longest = _JOINT_SHARE * chain.speeds[j] * PERIOD_S
        share = min(share, pace * longest / max(abs(goal[j] - start[j]), 1e-12))
    origin, joints = link_poses(chain, start)[8], np.empty(7)
    for _ in range(6):
        for j in range(7):
            joints[j] = start[j] + share * (goal[j] - start[j])
        travel = separation(origin, link_poses(chain, joints)[8])
        if travel <= speed * PERIOD_S + 1e-9:
            break
        share *= 0.995 * speed * PERIOD_S / travel
    return joints


@njit(cache=True)
def follow_poses(chain: Chain, start: Floats, poses: Floats, speed: float, floor: float) -> Floats:
    """(N, 7) set points that chase the poses, one a period."""
    path, joints = np.empty((len(poses), 7)), start
    for k in range(len(poses)):
        joints = step_toward(chain, joints, solve_joints(chain, joints, confine(poses[k], floor)), speed)
        for j in range(7):
            path[k, j] = joints[j]
    return path


@njit(cache=True)
def follow_joints(chain: Chain, start: Floats, targets: Floats, speed: float, floor: float) -> Floats:
    """(N, 7) set points that chase joint targets. Only those outside the workspace are changed."""
    path, joints = np.empty((len(targets), 7)), start
    for k in range(len(targets)):
        goal = np.minimum(np.maximum(targets[k], chain.limits[:, 0] + 0.02), chain.limits[:, 1] - 0.02)
        pose = link_poses(chain, goal)[8]
        if separation(confine(pose, floor), pose) > 1e-9:
            goal = solve_joints(chain, goal, confine(pose, floor))
        joints = step_toward(chain, joints, goal, speed)
        for j in range(7):
            path[k, j] = joints[j]
    return path


@njit(cache=True)
def separation(a: Floats, b: Floats) -> float:
    """The distance between the origins of two poses."""
    return float(np.sqrt((a[0, 3] - b[0, 3]) ** 2 + (a[1, 3] - b[1, 3]) ** 2 + (a[2, 3] - b[2, 3]) ** 2))
