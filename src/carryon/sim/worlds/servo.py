"""Actions that shift the goal of a Cartesian controller, as in robosuite and Meta-World."""

from collections.abc import Callable
from math import exp

import mujoco
import numpy as np

from .interface import Floats


class DeltaServo:
    """An action is a shift, a rotation vector if `turn` is given, and a grip: each from -1 to 1, 1 to close.

    The tool is modelled as a critically damped spring of `rate` rad/s toward the goal. An action of 1 puts
    the goal `shift` metres and `turn` radians from the tool or, if `goal` gives it, from the last goal.
    """

    def __init__(
        self,
        period: float,
        rate: float,
        shift: float,
        turn: float = 0,
        goal: Callable[[], Floats] | None = None,
    ) -> None:
        self._goal, self._axes, self._period = goal, 6 if turn else 3, period
        self._scale = np.repeat([shift, turn], 3)[: self._axes]
        angle = rate * period
        self._response = np.array([[-1 - angle, period], [rate * angle, 1 - angle]]) * exp(-angle)
        self._response[0, 0] += 1
        (a, b), (c, d) = self._response
        self._share = a + b * c / (1 - d)
        """Of the goal's lead, what the tool covers in each step of a steady motion."""
        self.size, self.stride = self._axes + 1, shift * (1 if goal else self._share)

    def predict(self, pose: Floats, twist: Floats, actions: Floats) -> tuple[Floats, Floats]:
        poses, velocity = np.empty((len(actions), 4, 4)), twist[: self._axes]
        lead = self._lead(pose)
        for step, action in enumerate(actions):
            lead = lead + self._scale * action[:-1].clip(-1, 1)
            moved, velocity = self._response @ [lead, velocity]
            poses[step] = pose = displaced(pose, np.pad(moved, (0, 6 - self._axes)))
            lead = (lead - moved) * bool(self._goal)
        return poses, (actions[:, -1] > 0).astype(np.float64)

    def along(self, pose: Floats, poses: Floats, grips: Floats) -> Floats:
        before = np.concatenate([pose[None], poses[:-1]])
        moves = np.array([*map(difference, before, poses)])[:, : self._axes]
        shifts = moves if self._goal else moves / self._share
        shifts[0] = moves[0] / self._share - self._lead(pose)
        return self._actions(shifts, grips)

    def toward(self, pose: Floats, twist: Floats, goal: Floats, grip: float) -> Floats:
        """It aims a step farther along the line. Arriving exactly would make the tool's speed ring."""
        (a, b), (c, d) = self._response * [[1], [self._period]]
        lead = (2 * difference(pose, goal) - (b + d) * twist)[: self._axes] / (a + c)
        action: Floats = self._actions((lead - self._lead(pose))[None], np.array([grip]))[0]
        return action

    def _actions(self, shifts: Floats, grips: Floats) -> Floats:
        motion = shifts / self._scale
        for part in (motion[:, :3], motion[:, 3:]):  # clipping each axis would change the direction
            part /= np.abs(part).max(1, initial=1.0, keepdims=True)
        return np.column_stack([motion, np.where(grips > 0.5, 1.0, -1.0)])

    def _lead(self, pose: Floats) -> Floats:
        lead = np.zeros(self._axes)
        if self._goal:
            lead[:3] = self._goal() - pose[:3, 3]
        return lead


def difference(start: Floats, end: Floats) -> Floats:
    """The shift and the rotation vector from one pose to another. scipy would take a third of an episode."""
    quaternion, turn = np.empty(4), np.empty(3)
    mujoco.mju_mat2Quat(quaternion, (end[:3, :3] @ start[:3, :3].T).ravel())
    mujoco.mju_quat2Vel(turn, quaternion, 1)
    return np.concatenate([end[:3, 3] - start[:3, 3], turn])


def displaced(pose: Floats, motion: Floats) -> Floats:
    """Shifted, and turned about itself."""
    moved, quaternion, turn = pose.copy(), np.array([1.0, 0, 0, 0]), np.empty(9)
    mujoco.mju_quatIntegrate(quaternion, np.array(motion[3:], np.float64), 1)
    mujoco.mju_quat2Mat(turn, quaternion)
    moved[:3, 3] += motion[:3]
    moved[:3, :3] = turn.reshape(3, 3) @ pose[:3, :3]
    return moved
