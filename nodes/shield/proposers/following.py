"""A policy's targets to joint set points, within the workspace and the speed limits."""

from typing import NamedTuple, Self

import numpy as np
from numba import njit

from carryon.conventions import Floats
from carryon.messages.control import Proposal
from carryon.robot.kinematics import Chain, link_poses, solve_joints

from ..map.depth import LOW_Z
from ..verifier.limits import allowed_share, tool_travel

LOOK_AHEAD_S = 0.8
"""Of a longer chunk, only so much is looked at, as its tail is a rough guess."""
LOWEST = LOW_Z + 0.05
"""Metres. With the tool above this, the hand stays inside the map."""
_END_ROOM = 0.02
"""Radians that a joint keeps from its ends, as in `solve_joints`."""


class Chunk(NamedTuple):
    poses: Floats
    gripper: Floats
    joints: Floats
    """Of a policy that acts in joint space, whose elbow is its own choice. Else empty."""

    @classmethod
    def of(cls, proposal: Proposal, period: float) -> Self:
        arrays, steps = (proposal.poses, proposal.gripper, proposal.joints), round(LOOK_AHEAD_S / period)
        return cls(*(np.array(array[:steps], np.float64, order="C") for array in arrays))

    def set_points(
        self, chain: Chain, start: Floats, speed: float, floor: float, steps: int | None = None
    ) -> Floats:
        follow, targets = (follow_joints, self.joints) if len(self.joints) else (follow_poses, self.poses)
        path: Floats = follow(chain, start, targets[:steps], speed, floor)
        return path


def left_to_controller(chain: Chain, joints: Floats) -> Chain:
    """For an arm whose own controller chooses the elbow, and takes the joints to their very ends."""
    limits = np.column_stack([np.minimum(chain.limits[:, 0], joints), np.maximum(chain.limits[:, 1], joints)])
    braking = np.column_stack([chain.speeds**2 / _END_ROOM, 0 * chain.speeds])
    return chain._replace(posture=joints, limits=limits + np.array([-_END_ROOM, _END_ROOM]), braking=braking)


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
    way = goal - start
    share = allowed_share(chain, start, goal, way, speed)
    while True:
        joints: Floats = start + share * way
        travel = tool_travel(chain, start, joints)
        if not travel > speed * chain.period + 1e-9:
            return joints
        share *= 0.995 * speed * chain.period / travel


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
        goal = np.minimum(
            np.maximum(targets[k], chain.limits[:, 0] + _END_ROOM), chain.limits[:, 1] - _END_ROOM
        )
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
