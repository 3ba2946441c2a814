"""Notices someone in a guard zone: anything in the external camera's depth there that is not the arm."""

import numpy as np
from numpy.typing import NDArray

from carryon.config.workspace import Zone
from carryon.conventions import Floats, Floats32
from carryon.geometry import back_project
from carryon.messages.rig import Frame, State
from carryon.robot.body import Body, nearest_parts, place_parts
from carryon.robot.kinematics import fr3_chain
from carryon.robot.model import HOME

SAMPLED_ROWS = 128
ARM_MARGIN = 0.05
MIN_AREA = 0.002
"""Square metres of surface: a third of a hand, and far more than speckle."""


class GuardZones:
    def __init__(self, zones: tuple[Zone, ...], body: Body) -> None:
        self._zones, self._body = zones, body
        if zones:
            self._is_arm(np.zeros((1, 3), np.float32), HOME.copy(), 0.0)  # compiles before the arm can move

    def intruded(self, frame: Frame, state: State) -> str:
        """The name of the first zone that is occupied, or nothing."""
        if not self._zones:
            return ""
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
        poses = place_parts(fr3_chain(), self._body, joints, width)
        return nearest_parts(self._body, poses, points, ARM_MARGIN)[1] >= 0
