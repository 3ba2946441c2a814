"""Tool targets to joint set points, within the workspace and the joint and speed limits."""

import numpy as np
from numba import njit

from carryon.conventions import Floats
from carryon.robot.kinematics import Chain, link_poses, solve_joints

from ..map.depth import LOW_Z

LOOK_AHEAD_S = 0.8
"""Of a longer chunk, only so much is looked at."""

LOWEST = LOW_Z + 0.05
"""With this, the hand stays inside the map."""
_JOINT_SHARE = 0.8
"""Of each joint's top speed."""
_FULL_PACE = 0.25
"""Below this limit on the tool's speed, those of the joints fall with it."""


@njit(cache=True)
def confine(chain: Chain, pose: Floats, floor: float) -> Floats:
    """The nearest pose in the workspace, with the tool no lower than `floor`."""
    inside, space = pose.copy(), chain.workspace
    radius = max(np.sqrt(pose[0, 3] ** 2 + pose[1, 3] ** 2), 1e-9)
    for axis in range(2):
        inside[axis, 3] *= min(max(radius, space.core), space.reach) / radius
    inside[0, 3] = max(inside[0, 3], -space.rear)
    inside[2, 3] = min(max(pose[2, 3], floor, space.floor), space.ceiling)
    return inside


@njit(cache=True)
def step_toward(chain: Chain, start: Floats, goal: Floats, speed: float) -> Floats:
    """The joints one period along the line to `goal`, no faster than the joints or the tool may go."""
    share, pace = 1.0, min(1.0, speed / _FULL_PACE)
    for j in range(len(start)):
        room = chain.limits[j, 1] - start[j] if goal[j] > start[j] else start[j] - chain.limits[j, 0]
        a, b = chain.braking[j, 0], chain.braking[j, 1]
        # The speed v that is still allowed at the period's end: (v + b)² = 2 a (room - v period).
        lead = b + a * chain.period
        braked = max(np.sqrt(max(lead * lead - b * b + 2 * a * room, 0.0)) - lead, 0.0)
        longest = _JOINT_SHARE * min(chain.speeds[j], braked) * chain.period
        if goal[j] != start[j]:
            share = min(share, pace * longest / abs(goal[j] - start[j]))
    origin, joints = link_poses(chain, start)[-1], np.empty(len(start))
    for _ in range(6):
        for j in range(len(start)):
            joints[j] = start[j] + share * (goal[j] - start[j])
        travel = separation(origin, link_poses(chain, joints)[-1])
        if travel <= speed * chain.period + 1e-9:
            break
        share *= 0.995 * speed * chain.period / travel
    return joints


@njit(cache=True)
def follow_poses(chain: Chain, start: Floats, poses: Floats, speed: float, floor: float) -> Floats:
    """Set points that chase the poses, one a period."""
    path, joints = np.empty((len(poses), len(start))), start
    for k in range(len(poses)):
        joints = step_toward(
            chain, joints, solve_joints(chain, joints, confine(chain, poses[k], floor)), speed
        )
        for j in range(len(start)):
            path[k, j] = joints[j]
    return path


@njit(cache=True)
def follow_joints(chain: Chain, start: Floats, targets: Floats, speed: float, floor: float) -> Floats:
    """Set points that chase joint targets. Only those outside the workspace are changed."""
    path, joints = np.empty((len(targets), len(start))), start
    for k in range(len(targets)):
        goal = np.minimum(np.maximum(targets[k], chain.limits[:, 0] + 0.02), chain.limits[:, 1] - 0.02)
        pose = link_poses(chain, goal)[-1]
        if separation(confine(chain, pose, floor), pose) > 1e-9:
            goal = solve_joints(chain, goal, confine(chain, pose, floor))
        joints = step_toward(chain, joints, goal, speed)
        for j in range(len(start)):
            path[k, j] = joints[j]
    return path


@njit(cache=True)
def separation(a: Floats, b: Floats) -> float:
    """The distance between the origins of two poses."""
    return float(np.sqrt((a[0, 3] - b[0, 3]) ** 2 + (a[1, 3] - b[1, 3]) ** 2 + (a[2, 3] - b[2, 3]) ** 2))
