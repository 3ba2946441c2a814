"""Notices someone in a guard zone: anything in a camera's depth there that is not the arm."""

import numpy as np
from numpy.typing import NDArray

from carryon.config.rig import Rig
from carryon.conventions import Floats, Floats32
from carryon.geometry import back_project
from carryon.messages.rig import Frame, Frames, State
from carryon.robot.body import nearest_parts, place_parts

SAMPLED_ROWS = 128
ARM_MARGIN = 0.05
MIN_AREA = 0.002
"""Square metres of surface: a third of a hand, and far more than speckle."""


class GuardZones:
    def __init__(self, rig: Rig) -> None:
        robot = rig.description
        self._zones, self._chain, self._body = rig.guard_zones, robot.chain, rig.tool.body(robot)
        if self._zones:  # compiles before the arm can move
            self._is_arm(np.zeros((1, 3), np.float32), robot.home.copy(), 0.0)

    def intruded(self, frames: Frames, state: State) -> str:
        """The name of the first zone that is occupied, or nothing."""
        seen = (self._intruded(frame, state) for frame in frames.views if self._zones and frame.depth.size)
        return next(filter(None, seen), "")

    def _intruded(self, frame: Frame, state: State) -> str:
        stride = max(len(frame.depth) // SAMPLED_ROWS, 1)
        rows, columns = (index * stride for index in np.nonzero(frame.depth[::stride, ::stride] > 0))
        points = back_project(frame, rows, columns).astype(np.float32)
        areas = (frame.depth[rows, columns] * stride / frame.intrinsics[0, 0]) ** 2
        for zone in self._zones:
            inside = ((points >= zone.low) & (points <= zone.high)).all(axis=1)
            is_arm = self._is_arm(points[inside], state.joints.copy(), state.gripper_width)
            if areas[inside][~is_arm].sum() > MIN_AREA:
                return zone.name
        return ""

    def _is_arm(self, points: Floats32, joints: Floats, width: float) -> NDArray[np.bool_]:
        poses = place_parts(self._chain, self._body, joints, width)
        return nearest_parts(self._body, poses, points, ARM_MARGIN)[1] >= 0
