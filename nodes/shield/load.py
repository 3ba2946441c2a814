"""The carried object: its shape is measured at the grasp, and then moves with the tool."""

import numpy as np

from carryon.conventions import Floats
from carryon.messages.rig import State
from carryon.nodes.shield.labels import MAX_TRUST
from carryon.nodes.shield.obstacle_map import Voxels
from carryon.robot.body import CUBE, LOAD, TOOL_FRAME, Body, convex_part, fr3_body, join

_REACH = 0.15
"""Points of the target farther from the tool than this belong to something else."""
_RESTING = 0.03
"""An object seen down to this height is taken to reach the support."""
_GROWTH = 0.03
_HANDOVER_S = 0.8


class Load:
    def __init__(self) -> None:
        self.body: Body = fr3_body()
        """The arm, and the load if there is one."""
        self.source = -1
        """The label of what the load was taken from; 0 if that has none, and -1 without a load."""
        self._points: Floats | None = None
        self._handed_over: tuple[float, int, Floats, Floats] | None = None

    def update(self, state: State, voxels: Voxels, target: int, support: float) -> Voxels:
        """Takes the target out of the map at a grasp."""
        tool = state.T_base_tool
        # A jolt moves the fingers, and `grasping` lapses for a moment.
        gripped = state.grasping or (
            self._points is not None and state.gripper_closed and state.gripper_width > 0.004
        )
        if self._points is not None and not gripped:
            self._note_place(self._points, state, target)
            self._points, self.body, self.source = None, fr3_body(), -1
        if not gripped:
            return voxels
        named = np.flatnonzero((voxels["label"] == target) & (voxels["trust"] > 0))
        points = voxels["point"][named].astype(np.float64)
        local = (points - tool[:3, 3]) @ tool[:3, :3]
        if self._points is None:
            held = np.linalg.norm(local, axis=1) < _REACH
            underside = points[held]
            if held.any() and underside[:, 2].min() < support + _RESTING:
                underside[:, 2] = support + 0.003
            between_fingers = CUBE * [0.012, max(state.gripper_width / 2, 0.002), 0.008]
            self._measure(between_fingers, local[held], (underside - tool[:3, 3]) @ tool[:3, :3])
            self.source = self._label_beneath(voxels, tool, target)
            self._note_place(np.vstack([between_fingers, local[held]]), state, self.source or target)
        else:
            # It has slipped, or more of it has come into view.
            held = (np.abs(local - self.body.centres[-1]) < self.body.halves[-1] + _GROWTH).all(1)
            held &= (voxels["seen"][named] == voxels["seen"].max(initial=0)) & (
                np.linalg.norm(local, axis=1) < _REACH
            )
            if held.sum() >= 4:
                self._measure(self._points, local[held])
            else:
                return voxels
        return np.delete(voxels, named[held])

    def name_uncovered(self, voxels: Voxels, time: float) -> None:
        """Ahead of any mask, names what appears where the load was just let go or taken from."""
        if self._handed_over is not None and time - self._handed_over[0] < _HANDOVER_S:
            _, label, low, high = self._handed_over
            points = voxels["point"]
            there = (voxels["trust"] == 0) & (points > low).all(1) & (points < high).all(1)
            voxels["label"][there], voxels["trust"][there] = label, MAX_TRUST // 2

    def _note_place(self, points: Floats, state: State, label: int) -> None:
        placed = points @ state.T_base_tool[:3, :3].T + state.T_base_tool[:3, 3]
        self._handed_over = state.time, label, placed.min(0) - [0.015, 0.015, 0.04], placed.max(0) + 0.015

    def _label_beneath(self, voxels: Voxels, tool: Floats, target: int) -> int:
        local = (voxels["point"] - tool[:3, 3]) @ tool[:3, :3]
        near = (np.abs(local - self.body.centres[-1]) < self.body.halves[-1] + _GROWTH).all(1)
        labels = voxels["label"][near & (voxels["label"] != target) & (voxels["trust"] > 0)]
        return int(np.bincount(labels, minlength=1).argmax())

    def _measure(self, *points: Floats) -> None:
        self._points = np.vstack(points)
        self.body = join(fr3_body(), convex_part(self._points, LOAD, TOOL_FRAME))
