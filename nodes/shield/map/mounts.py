"""Tells the fixed cameras from those that ride on the arm, by their poses alone."""

import numpy as np

from carryon.conventions import Floats
from carryon.messages.rig import Frames, State

_NEAR_HAND = 0.3
_CAMERA_MOVED, _TOOL_MOVED = 0.005, 0.1
"""The most by which an entry of a pose's matrix changes."""


class CameraMounts:
    """A camera rides once its pose has changed. Until the arm has moved, it rides if it is by the hand."""

    def __init__(self) -> None:
        self._first: dict[str, tuple[Floats, Floats]] = {}
        self._rides: dict[str, bool] = {}

    def fixed(self, frames: Frames, state: State) -> tuple[str, ...]:
        """The names of the fixed cameras that have depth."""
        fixed, tool = [], state.T_base_tool
        for name, frame in frames.cameras.items():
            if (
                not frame.depth.size
                or frame.T_base_camera.shape != (4, 4)
                or not np.isfinite(frame.T_base_camera).all()
            ):
                continue
            pose = frame.T_base_camera
            first_pose, first_tool = self._first.setdefault(name, (pose.copy(), tool.copy()))
            arm_moved = np.abs(tool - first_tool).max()
            if np.abs(pose - first_pose).max() > _CAMERA_MOVED:
                if arm_moved > _CAMERA_MOVED / 5:
                    self._rides[name] = True
                else:  # its calibration was corrected
                    self._first[name] = pose.copy(), tool.copy()
            elif arm_moved > _TOOL_MOVED:
                self._rides.setdefault(name, False)
            if not self._rides.get(name, np.linalg.norm((pose - tool)[:3, 3]) < _NEAR_HAND):
                fixed.append(name)
        return tuple(fixed)
