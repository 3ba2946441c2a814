"""The carried object: its shape is measured at the grasp, and then moves with the tool."""

import numpy as np
from numpy.typing import NDArray
from scipy.spatial import ConvexHull, KDTree

from carryon.conventions import Floats
from carryon.geometry import transformed
from carryon.messages.rig import State
from carryon.robot.body import LOAD, Body, convex_part, join
from carryon.robot.shapes import CUBE
from carryon.world.holding import Holding
from carryon.world.supports import Supports

from .kinds import LOW
from .labels import MAX_TRUST
from .obstacle_map import Voxels

Mask = NDArray[np.bool_]

_REACH = 0.15
"""Points farther from the tool than this belong to something else."""
_RESTING = 0.03
"""An object seen down to this height is taken to reach the support."""
_GROWTH = 0.035
_HANDOVER_S = 0.8
_A_STEP = 0.03
"""No thing gets farther than this from its points of the last picture."""


class Load:
    def __init__(self, arm: Body, T_tool_grip: Floats) -> None:
        self._holding, self._T_tool_grip = Holding(), T_tool_grip
        self._box = np.zeros((2, 3))
        """The least and the greatest of the load's points, which are in the grip frame."""
        self._arm = self.body = arm
        """The arm, and the load if there is one."""
        self.source = -1
        """The label of what the load was taken from; 0 if that has none, and -1 without a load."""
        self._points, self._is_target = np.empty((0, 3)), False
        self._strangers = np.empty((0, 3))
        """The points of things afloat that were once seen apart from the load."""
        self._handed_over: tuple[float, int, Floats, Floats] | None = None

    def update(self, state: State, voxels: Voxels, target: int, supports: Supports) -> Voxels:
        """Returns the map without what has become part of the load."""
        carrying = len(self._points) > 0
        if not self._holding.update(state):
            if carrying:
                self._note_place(state, target)
                self._points, self.body, self.source = np.empty((0, 3)), self._arm, -1
            return voxels
        grip, support = state.T_base_tool @ self._T_tool_grip, supports.heights(voxels["point"])
        local = (voxels["point"] - grip[:3, 3]) @ grip[:3, :3]
        within = np.einsum("ij,ij->i", local, local) < _REACH**2
        named = within & (voxels["label"] == target) & (voxels["trust"] > 0)
        if not carrying:
            self._grasp(
                grip, state.gripper_width, local[named], float(supports.heights(grip[None, :3, 3])[0])
            )
            self._is_target = bool((np.linalg.norm(local[named], axis=1) < _GROWTH).any())
            labels = voxels["label"][
                self._adjoins(local) & (voxels["label"] != target) & (voxels["trust"] > 0)
            ]
            self.source = int(np.bincount(labels, minlength=1).argmax())
            self._note_place(state, self.source or target)
            self._strangers = voxels["point"][_afloat(voxels, support) & ~_with(voxels, self._adjoins(local))]
            # The top of a tall load is hidden from now on, and would stay behind as an obstacle.
            gripped = (voxels["label"] == target) & (np.linalg.norm(local, axis=1) < _GROWTH)
            return np.delete(voxels, named | (gripped & (voxels["point"][:, 2] > support + LOW)))
        # It has slipped, or more of it has come into view: named so, or afloat beside the load on its own.
        afloat, apart = _afloat(voxels, support), _with(voxels, ~within)
        more = afloat & ~apart & self._adjoins(local)
        if self._is_target:
            more &= (voxels["seen"] == voxels["seen"].max(initial=0)) & (named | _keeps_pace(voxels, state))
        else:  # a wrong object goes by any name or none, and its growing hull hides the rest
            more &= ~self._follow_strangers(voxels, afloat, apart)
        if more.sum() < 3:
            return voxels
        self._measure(self._points, local[more])
        return np.delete(voxels, more)

    def name_uncovered(self, voxels: Voxels, time: float) -> None:
        """Ahead of any mask, names what appears where the load was just let go or taken from."""
        if self._handed_over is not None and time - self._handed_over[0] < _HANDOVER_S:
            _, label, low, high = self._handed_over
            points = voxels["point"]
            there = (voxels["trust"] == 0) & (points > low).all(1) & (points < high).all(1)
            voxels["label"][there], voxels["trust"][there] = label, MAX_TRUST // 2

    def falling(self, voxels: Voxels, time: float) -> Mask:
        """What lies right below a load that was just let go. If that moves, it is nothing to flee from."""
        if not self._handed_over or len(self._points) or time - self._handed_over[0] > _HANDOVER_S:
            return np.zeros(len(voxels), bool)
        points, (_, _, low, high) = voxels["point"], self._handed_over
        return np.asarray((points[:, :2] > low[:2]).all(1) & (points < high).all(1))

    def _grasp(self, grip: Floats, width: float, local: Floats, support: float) -> None:
        up, height = grip[2, :3], grip[2, 3] - support
        heights = height + local @ up
        if heights.min(initial=np.inf) < _RESTING:
            local = np.vstack([local, local - np.outer(heights - 0.003, up)])
        between_fingers = CUBE * [0.012, width / 2, 0.008]
        self._measure(between_fingers, local, _squared_up(local))

    def _follow_strangers(self, voxels: Voxels, afloat: Mask, apart: Mask) -> Mask:
        known, near = afloat & apart, afloat & ~apart
        if near.any():
            known[near] = KDTree(self._strangers).query(voxels["point"][near])[0] < _A_STEP
        known = _with(voxels, known)
        self._strangers = voxels["point"][known & (voxels["cluster"] >= 0)]
        return known

    def _adjoins(self, local: Floats) -> Mask:
        return np.asarray(((local > self._box[0] - _GROWTH) & (local < self._box[1] + _GROWTH)).all(1))

    def _note_place(self, state: State, label: int) -> None:
        placed = transformed(self._points, state.T_base_tool @ self._T_tool_grip)
        self._handed_over = state.time, label, placed.min(0) - [0.015, 0.015, 0.04], placed.max(0) + 0.015

    def _measure(self, *parts: Floats) -> None:
        points = np.vstack(parts)
        self._points = points[ConvexHull(points).vertices]
        self._box = np.array([points.min(0), points.max(0)])
        hull = transformed(self._points, self._T_tool_grip)
        self.body = join(self._arm, convex_part(hull, LOAD, self._arm.tool_frame))


def _with(voxels: Voxels, chosen: Mask) -> Mask:
    """The whole clusters that hold a chosen voxel."""
    clusters = voxels["cluster"] + 1
    return np.asarray(np.bincount(clusters, chosen)[clusters] > 0)


def _afloat(voxels: Voxels, support: Floats) -> Mask:
    return ~_with(voxels, voxels["point"][:, 2] < support + _RESTING)


def _squared_up(local: Floats) -> Floats:
    """Closing fingers, out of the cameras' sight, centre an object and turn its long side across them."""
    if len(local) < 3:
        return local
    middle = local[:, :2].mean(0)
    spreads, axes = np.linalg.eigh(np.cov(local[:, :2].T))
    x, y = axes[:, 1] * np.copysign(1, axes[0, 1]) if spreads[1] > 2 * spreads[0] else (1.0, 0.0)
    turned = local[:, :2] @ np.array([[x, -y], [y, x]])
    return np.column_stack([turned[:, 0], turned[:, 1] - (x * middle[1] - y * middle[0]), local[:, 2]])


def _keeps_pace(voxels: Voxels, state: State) -> Mask:
    velocity = state.tool_velocity[:3]
    return np.asarray(np.linalg.norm(voxels["velocity"] - velocity, axis=1) < 0.5 * np.linalg.norm(velocity))
