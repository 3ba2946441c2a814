"""From frames, masks and the arm's state to the obstacles of one step, each with its kind."""

from collections import deque
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from carryon.conventions import Floats
from carryon.messages.control import Directive
from carryon.messages.perception import Masks
from carryon.messages.rig import Frames, State
from carryon.nodes.shield import contacts
from carryon.nodes.shield.alignment import Alignment
from carryon.nodes.shield.clearance import Obstacles, gather
from carryon.nodes.shield.depth import View
from carryon.nodes.shield.holes import Holes
from carryon.nodes.shield.labels import Labels, lend_labels
from carryon.nodes.shield.load import Load
from carryon.nodes.shield.obstacle_map import ObstacleMap
from carryon.nodes.shield.tracks import BASELINE_S, track
from carryon.robot.body import place_parts
from carryon.robot.kinematics import fr3_chain

KEPT_FRAMES = 12
"""Masks of a frame older than this many are ignored."""
_LARGEST_TARGET = 0.3
"""A mask that makes the target wider than this is wrong, and allows no contact."""
_WORK_RADIUS = 0.2
"""Named objects this near the target or the destination may be passed closely."""
_RESTLESS_S = 2.5


class _Past(NamedTuple):
    step: int
    time: float
    views: tuple[View, View]


class Perception:
    def __init__(self) -> None:
        self.alignment, self.map, self.load = Alignment(), ObstacleMap(), Load()
        self._labels, self._holes = Labels(), Holes()
        self._states: deque[State] = deque(maxlen=KEPT_FRAMES)
        self._past: deque[_Past] = deque(maxlen=KEPT_FRAMES)
        self._masks_step = -1
        self._unseen = np.empty((0, 3), np.float32)

    def update(self, frames: Frames | None, masks: Masks | None, state: State, directive: Directive) -> None:
        self._states.append(state)
        if frames is None or (self._past and frames.time <= self._past[-1].time):
            return
        target, support = self._labels.number(directive.target), self.alignment.support
        self.map.voxels = self.load.update(state, self.map.voxels, target, support)
        views = self._fuse(frames)
        self._past.append(_Past(frames.step, frames.time, views))
        voxels, support = self.map.voxels, self.alignment.support
        self.load.name_released(voxels, target, frames.time)
        masked = self._take_masks(masks)
        lend_labels(voxels, self.map.grid, masked, target)
        earlier = min(self._past, key=lambda past: abs(frames.time - past.time - BASELINE_S))
        if earlier.time < frames.time:
            track(voxels, earlier.views, frames.time - earlier.time, frames.time, target)
        self._unseen = self._holes.update(*views, support, frames.time)

    def obstacles(self, directive: Directive) -> Obstacles:
        voxels, unseen = self.map.voxels, self._unseen
        return gather(
            np.concatenate([voxels["point"], unseen]),
            np.concatenate([self.kinds(directive), np.full(len(unseen), contacts.UNSEEN)]),
            np.concatenate([voxels["velocity"], np.zeros_like(unseen)]),
            self.alignment.support,
            self.map.grid,
        )

    def kinds(self, directive: Directive) -> NDArray[np.int64]:
        """Of each voxel of the map; -1 for specks."""
        voxels = self.map.voxels
        points, labels = voxels["point"], voxels["label"]
        kinds = np.full(len(voxels), contacts.UNRECOGNISED)
        target, destination = (
            labels == self._labels.number(n) for n in (directive.target, directive.destination)
        )
        for named in target, destination:
            if named.any():
                offsets = points[:, :2] - points[named, :2].mean(0)
                kinds[(labels > 0) & (np.hypot(offsets[:, 0], offsets[:, 1]) < _WORK_RADIUS)] = (
                    contacts.RESTING
                )
        if destination.any():
            # What already lies in the destination is part of it.
            low, high = points[destination].min(0), points[destination].max(0)
            kinds[(kinds == contacts.RESTING) & ((points >= low) & (points <= high))[:, :2].all(1)] = (
                contacts.DESTINATION
            )
        if target.any() and np.ptp(points[target], axis=0).max() < _LARGEST_TARGET:
            kinds[target] = contacts.TARGET
        now = self._past[-1].time if self._past else 0.0
        kinds[(labels == 0) & (voxels["moved"] > now - _RESTLESS_S)] = contacts.RESTLESS
        kinds[voxels["velocity"].any(1)] = contacts.MOVING
        kinds[voxels["cluster"] < 0] = -1
        return kinds

    def locate(self, name: str) -> Floats | None:
        """The middle of a named object, if the map holds it."""
        voxels = self.map.voxels
        points = voxels["point"][voxels["label"] == self._labels.number(name)]
        return np.percentile(points, [3, 97], axis=0).mean(0, dtype=np.float64) if len(points) else None

    def _fuse(self, frames: Frames) -> tuple[View, View]:
        # The arm is taken out where it was when the frames were captured.
        state, body = min(self._states, key=lambda state: abs(state.time - frames.time)), self.load.body
        poses = place_parts(fr3_chain(), body, np.array(state.joints), float(state.gripper_width))
        views = self.alignment.views(frames, body, poses)
        seen = [
            self.map.observe(view, self.alignment.support, camera.noise, body, poses)
            for view, camera in zip(views, self.alignment.cameras, strict=True)
        ]
        self.map.update(views, seen, body, poses, float(frames.time))
        return views

    def _take_masks(self, masks: Masks | None) -> bool:
        if masks is None or masks.step == self._masks_step:
            return False
        past = next((past for past in self._past if past.step == masks.step), None)
        if past is not None:
            self._masks_step = masks.step
            self._labels.apply(self.map.voxels, masks, past.views, self.alignment.support)
        return past is not None
