"""Plays chunks out step by step, while the next one is being inferred."""

from typing import NamedTuple

import numpy as np

from carryon.conventions import Floats
from carryon.messages.rig import State
from carryon.robot.description import Robot

from .chunks import Chunk, joined, nearest_phase, resampled

_FOLLOWING = 0.06
"""Metres from its last target within which the arm counts as following, and not as held or steered away."""
_OVERTAKING = 1
"""By how many actions the arm may have got further along a new chunk than the time alone explains."""


class Setpoints(NamedTuple):
    """The fields of a proposal."""

    poses: Floats
    joints: Floats
    gripper: Floats


NO_STEPS = Setpoints(np.empty((0, 4, 4)), np.empty((0, 0)), np.empty(0))


def tool_poses(robot: Robot, targets: Floats) -> Floats:
    return targets if targets.ndim == 3 else np.array([robot.tool_pose(joints) for joints in targets])


class Playback:
    def __init__(self, robot: Robot) -> None:
        self._robot = robot
        self._steps, self._first_step, self._pace = NO_STEPS, 0, 1.0

    def rest(self, step: int) -> Setpoints:
        return Setpoints(*(field[step - self._first_step :] for field in self._steps))

    def replace(self, chunk: Chunk, seen: State, now: State) -> None:
        """Goes on with a chunk that was inferred from `seen`, less the part that has been done since."""
        latency = now.step - seen.step
        # A chunk has to cover its own wait and the next one's. A short one is slowed, rather than run out.
        pace = min(len(chunk.targets) / (2 * latency + 1), 1.0)
        if played := self._played(now.step) - self._played(seen.step):
            chunk = self._continued(chunk, seen, now, played, pace)
        else:
            chunk = resampled(chunk, _place(seen, chunk), 0, pace)
        joints = chunk.targets if chunk.targets.ndim == 2 else NO_STEPS.joints
        self._steps = Setpoints(tool_poses(self._robot, chunk.targets), joints, chunk.gripper)
        self._first_step, self._pace = now.step, pace

    def _played(self, step: int) -> int:
        return min(step - self._first_step, len(self._steps.poses))

    def _continued(self, chunk: Chunk, seen: State, now: State, played: int, pace: float) -> Chunk:
        start, last = _place(seen, chunk), self._played(now.step) - 1
        old_targets = self._steps.joints if len(self._steps.joints) else self._steps.poses
        following = np.linalg.norm((self._steps.poses[last] - now.T_base_tool)[:3, 3]) < _FOLLOWING
        latest = min(played + _OVERTAKING, len(chunk.targets) / 2)
        closes = chunk.gripper > 0.5
        if now.gripper_closed == seen.gripper_closed and (changes := closes != now.gripper_closed).any():
            latest = min(latest, int(changes.argmax()))  # the fingers need all the time that it gives them
        phase = nearest_phase(
            chunk._replace(targets=tool_poses(self._robot, chunk.targets)),
            seen.T_base_tool,
            self._steps.poses[last] if following else now.T_base_tool,
            played * self._pace,
            latest,
        )
        if following and old_targets.ndim == chunk.targets.ndim:
            chunk = joined(chunk, start, phase, pace, old_targets[last])
        else:
            chunk = resampled(chunk, start, phase, pace)
        if now.gripper_closed != seen.gripper_closed:
            # The chunk doesn't know that the fingers have moved. Undoing that would make them flutter.
            agreed = np.logical_or.accumulate((chunk.gripper > 0.5) == now.gripper_closed)
            chunk = chunk._replace(gripper=np.where(agreed, chunk.gripper, float(now.gripper_closed)))
        return chunk


def _place(state: State, chunk: Chunk) -> Floats:
    """Where the arm is, in the chunk's terms."""
    return state.joints if chunk.targets.ndim == 2 else state.T_base_tool
