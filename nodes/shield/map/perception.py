"""From frames, masks and the arm's state to the obstacles of one step, each with its kind."""

from collections import deque
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from carryon.conventions import Floats
from carryon.messages.control import Directive
from carryon.messages.perception import Masks
from carryon.messages.rig import Frames, State
from carryon.robot.body import fr3_body, place_parts
from carryon.robot.kinematics import fr3_chain

from ..verifier import contacts
from .alignment import Alignment
from .beyond import continued
from .blocks import Obstacles, gather
from .depth import DepthView
from .holes import Holes
from .kinds import bounds, classify
from .labels import Labels, lend_labels
from .load import Load
from .obstacle_map import ObstacleMap
from .tracks import BASELINE_S, track

KEPT_FRAMES = 12
"""Masks of a frame older than this many are ignored."""
_SINK, _FLAT = 0.0045, 0.025
"""Noise lifts a surface, so named things count as this much lower; a dish's floor twice as much."""


class _Past(NamedTuple):
    step: int
    time: float
    views: tuple[DepthView, DepthView]


class Perception:
    def __init__(self) -> None:
        self.alignment, self.map, self.load = Alignment(), ObstacleMap(), Load(fr3_body())
        self._labels, self._holes = Labels(), Holes()
        self._states: deque[State] = deque(maxlen=KEPT_FRAMES)
        self._past: deque[_Past] = deque(maxlen=KEPT_FRAMES)
        self._masks_step, self._now = -1, -np.inf
        self._unseen = self._beyond = np.empty((0, 3), np.float32)

    def update(self, frames: Frames | None, masks: Masks | None, state: State, directive: Directive) -> None:
        self._states.append(state)
        if frames is None or frames.captured <= self._now:  # a hung driver renumbers old pictures
            return
        self._now = now = float(frames.captured)
        target, support = self._labels.number(directive.target), self.alignment.support
        self.map.voxels = self.load.update(state, self.map.voxels, target, support)
        views = self._fuse(frames)
        self._past.append(_Past(frames.step, now, views))
        voxels, support = self.map.voxels, self.alignment.support
        self.load.name_uncovered(voxels, now)
        masked = self._take_masks(masks, directive)
        lend_labels(voxels, self.map.grid, masked, target)
        earlier = min(self._past, key=lambda past: abs(now - past.time - BASELINE_S))
        if earlier.time < now:
            watched = ~self.load.falling(voxels, now)
            track(voxels, watched, earlier.views, now - earlier.time, now, support)
        self._unseen = self._holes.update(*views, support, now)
        self._beyond = continued(voxels, views[0])

    def obstacles(self, directive: Directive) -> Obstacles:
        voxels, unseen = self.map.voxels, np.concatenate([self._unseen, self._beyond])
        presumed = np.repeat([contacts.UNSEEN, contacts.UNRECOGNISED], [len(self._unseen), len(self._beyond)])
        # What has gone out of sight is taken to have kept its velocity.
        points = voxels["point"] + voxels["velocity"] * (self._now - voxels["seen"][:, None]).astype(
            np.float32
        )
        flat = points[:, 2] < self.alignment.support + _FLAT
        points[:, 2] -= np.where(flat, 2 * _SINK, _SINK) * (voxels["label"] > 0)
        return gather(
            np.concatenate([points, unseen]),
            np.concatenate([self.kinds(directive), presumed]),
            np.concatenate([voxels["velocity"], np.zeros_like(unseen)]),
            self.alignment.support,
            self.map.grid,
        )

    def kinds(self, directive: Directive) -> NDArray[np.int64]:
        """Of each voxel of the map; -1 for specks."""
        target, destination = (
            self._labels.number(directive.target),
            self._labels.number(directive.destination),
        )
        support = self.alignment.support
        kinds: NDArray[np.int64] = classify(
            self.map.voxels, target, destination, self.load.source, support, self._now
        )
        if directive.contacts:  # these may be large, and they move when they are pushed or pulled
            named = np.isin(self.map.voxels["label"], [*map(self._labels.number, directive.contacts)])
            kinds[named & (kinds >= 0)] = contacts.TARGET
        return kinds

    def locate(self, name: str) -> Floats | None:
        """The x and y of a named object's middle, if the map holds it."""
        box: Floats = bounds(self.map.voxels, self._labels.number(name))
        return box.mean(1) if np.isfinite(box).all() else None

    def _fuse(self, frames: Frames) -> tuple[DepthView, DepthView]:
        # The arm is taken out where it was when the frames were captured.
        state, body = min(self._states, key=lambda state: abs(state.time - self._now)), self.load.body
        poses = place_parts(fr3_chain(), body, np.array(state.joints), float(state.gripper_width))
        views = self.alignment.views(frames, body, poses)
        seen = [
            self.map.observe(view, self.alignment.support, camera.noise, body, poses)
            for view, camera in zip(views, self.alignment.cameras, strict=True)
        ]
        self.map.update(views, seen, body, poses, self._now)
        return views

    def _take_masks(self, masks: Masks | None, directive: Directive) -> bool:
        if masks is None or masks.step == self._masks_step:
            return False
        past = next((past for past in self._past if past.step == masks.step), None)
        if past is not None:
            self._masks_step = masks.step
            self._labels.apply(self.map.voxels, masks, past.views, self.alignment.support, directive.contacts)
        return past is not None
