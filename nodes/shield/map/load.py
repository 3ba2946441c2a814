"""What the hand carries: points that go with the tool until a camera sees past them.

So a thing that was gripped and stays behind is no load for long, and a side that comes into view joins it.
"""

import numpy as np
from scipy.spatial.distance import cdist

from carryon.conventions import Floats, Floats32
from carryon.messages.rig import State
from carryon.robot.body import LOAD, PLANES, Body, join, nearest_parts
from carryon.robot.shapes import CUBE, ball
from carryon.world.holding import IN_HAND, is_shut
from carryon.world.margins import NARROW, WIDE

from .depth import VOXEL, Views, beyond
from .obstacle_map import Mask, Voxels

_REACH = 0.2
"""Metres from the grip. Points that are farther belong to something that no hand carries."""
_SETTLED = 4
"""Pictures. What has been in one voxel for so many doesn't travel with the load."""
_NORMALS = ball(PLANES) / np.linalg.norm(ball(PLANES), axis=1, keepdims=True)


class Load:
    def __init__(self, arm: Body, T_tool_grip: Floats) -> None:
        self._arm = self.body = arm
        """The arm, and the load if there is one."""
        self._grip, self.gripped = T_tool_grip[:3, 3], False
        self._points = self.outline = np.empty((0, 3), np.float32)
        """In the tool's frame: all of them, and the outermost."""
        self.label = -1
        self._let_go: tuple[int, Body] | None = None

    def follow(
        self, state: State, voxels: Voxels, table: float, things: set[int], fixtures: set[int]
    ) -> Voxels:
        """Takes a thing from the map when the fingers have closed on it. Returns the rest."""
        if not state.gripper_closed:
            self._let_go = (self.label, self.body) if len(self._points) else None
            self.gripped, self.label = False, -1
            self._shape(self._points[:0])
        # A rim can be thinner than the gripper can tell from nothing.
        if self.gripped or not (state.gripper_closed and (state.grasping or is_shut(state))):
            return voxels
        # A hand may be closed from the start, before any mask has named what it holds.
        self.gripped, local = bool((voxels["label"] > 0).any()), _into_tool(state, voxels["point"])
        # Fingers that have shut hold a rim of the task's, or nothing.
        named = voxels["label"] > 0 if state.grasping else np.isin(voxels["label"], [*things])
        gaps = np.where(named, np.linalg.norm(local - self._grip, axis=1), np.inf)
        if gaps.min(initial=np.inf) > IN_HAND + WIDE:  # the fingers hide what is between them
            return voxels
        self.label = int(voxels["label"][gaps.argmin()])
        own = voxels["label"] == self.label
        if self.label not in things:  # bystanders may share a name
            own &= voxels["cluster"] == voxels["cluster"][gaps.argmin()]
        taken = own & (gaps < _REACH)
        if self.label in fixtures and np.percentile(gaps[own], 90) > _REACH:
            return voxels  # it is worked by its handle, and not carried
        points = voxels["point"][taken]
        # Its underside is hidden, and reaches what it stands on.
        foot = table if points[:, 2].min() < table + IN_HAND else points[:, 2].min()
        underside = np.column_stack([points[:, :2], np.full(len(points), foot)])
        self._shape(np.vstack([self._between_fingers(state), local[taken], _into_tool(state, underside)]))
        return np.asarray(voxels[~taken])

    def measure(
        self,
        state: State,
        poses: Floats32,
        points: Floats32,
        voxels: Voxels,
        views: Views,
        earlier: Views,
        table: float,
    ) -> Mask:
        """Says which of the newly measured points are the load's. `poses` are those of `body`."""
        if not len(self._points):
            return np.zeros(len(points), bool)
        hull, tool = self.body.only(slice(-1, None)), state.T_base_tool
        gaps = nearest_parts(hull, poses[-1:], points, 2 * WIDE)[0]
        # What stands beside it where the cameras lately saw nothing has come along with it.
        along = gaps < 2 * WIDE
        past = beyond(earlier, points[along], VOXEL / 2)
        along[along] = (past > VOXEL).any(0) & ~(np.abs(past) < VOXEL).any(0)
        if along.any():  # a picture can miss a thin rim or wall, which the map remembers
            others = voxels["point"][(voxels["hits"] >= _SETTLED) & (voxels["label"] != self.label)]
            along[along] = cdist(points[along], others).min(1, initial=np.inf) > WIDE
        more = _into_tool(state, points[along & (gaps > 0)])
        more = more[np.linalg.norm(more - self._grip, axis=1) < _REACH]
        placed = self._points @ tool[:3, :3].T + tool[:3, 3]
        gone, sunk = (beyond(views, placed) > VOXEL).any(0), (table - placed[:, 2]).clip(0)
        if gone.any() or len(more) or sunk.any():  # pressed on the table, it slips in the grip
            self._shape(np.vstack([(self._points + np.outer(sunk, tool[2, :3]))[~gone], more]))
        return np.asarray(along | (gaps < WIDE))

    def hand_over(self, state: State, voxels: Voxels) -> None:
        """What has just been let go keeps its name, as the next mask comes too late for the fingers."""
        if self._let_go:
            label, body = self._let_go
            pose = state.T_base_tool[None, :3].astype(np.float32)
            pose[0, :, 3] += pose[0, :, :3] @ body.centres[-1]
            gaps = nearest_parts(
                body.only(slice(-1, None)), pose, np.ascontiguousarray(voxels["point"]), WIDE
            )[0]
            voxels["label"][(gaps < WIDE) & (voxels["hits"] == 1) & (voxels["label"] == 0)] = label

    def _between_fingers(self, state: State) -> Floats:
        return np.asarray(self._grip + CUBE * (NARROW, state.gripper_width / 2, NARROW))

    def _shape(self, points: Floats | Floats32) -> None:
        """The hull has faces in fixed directions, which is quick enough to renew with every picture."""
        self._points = self.outline = np.ascontiguousarray(points, np.float32)
        self.body = self._arm
        if len(points):
            centre, half = (points.min(0) + points.max(0)) / 2, np.ptp(points, axis=0) / 2
            heights = (points - centre) @ _NORMALS.T
            self.outline = self._points[np.unique(heights.argmax(0))]
            planes = np.ascontiguousarray(np.vstack([_NORMALS.T, -heights.max(0)])[None], np.float32)
            frames, halves = np.array([self._arm.tool_frame]), np.array([half], np.float32)
            self.body = join(
                self._arm, Body(np.array([LOAD]), frames, np.zeros((1, 3)), centre[None], halves, planes)
            )


def _into_tool(state: State, points: Floats | Floats32) -> Floats:
    return np.asarray((points - state.T_base_tool[:3, 3]) @ state.T_base_tool[:3, :3])
