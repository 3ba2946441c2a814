"""The shield round a Gymnasium environment whose actions are deltas of the tool, and then the gripper."""

from collections.abc import Callable, Sequence
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import ArrayLike

from carryon.errors import CarryOnError
from carryon.robot.deltas import delta_between, poses_from_deltas

from .standalone import Camera, Shield

_UNCHANGED = 0.001
"""In metres and radians: nearer than this, the shield's pose is the policy's but for rounding."""


class ShieldWrapper(gymnasium.Wrapper[Any, Any, Any, Any]):
    """`info["shield"]` is each step's `ShieldCommand`. While the shield passes, actions are unchanged."""

    def __init__(
        self,
        env: gymnasium.Env[Any, Any],
        sense: Callable[[Any], Sequence[Any]],
        scale: ArrayLike = 1.0,
        gripper: tuple[float, float] = (-1.0, 1.0),
        **options: Any,
    ) -> None:
        """`sense` takes an observation, and gives the joints, the gripper's width and then each `Camera`.

        `scale` is the metres or radians in one unit of each delta, `gripper` the actions that open and
        close, and `options` are those of `Shield`.
        """
        super().__init__(env)
        if (shape := env.action_space.shape) not in ((4,), (7,)):
            raise CarryOnError(f"An action must be 3 or 6 deltas and the gripper, not of shape {shape}.")
        options.setdefault("control", "position" if shape == (4,) else "pose")
        self.shield, self._sense, self._gripper = Shield(**options), sense, gripper
        self._scale = np.broadcast_to(np.asarray(scale, np.float64), np.subtract(shape, 1))
        self._observation: Any = None

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Any, Any]:
        self._observation, info = self.env.reset(seed=seed, options=options)
        self.shield.reset()
        return self._observation, info

    def step(self, action: Any) -> tuple[Any, Any, bool, bool, dict[str, Any]]:
        if self._observation is None:
            raise CarryOnError("Call `reset` before `step`.")
        joints, width, *rest = self._sense(self._observation)
        cameras: list[Camera] = rest
        action, (opens, closes) = np.asarray(action), self._gripper
        tool, closing = self.shield.robot.tool_pose(joints), (action[-1] - opens) / (closes - opens) > 0.5
        poses = poses_from_deltas(tool, action[:-1] * self._scale)
        command = self.shield.filter(poses, [float(closing)], joints, width, *cameras)
        change = np.abs(delta_between(poses[0], command.T_base_tool)).max()
        if command.action != "pass" or change > _UNCHANGED or (command.gripper > 0.5) != closing:
            delta = delta_between(tool, command.T_base_tool)[: len(self._scale)] / self._scale
            action = np.append(delta, closes if command.gripper > 0.5 else opens).astype(
                self.action_space.dtype
            )
        self._observation, reward, terminated, truncated, info = self.env.step(action)
        return self._observation, reward, terminated, truncated, info | {"shield": command}
