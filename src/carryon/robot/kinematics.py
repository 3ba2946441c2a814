"""Forward and inverse kinematics, compiled, because the shield solves whole chunks every step."""

from functools import cache
from typing import NamedTuple

import numpy as np
from numba import njit

from carryon.conventions import Floats
from carryon.robot.model import HOME, MAX_JOINT_SPEEDS, robot_spec

_DAMPING = 1e-4
_POSTURE_GAIN = 0.02
_MAX_ITERATIONS = 30


class Chain(NamedTuple):
    """Seven joints, each about its link's z axis, and then the tool."""

    offsets: Floats
    """(8, 4, 4): each frame in the one before, at joint angle zero."""
    limits: Floats
    """(7, 2)"""
    posture: Floats
    """(7,): the angles toward which the spare degree of freedom drifts."""
    speeds: Floats
    """(7,): the fastest that each joint turns."""


@cache
def fr3_chain() -> Chain:
    import mujoco

    model = robot_spec().compile()
    data = mujoco.MjData(model)
    mujoco.mj_kinematics(model, data)
    poses = np.tile(np.eye(4), (9, 1, 1))
    for pose, body in zip(poses[1:8], model.jnt_bodyid[:7], strict=True):
        pose[:3, :3], pose[:3, 3] = data.xmat[body].reshape(3, 3), data.xpos[body]
    poses[8, :3, :3], poses[8, :3, 3] = data.site("tool").xmat.reshape(3, 3), data.site("tool").xpos
    offsets = np.linalg.inv(poses[:-1]) @ poses[1:]
    return Chain(offsets, model.jnt_range[:7].copy(), HOME.copy(), MAX_JOINT_SPEEDS.copy())


@njit(cache=True)
def link_poses(chain: Chain, joints: Floats) -> Floats:
    """(9, 4, 4) base-frame poses: link 0 to link 7, then the tool."""
    poses = np.zeros((9, 4, 4))
    for i in range(4):
        poses[0, i, i] = 1.0
    for link in range(8):
        angle = joints[link] if link < 7 else 0.0
        cos, sin = np.cos(angle), np.sin(angle)
        for row in range(4):
            for column in range(4):
                for k in range(4):
                    poses[link + 1, row, column] += poses[link, row, k] * chain.offsets[link, k, column]
            x, y = poses[link + 1, row, 0], poses[link + 1, row, 1]
            poses[link + 1, row, 0], poses[link + 1, row, 1] = cos * x + sin * y, cos * y - sin * x
    return poses


@njit(cache=True)
def solve_joints(chain: Chain, start: Floats, T_base_tool: Floats) -> Floats:
    """The joints near `start`, within limits, that bring the tool nearest a pose: damped least squares."""
    joints = np.empty(7)
    for j in range(7):
        joints[j] = start[j] + _POSTURE_GAIN * (chain.posture[j] - start[j]) * (j == 2)
    jacobian, system = np.empty((6, 7)), np.empty((6, 7))
    for _ in range(_MAX_ITERATIONS):
        poses = link_poses(chain, joints)
        tool, squared_error = poses[8], 0.0
        for a in range(3):
            b, c = (a + 1) % 3, (a + 2) % 3
            system[a, 6], system[a + 3, 6] = T_base_tool[a, 3] - tool[a, 3], 0.0
            for k in range(3):
                system[a + 3, 6] += 0.5 * (tool[b, k] * T_base_tool[c, k] - tool[c, k] * T_base_tool[b, k])
            squared_error += system[a, 6] ** 2 + system[a + 3, 6] ** 2
            for j in range(7):
                link = poses[j + 1]
                jacobian[a, j] = link[b, 2] * (tool[c, 3] - link[c, 3]) - link[c, 2] * (
                    tool[b, 3] - link[b, 3]
                )
                jacobian[a + 3, j] = link[a, 2]
        if squared_error < 1e-9:
            break
        _solve_damped(jacobian, system, _DAMPING + 0.1 * squared_error)
        for j in range(7):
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
            for j in range(7):
                system[a, b] += jacobian[a, j] * jacobian[b, j]
    for pivot in range(6):
        for a in range(6):
            if a != pivot:
                ratio = system[a, pivot] / system[pivot, pivot]
                for b in range(pivot, 7):
                    system[a, b] -= ratio * system[pivot, b]
    for a in range(6):
        system[a, 6] /= system[a, a]
