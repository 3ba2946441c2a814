"""The carried object: its shape is measured at the grasp, and then moves with the tool."""

import numpy as np

from carryon.conventions import Floats
from carryon.messages.rig import State
from carryon.nodes.shield.labels import MAX_TRUST
from carryon.nodes.shield.obstacle_map import Voxels
from carryon.robot.body import CUBE, LOAD, TOOL_FRAME, Body, convex_part, fr3_body, join

_REACH = 0.15
"""Points of the target farther from the tool than this belong to something else."""
_RESTING = 0.04
"""An object seen down to this height is taken to reach the support."""
_GROWTH = 0.03
_RELEASED_S = 0.5


class Load:
    def __init__(self) -> None:
        self.body = fr3_body()
        """The arm, and the load if there is one."""
        self._points: Floats | None = None
        self._released: tuple[float, Floats, Floats] | None = None

    def update(self, state: State, voxels: Voxels, target: int, support: float) -> Voxels:
        """Takes the target out of the map at a grasp."""
        tool = state.T_base_tool
        if self._points is not None and not state.grasping:
            placed = self._points @ tool[:3, :3].T + tool[:3, 3]
            self._released = state.time, placed.min(0) - [0.01, 0.01, 0.04], placed.max(0) + 0.01
            self._points, self.body = None, fr3_body()
        if not state.grasping:
            return voxels
        named = np.flatnonzero(voxels["label"] == target)
        points = voxels["point"][named].astype(np.float64)
        local = (points - tool[:3, 3]) @ tool[:3, :3]
        if self._points is None:
            held = np.linalg.norm(local, axis=1) < _REACH
            underside = points[held]
            if held.any() and underside[:, 2].min() < support + _RESTING:
                underside[:, 2] = support + 0.003
            between_fingers = CUBE * [0.012, max(state.gripper_width / 2, 0.002), 0.008]
            self._measure(between_fingers, local[held], (underside - tool[:3, 3]) @ tool[:3, :3])
        else:
            # It has slipped, or more of it has come into view.
            held = (np.abs(local - self.body.centres[-1]) < self.body.halves[-1] + _GROWTH).all(1)
            held &= (voxels["seen"][named] == voxels["seen"].max(initial=0)) & (
                np.linalg.norm(local, axis=1) < _REACH
            )
            if (voxels["trust"][named[held]] > 0).sum() >= 4:
                self._measure(self._points, local[held])
            else:
                return voxels
        return np.delete(voxels, named[held])

    def name_released(self, voxels: Voxels, target: int, time: float) -> None:
        """What appears where the load was let go is the target, though no mask has said so yet."""
        if self._released is not None and time - self._released[0] < _RELEASED_S:
            _, low, high = self._released
            points = voxels["point"]
            there = (voxels["trust"] == 0) & (points > low).all(1) & (points < high).all(1)
            voxels["label"][there], voxels["trust"][there] = target, MAX_TRUST // 2

    def _measure(self, *points: Floats) -> None:
        self._points = np.vstack(points)
        self.body: Body = join(fr3_body(), convex_part(self._points, LOAD, TOOL_FRAME))
