"""Forward and inverse kinematics, compiled, because the shield solves whole chunks every step."""

from typing import NamedTuple

import numpy as np
from numba import njit

from carryon.conventions import Floats

_DAMPING = 1e-4
_POSTURE_GAIN = 0.02
_MAX_ITERATIONS = 30


class Workspace(NamedTuple):
    """The tool stays between two distances from the base's axis, and between two heights."""

    core: float
    reach: float
    rear: float
    """It also goes no farther than this behind that axis."""
    floor: float
    ceiling: float
    length: float
    """Of all links from the first joint to the tool."""


class Chain(NamedTuple):
    """N joints, each about its frame's z axis, and then the tool."""

    offsets: Floats
    """(N + 1, 4, 4): each frame in the one before, at joint angle zero."""
    limits: Floats
    """(N, 2)"""
    posture: Floats
    """The angles toward which a spare degree of freedom drifts."""
    speeds: Floats
    """The fastest that each joint turns."""
    braking: Floats
    """(N, 2): see `RobotFile.braking`."""
    levers: Floats
    """Roughly how far the hand moves for a radian of each joint."""
    workspace: Workspace
    period: float
    """Seconds between the set points of a path."""


def fr3_chain() -> Chain:
    from carryon.robot.description import load_robot

    return load_robot().chain


@njit(cache=True)
def link_poses(chain: Chain, joints: Floats) -> Floats:
    """(N + 2, 4, 4) base-frame poses: the base, the frame of each joint, then the tool."""
    count = len(chain.limits)
    poses = np.zeros((count + 2, 4, 4))
    for i in range(4):
        poses[0, i, i] = 1.0
    for link in range(count + 1):
        angle = joints[link] if link < count else 0.0
        cos, sin = np.cos(angle), np.sin(angle)
        for row in range(4):
            for column in range(4):
                for k in range(4):
                    poses[link + 1, row, column] += poses[link, row, k] * chain.offsets[link, k, column]
            x, y = poses[link + 1, row, 0], poses[link + 1, row, 1]
            poses[link + 1, row, 0], poses[link + 1, row, 1] = cos * x + sin * y, cos * y - sin * x
    return poses


def tool_velocity(chain: Chain, joints: Floats, velocities: Floats) -> Floats:
    """Linear, then angular."""
    poses = link_poses(chain, joints)
    axes, levers = poses[1:-1, :3, 2], poses[-1, :3, 3] - poses[1:-1, :3, 3]
    return np.asarray(velocities @ np.hstack([np.cross(axes, levers), axes]))


def reaches(chain: Chain, joints: Floats, T_base_tool: Floats) -> bool:
    """Whether the joints put the tool at a pose, within 2 mm and about a degree."""
    miss = np.abs(link_poses(chain, joints)[-1] - T_base_tool)
    return bool(miss[:3, 3].max() < 0.002 and miss[:3, :3].max() < 0.02)


@njit(cache=True)
def solve_joints(chain: Chain, start: Floats, T_base_tool: Floats) -> Floats:
    """The joints near `start`, within limits, that bring the tool nearest a pose: damped least squares."""
    count = len(chain.limits)
    joints = start.copy()
    if count > 6:  # the third joint swings the elbow
        joints[2] += _POSTURE_GAIN * (chain.posture[2] - start[2])
    # An arm that cannot take every orientation keeps the position.
    weight = 1.0 if count >= 6 else 0.05
    jacobian, system = np.empty((6, count)), np.empty((6, 7))
    for _ in range(_MAX_ITERATIONS):
        poses = link_poses(chain, joints)
        tool, squared_error = poses[-1], 0.0
        for a in range(3):
            b, c = (a + 1) % 3, (a + 2) % 3
            system[a, 6], system[a + 3, 6] = T_base_tool[a, 3] - tool[a, 3], 0.0
            for k in range(3):
                turn = tool[b, k] * T_base_tool[c, k] - tool[c, k] * T_base_tool[b, k]
                system[a + 3, 6] += 0.5 * weight * turn
            squared_error += system[a, 6] ** 2 + system[a + 3, 6] ** 2
            for j in range(count):
                link = poses[j + 1]
                jacobian[a, j] = link[b, 2] * (tool[c, 3] - link[c, 3]) - link[c, 2] * (
                    tool[b, 3] - link[b, 3]
                )
                jacobian[a + 3, j] = weight * link[a, 2]
        if squared_error < 1e-9:
            break
        _solve_damped(jacobian, system, _DAMPING + 0.1 * squared_error)
        for j in range(count):
            change = 0.0
            for a in range(6):
                change += jacobian[a, j] * system[a, 6]
            joints[j] = min(max(joints[j] + change, chain.limits[j, 0] + 0.02), chain.limits[j, 1] - 0.02)
    return joints


@njit(cache=True)
def _solve_damped(jacobian: Floats, system: Floats, damping: float) -> None:
    """Replaces the last column e of `system` by (J Jᵀ + damping)⁻¹ e. LAPACK's call costs more than this."""
    for a in range(6):
        for b in range(6):
            system[a, b] = damping if a == b else 0.0
            for j in range(jacobian.shape[1]):
                system[a, b] += jacobian[a, j] * jacobian[b, j]
    for pivot in range(6):
        for a in range(6):
            if a != pivot:
                ratio = system[a, pivot] / system[pivot, pivot]
                for b in range(pivot, 7):
                    system[a, b] -= ratio * system[pivot, b]
    for a in range(6):
        system[a, 6] /= system[a, a]
