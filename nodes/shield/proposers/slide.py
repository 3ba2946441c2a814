"""Bends a step so that it slides along what is in its way: the least change that a quadratic programme finds.

As with a control barrier function, no slack of any part to any obstacle shrinks faster than exponentially.
"""

import numpy as np
from numba import njit
from scipy.optimize import nnls

from carryon.conventions import Floats, Floats32
from carryon.robot.body import place_parts
from carryon.robot.kinematics import link_poses
from carryon.world.margins import DEPTH

from ..verifier.clearance import SIGHT, Scene, part_slack
from ..verifier.margins import FREE
from ..verifier.verifier import Breach
from .following import step_toward
from .outlook import Outlook, nearest

_CLOSING_S = 0.2
"""The time constant with which a slack may shrink: longer than a step and a stop."""
_TURN = 5.0
"""Radians of the hand, or of the elbow, that weigh as much as a metre of the tool."""
_PROBE = 0.001
"""Metres by which the arm is shifted to find a slack's gradient."""


def closing_in(outlook: Outlook, joints: Floats) -> Breach | None:
    """A fixed hazard whose margin these set points will cut, or don't leave. Bending beats braking later."""
    slack, part, obstacle = nearest(outlook.scene, joints[-1], outlook.wary, 0.0)
    if part < 0 or slack > nearest(outlook.scene, outlook.start, outlook.wary, 0.0)[0] + DEPTH:
        return None
    return Breach(int(outlook.scene.obstacles.kinds[obstacle]), part, obstacle)


def slide(outlook: Outlook, goal: Floats) -> Floats:
    """Two set points in place of a step to these joints."""
    chain, start, freedoms = outlook.chain, outlook.start, _freedoms(outlook)
    directions = np.vstack([freedoms, (goal - start) / max(np.abs(goal - start).max(), 1e-9)])
    slacks, gradients = _gradients(
        outlook.scene, np.maximum(outlook.firm[0], outlook.wary), start, directions
    )
    asked = gradients[:, -1] * np.abs(goal - start).max()
    # It keeps a little more than the margin, or noise would put it inside.
    shortfalls = (DEPTH - slacks) * chain.period / _CLOSING_S - asked
    change = least_change(gradients[:, :-1], shortfalls)
    if not change.any():  # it is hemmed in, and can only come no closer
        change = least_change(gradients[:, :-1], -slacks.clip(0) * chain.period / _CLOSING_S - asked)
    way = goal - start + change @ freedoms
    first = step_toward(chain, start, start + way, outlook.speed)
    return np.array([first, 2 * first - start])


def least_change(normals: Floats, shortfalls: Floats) -> Floats:
    """The shortest x with normals @ x >= shortfalls, or zero if there is none (Lawson and Hanson)."""
    system, last = np.vstack([normals.T, shortfalls]), np.eye(normals.shape[1] + 1)[-1]
    residual: Floats = (
        system @ nnls(system, last, maxiter=100 * len(last))[0] - last if len(normals) else -last
    )
    return -residual[:-1] / residual[-1] if residual[-1] < -1e-9 else 0 * residual[:-1]


def _freedoms(outlook: Outlook) -> Floats:
    """The joints' motions that the arm's controller can follow: the tool's shifts, its turns, the elbow."""
    poses = link_poses(outlook.chain, outlook.start)
    axes = poses[1:-1, :3, 2]
    jacobian = np.hstack([np.cross(axes, poses[-1, :3, 3] - poses[1:-1, :3, 3]), axes / _TURN])
    left, values, right = np.linalg.svd(jacobian)
    inverse = right[: len(values)].T * values / (values**2 + _PROBE / 10) @ left[:, : len(values)].T
    count = {"position": 3, "pose": 6, "either": 6, "joints": None}[outlook.control]
    return np.vstack([inverse, _TURN * left[:, len(values) :].T])[:count]


@njit(cache=True)
def _gradients(scene: Scene, margins: Floats32, joints: Floats, directions: Floats) -> tuple[Floats, Floats]:
    """The slack of each near pair of a part and an obstacle, and how it grows along each direction."""
    poses = place_parts(scene.chain, scene.body, joints, scene.width)
    here, there, near = np.empty_like(margins), np.empty(margins.shape[1], np.float32), margins.copy()
    for part in range(len(poses)):
        part_slack(scene, poses, part, margins[part], 2 * SIGHT, True, here[part])
    parts, obstacles = np.nonzero(here < 1.9 * SIGHT)
    near[:] = FREE
    slacks, gradients = np.empty(len(parts)), np.empty((len(parts), len(directions)))
    for n in range(len(parts)):
        slacks[n] = here[parts[n], obstacles[n]]
        near[parts[n], obstacles[n]] = margins[parts[n], obstacles[n]] + slacks[n]
    for d in range(len(directions)):
        poses = place_parts(scene.chain, scene.body, joints + _PROBE * directions[d], scene.width)
        for n in range(len(parts)):
            if n == 0 or parts[n] != parts[n - 1]:
                part_slack(scene, poses, parts[n], near[parts[n]], 3 * _PROBE, True, there)
            gradients[n, d] = there[obstacles[n]] / _PROBE
    return slacks, gradients
