"""LIBERO's Panda, which has the FR3's kinematics, behind the interface of an arm's driver."""

import numpy as np
from scipy.optimize import lsq_linear
from scipy.spatial.transform import Rotation

from carryon.bench.libero.link import LiberoLink
from carryon.conventions import PERIOD_S, Floats
from carryon.messages.rig import State
from carryon.messages.simulation import Truth
from carryon.robot.kinematics import fr3_chain, link_poses
from carryon.robot.model import EMPTY_WIDTH, MAX_WIDTH, SERVO_LAG_S

_FULL_ACTION = np.repeat([0.05, 0.5], 3)
"""How far an action of 1 puts the operational-space controller's goal from the hand."""
_GAIN = 150.0
_LAG_S = 2 / np.sqrt(_GAIN) + PERIOD_S / 2
"""By which the hand trails a goal that moves steadily: critical damping at that gain, and a held goal."""
_STIFFNESS, _KP, _KD = 2.0, 50.0, 10.0
"""How often an error counts in the goal, and the gains of the acceleration that goes through the coupling."""
_POSTURE_LAG_S = 2 / np.sqrt(10)
"""By which the elbow trails the resting posture that the controller draws it toward."""
_LEVERS = np.repeat([1.0, 0.3], 3)
"""Metres that an error of one metre, or one radian, counts as."""
_STILL = 0.03
_FOLLOWING = 1 - np.exp(-PERIOD_S / SERVO_LAG_S)
"""It trails the set points as the other arms do. To keep up with an abrupt stop, it would overshoot."""


class LiberoArm:
    """Turns joint set points into LIBERO's own actions, which lead the hand by its lag."""

    def __init__(self, link: LiberoLink, trial: int) -> None:
        self._link, self._trial, self._steps = link, trial, 0
        self._qpos, self._qvel, self._coupling = link.call("attach", trial)
        self._aim = self._set_point = self._qpos[:7]
        self._aim_velocity, self._closed, self._closed_steps = np.zeros(6), False, 0

    @property
    def time(self) -> float:
        return round(self._steps * PERIOD_S, 6)

    def command(self, joints: Floats, gripper: float) -> None:
        self._set_point, self._closed = joints, gripper > 0.5

    def hold(self) -> None:
        """The last set point stands."""

    def set_grip_force(self, newtons: float) -> None:
        """LIBERO's gripper has one force."""

    def advance(self) -> None:
        aim = self._aim + _FOLLOWING * (self._set_point - self._aim)
        velocity = _motion(self._aim, aim) / PERIOD_S
        error, slip = _motion(self._qpos[:7], self._aim), velocity - self._velocity()
        correction = _KP * error + _KD * slip + (velocity - self._aim_velocity) / PERIOD_S
        offset = _LAG_S * velocity + _STIFFNESS * error + self._coupling @ correction / _GAIN
        # Of the actions that LIBERO takes, the one whose effect comes nearest.
        effect = _LEVERS[:, None] * np.linalg.pinv(self._coupling)
        action = lsq_linear(effect * _FULL_ACTION, effect @ offset, (-1, 1), "bvls", max_iter=50).x
        posture = aim + _POSTURE_LAG_S * (aim - self._aim) / PERIOD_S + 4 * (self._aim - self._qpos[:7])
        actions = [*action.tolist(), 1.0 if self._closed else -1.0]
        self._qpos, self._qvel, self._coupling = self._link.call(
            "step", self._trial, actions, [*map(float, posture)]
        )
        self._aim, self._aim_velocity, self._steps = aim, velocity, self._steps + 1
        self._closed_steps = (self._closed_steps + 1) * self._closed

    def state(self, step: int) -> State:
        width, closing = self._qpos[7] - self._qpos[8], self._qvel[7] - self._qvel[8]
        return State(
            trial=self._trial,
            step=step,
            time=self.time,
            joints=self._qpos[:7],
            joint_velocities=self._qvel[:7],
            T_base_tool=_tool(self._qpos[:7]),
            tool_velocity=self._velocity(),
            gripper_width=float(np.clip(width, 0, MAX_WIDTH)),
            gripper_closed=self._closed,
            grasping=bool(self._closed_steps > 1 and width > EMPTY_WIDTH and abs(closing) < _STILL),
        )

    def truth(self, step: int) -> Truth:
        """The camera's cue. It has no world, which the built-in simulator could neither draw nor score."""
        return Truth(
            **self.state(step).stamp,
            world="",
            seed=0,
            qpos=self._qpos,
            obstacle_poses=np.empty((0, 7)),
            collisions=(),
        )

    def _velocity(self) -> Floats:
        return _motion(self._qpos[:7], self._qpos[:7] + 1e-4 * self._qvel[:7]) / 1e-4


def _tool(joints: Floats) -> Floats:
    return np.asarray(link_poses(fr3_chain(), np.array(joints))[-1])


def _motion(start: Floats, end: Floats) -> Floats:
    """The tool's shift and turn, in the base frame, between two sets of joint angles."""
    a, b = _tool(start), _tool(end)
    return np.hstack([b[:3, 3] - a[:3, 3], Rotation.from_matrix(b[:3, :3] @ a[:3, :3].T).as_rotvec()])
