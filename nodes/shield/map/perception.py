"""From frames, masks and the arm's state to the obstacles of one step, each with its kind."""

from collections import defaultdict, deque
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from carryon.conventions import Floats, Floats32
from carryon.messages.control import Directive
from carryon.messages.perception import Masks
from carryon.messages.rig import Frames, State
from carryon.robot.body import Body, place_parts
from carryon.robot.description import Robot
from carryon.world.supports import THICKNESS, Supports

from ..verifier import contacts
from ..verifier.clearance import NO_ZONES
from .alignment import Alignment
from .beyond import continued
from .blocks import Obstacles, gather
from .depth import Views, padded
from .holes import Holes
from .kinds import bounds, classify
from .labels import Labels, lend_labels
from .load import Load
from .obstacle_map import ObstacleMap
from .tracks import BASELINE_S, track

KEPT_S = 0.6
"""Masks of an older frame are ignored."""
_SINK, _FLAT = 0.0045, 0.025
"""Noise lifts a surface, so named things count as this much lower; a dish's floor twice as much."""


class _Past(NamedTuple):
    step: int
    time: float
    views: Views


class Perception:
    def __init__(self, robot: Robot, body: Body | None = None, clear: Floats = NO_ZONES) -> None:
        """`body` is the robot's with its tool. In the `clear` boxes, nothing is presumed that isn't seen."""
        self._chain, self._clear = robot.chain, clear
        self.alignment, self.map = Alignment(robot.chain.workspace.reach), ObstacleMap(robot.chain.workspace)
        self.load = Load(body or robot.body, robot.gripper.T_tool_grip)
        self.supports, self._subtask = Supports(self.alignment.support), -1
        self._labels, self._holes = Labels(), defaultdict[str, Holes](partial(Holes, self.map.grid))
        self._states: deque[State] = deque()
        self._past: deque[_Past] = deque()
        self._masks_step, self._now = -1, -np.inf
        self._unseen = self._beyond = np.empty((0, 3), np.float32)

    def update(
        self,
        frames: Frames | None,
        fixed: tuple[str, ...],
        masks: Masks | None,
        state: State,
        directive: Directive,
    ) -> None:
        """`fixed` are the cameras that don't ride on the arm."""
        self._states.append(state)
        for kept in (self._states, self._past):
            while len(kept) > round(KEPT_S / state.period):
                kept.popleft()
        if frames is None or frames.captured <= self._now:  # a hung driver renumbers old pictures
            return
        self._now = now = float(frames.captured)
        frames = replace(frames, cameras={name: f for name, f in frames.cameras.items() if f.depth.size})
        target = self._labels.number(directive.target)
        self.map.voxels = self.load.update(state, self.map.voxels, target, self.supports)
        views = self._fuse(frames, fixed)
        self._past.append(_Past(frames.step, now, views))
        voxels, support = self.map.voxels, self.alignment.support
        self.supports.table = support
        self.load.name_uncovered(voxels, now)
        masked = self._take_masks(masks, directive)
        lend_labels(voxels, self.map.grid, masked, target)
        earlier = min(self._past, key=lambda past: abs(now - past.time - BASELINE_S))
        if earlier.time < now:
            watched = ~self.load.falling(voxels, now)
            ground, young = self.supports.heights(voxels["point"]), round(BASELINE_S / state.period) + 1
            track(voxels, watched, earlier.views, now - earlier.time, now, ground, young)
        named, holes = dict(zip(frames.cameras, views, strict=True)), [np.empty((0, 3), np.float32)]
        for name in fixed:
            others = tuple(view for view in views if view is not named[name])
            holes.append(self._holes[name].update(named[name], others, support, now))
        above = continued(voxels, padded(tuple(named[name] for name in fixed)), support, self.map.grid)
        self._unseen, self._beyond = self._unless_clear(np.concatenate(holes)), self._unless_clear(above)

    def _unless_clear(self, points: Floats32) -> Floats32:
        inside = np.abs(points[:, None] - self._clear[:, 0]) <= self._clear[:, 1]
        kept: Floats32 = points[~np.any(inside.all(2), axis=1)]
        return kept

    def obstacles(self, directive: Directive) -> Obstacles:
        voxels, unseen = self.map.voxels, np.concatenate([self._unseen, self._beyond])
        presumed = np.repeat([contacts.UNSEEN, contacts.UNRECOGNISED], [len(self._unseen), len(self._beyond)])
        # What has gone out of sight is taken to have kept its velocity.
        points = voxels["point"] + voxels["velocity"] * (self._now - voxels["seen"][:, None]).astype(
            np.float32
        )
        ground = self.supports.heights(points)
        heights = points[:, 2] - ground
        sinks = (voxels["label"] > 0) | ((ground > self.supports.table) & (heights < THICKNESS))
        kinds = self.kinds(directive)
        points[:, 2] -= np.where(heights < _FLAT, 2 * _SINK, _SINK) * (sinks & (kinds != contacts.RAISED))
        return gather(
            np.concatenate([points, unseen]),
            np.concatenate([kinds, presumed]),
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
        table, ground = self.supports.table, self.supports.heights(self.map.voxels["point"])
        kinds: NDArray[np.int64] = classify(
            self.map.voxels, target, destination, self.load.source, table, ground, self._now
        )
        if directive.contacts:  # these may be large, and they move when they are pushed or pulled
            named = np.isin(self.map.voxels["label"], [*map(self._labels.number, directive.contacts)])
            kinds[named & (kinds >= 0)] = contacts.TARGET
        return kinds

    def locate(self, name: str) -> Floats | None:
        """The x and y of a named object's middle, if the map holds it."""
        box: Floats = bounds(self.map.voxels, self._labels.number(name))
        return box.mean(1) if np.isfinite(box).all() else None

    def _fuse(self, frames: Frames, fixed: tuple[str, ...]) -> Views:
        # The arm is taken out where it was when the frames were captured.
        state, body = min(self._states, key=lambda state: abs(state.time - self._now)), self.load.body
        poses = place_parts(self._chain, body, np.array(state.joints), float(state.gripper_width))
        views = self.alignment.views(frames, fixed, body, poses)
        seen = [
            self.map.observe(view, self.alignment.support, self.alignment.cameras[name].noise, body, poses)
            for view, name in zip(views, frames.cameras, strict=True)
        ]
        self.map.update(views, [name not in fixed for name in frames.cameras], seen, body, poses, self._now)
        return views

    def _take_masks(self, masks: Masks | None, directive: Directive) -> bool:
        if masks is None or masks.step == self._masks_step:
            return False
        past = next((past for past in self._past if past.step == masks.step), None)
        if past is None:
            return False
        self._masks_step, voxels = masks.step, self.map.voxels
        if (votes := self._labels.votes(voxels, masks, past.views)) is not None:
            self._find_shelves(votes, directive)
            self._labels.apply(voxels, votes, self.supports.heights(voxels["point"]), directive.contacts)
        return True

    def _find_shelves(self, votes: NDArray[np.int16], directive: Directive) -> None:
        if directive.subtask != self._subtask:
            self._subtask = directive.subtask
            self.supports.forget()
        points = self.map.points
        target, destination = (
            votes == self._labels.number(n) for n in (directive.target, directive.destination)
        )
        if target.any() and self.load.source < 0:
            self.supports.note_under("target", points[target], points[~target])
        if destination.any():
            self.supports.note_top("destination", points[destination])
