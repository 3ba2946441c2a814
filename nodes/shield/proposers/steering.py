"""The shield's own motion round or over an obstacle, to where the policy is going."""

import numpy as np
from scipy.spatial.transform import Rotation

from carryon.conventions import Floats
from carryon.robot.kinematics import link_poses

from ..verifier.check import Check
from ..verifier.limits import separation, step_toward
from .route import COMFORT, find_route

_CRUISE = 0.35
_ACCELERATION = 4.0
_SPACINGS = (0.045, 0.08, 0.025)
"""A search that fails tries the next lattice at the next step: coarse for dead ends, fine for gaps."""
_BUDGET = 220
_SHORTCUT = 4


class Detour:
    """A route that is kept until it is done, cut or needless, so that the arm does not dither."""

    def __init__(self) -> None:
        self._route = np.empty((0, 0))
        self._failures, self._grasping = 0, False

    def __bool__(self) -> bool:
        return len(self._route) > 0

    def drop(self) -> None:
        self._route = self._route[:0]

    def plan(self, check: Check, goal: Floats) -> None:
        shares = np.linspace(0, 1, 17)[:, None]
        turn = Rotation.from_matrix(goal[:3, :3] @ check.tool[:3, :3].T).as_rotvec()
        poses = np.repeat(check.tool[None], len(shares), axis=0)
        poses[:, :3, :3] = Rotation.from_rotvec(shares * turn).as_matrix() @ check.tool[:3, :3]
        poses[-1] = goal
        spacing = _SPACINGS[self._failures % len(_SPACINGS)]
        self._route = find_route(check.scene, check.start, poses, spacing, _BUDGET, check.horizon)
        self._failures, self._grasping = 0 if self else self._failures + 1, check.state.grasping

    def is_needless(self, check: Check, end: Floats, clear: bool) -> bool:
        """Whether a chunk that ends at these joints is going elsewhere, or is clear and past the obstacle."""
        there, goal = (link_poses(check.scene.chain, joints)[-1] for joints in (end, self._route[-1]))
        if (
            check.state.grasping != self._grasping
            or separation(there, goal) > separation(check.tool, goal) + 0.05
        ):
            return True
        return clear and check.is_clear(end, self._route[-1])

    def advance(self, check: Check) -> Floats | None:
        """The next set points. None drops the route, which is finished or no longer clear."""
        while self and np.abs(self._route[0] - check.start).max() < 0.01:
            self._route = self._route[1:]
        if self:
            self._cut_corners(check)
            if check.is_clear(check.start, *self._route):
                joints = move_toward(check, self._route[0], _CRUISE, _ACCELERATION)
                if steps := check.verdict(joints).steps:
                    return joints[:steps]
                joints = step_toward(check.scene.chain, check.start, self._route[0], min(check.speed, 0.08))[
                    None
                ]
                if check.verdict(joints).steps:
                    return joints
        self.drop()
        return None

    def _cut_corners(self, check: Check) -> None:
        room = max(min(COMFORT, float(check.slacks.min())) - 0.006, 0.0)
        for skip in range(min(_SHORTCUT, len(self._route)) - 1, 0, -1):
            if check.is_clear(check.start, self._route[skip], room=room):
                self._route = self._route[skip:]
                return


def move_toward(check: Check, goal: Floats, speed: float, acceleration: float) -> Floats:
    """Two set points toward some joints. The tool's acceleration is bounded, so that the load stays put."""
    chain, joints, path = check.scene.chain, check.start, []
    stride = np.array(check.state.joint_velocities) * chain.period
    for _ in range(2):
        coasting, wanted = joints + stride, step_toward(chain, joints, goal, min(speed, check.speed))
        eased = step_toward(chain, coasting, wanted, acceleration * chain.period)
        path.append(step_toward(chain, joints, np.clip(eased, *chain.limits.T), check.speed))
        joints, stride = path[-1], path[-1] - joints
    return np.array(path)
