"""From frames, masks and the arm's state to the obstacles of one step, each with its role."""

from collections import defaultdict, deque
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from carryon.config.rig import Rig
from carryon.config.workspace import Zone
from carryon.conventions import Floats, Floats32
from carryon.messages.base import no_points
from carryon.messages.control import Directive
from carryon.messages.perception import Masks
from carryon.messages.rig import OVERVIEWS, Frames, State
from carryon.robot.body import place_parts
from carryon.robot.kinematics import link_poses
from carryon.world.margins import MOVING, NARROW, WIDE

from ..verifier import margins
from .alignment import Alignment
from .blocks import Obstacles, gather
from .camera_checks import CameraChecks
from .depth import FARTHEST, LOW_Z, DepthView, Views, beyond
from .free_space import FreeSpace
from .holes import Holes
from .labels import Labels
from .load import Load
from .obstacle_map import COAST_S, SELF_PAD, Mask, ObstacleMap, Voxels
from .roles import Roles
from .touches import Touches
from .tracks import BASELINES_S, track

_OWN_DOING, _OWN_DOING_S = 0.25, 1.0
"""Metres and seconds. What starts to move this near the tool, this soon after a contact, it has moved."""


class _Past(NamedTuple):
    step: int
    time: float
    views: dict[str, DepthView]


class Perception:
    def __init__(self, rig: Rig) -> None:
        robot = rig.description
        self._chain, self._clear, self._keep_out = robot.chain, _boxes(rig.clear), _boxes(rig.keep_out)
        self.alignment, self.map = Alignment(robot.chain.workspace.reach), ObstacleMap(robot.chain.workspace)
        self.checks, self.free, self.touches = (
            CameraChecks(),
            FreeSpace(self.map.grid, self._clear),
            Touches(rig.control in ("joints", "either")),
        )
        self.labels, self._arm = Labels(self.map.grid), rig.tool.body(robot)
        self.roles, self.load = Roles(self.labels, self.map.grid), Load(self._arm, robot.gripper.T_tool_grip)
        self._states: deque[State] = deque(maxlen=round(COAST_S / rig.period))
        self._past: deque[_Past] = deque(maxlen=self._states.maxlen)
        self.zones = [zone.name for zone in rig.keep_out]
        self._holes = defaultdict[str, Holes](Holes)
        self._masks: Masks | None = None
        self._reviewed, self._fault, self._on_table = Directive(), "", False
        self.time = self._touched_at = -np.inf
        """When the newest pictures were taken."""
        self.presumed = np.empty((0, 3), np.float32)
        self._obstacles: Obstacles | None = None

    def update(
        self,
        frames: Frames | None,
        fixed: tuple[str, ...],
        masks: Masks | None,
        state: State,
        directive: Directive,
    ) -> str:
        """Returns the cameras' fault. `fixed` are those that don't ride on the arm."""
        self._states.append(state)
        if frames is not None and frames.captured > self.time:  # a hung driver renumbers old pictures
            self._fault = self._take_frames(frames, fixed, directive)
        past = masks and next((past for past in self._past if past.step == masks.step), None)
        if masks and past and not (self._masks and self._masks.step == masks.step):
            self._masks, views = (
                masks,
                tuple(view for name, view in past.views.items() if name not in OVERVIEWS),
            )
            carried = self.load.label if len(self.load.outline) else 0
            self.labels.apply(self.map.voxels, masks, views, self.roles.in_touch - {0}, carried)
        elif _job(directive) == _job(self._reviewed):
            return self._fault
        self.roles.review(self.map.voxels, directive, self.alignment.support, self.load.label)
        self._reviewed, self._obstacles = directive, None
        return self._fault

    def obstacles(self) -> Obstacles:
        if self._obstacles is None:
            voxels, felt = self.map.voxels, np.vstack([self.presumed, self.touches.points])
            # What has gone out of sight is taken to have kept its velocity.
            ages = (self.time - voxels["seen"][:, None]).astype(np.float32)
            points = np.vstack([voxels["point"] + voxels["velocity"] * ages, felt, self.free.frontier])
            others = np.repeat([margins.UNRECOGNISED, margins.UNKNOWN], [len(felt), len(self.free.frontier)])
            velocities = np.zeros_like(points)
            velocities[: len(voxels)] = voxels["velocity"]
            table = np.array([[[0, 0, self.alignment.support - FARTHEST], [FARTHEST] * 3]])
            boxes = [margins.IN_TOUCH if self._on_table else margins.TOUCHABLE] + [margins.KEEP_OUT] * len(
                self._keep_out
            )
            self._obstacles = gather(
                points,
                np.concatenate([self.kinds(), others]),
                np.concatenate([voxels["cluster"], -others]),
                velocities,
                np.vstack([table, self._keep_out]),
                np.array(boxes),
                self.map.grid,
            )
        return self._obstacles

    @property
    def views(self) -> Views:
        """The newest."""
        return tuple(self._past[-1].views.values())

    def kinds(self) -> np.ndarray:
        """Of each voxel of the map."""
        return self.roles.kinds(self.map.voxels, self._reviewed, self.time)

    def locate(self, name: str) -> Floats | None:
        """The middle of a named thing, if the map holds it."""
        voxels = self.map.voxels
        points = voxels["point"][(voxels["label"] == self.labels.number(name)) & (voxels["trust"] > 0)]
        return np.median(points, axis=0).astype(float) if len(points) else None

    def feel(self, state: State) -> int:
        """Puts an unexpected touch on the map. Returns the part that made it, or -1."""
        self._obstacles = None
        return self.touches.locate(state, self.load.body, self._place(state), self.free.frontier)

    def _take_frames(self, frames: Frames, fixed: tuple[str, ...], directive: Directive) -> str:
        time, state = float(frames.captured), self._state_at(frames.captured)
        # The arm is taken out of each picture where it was when that was taken.
        arms = {name: self._place(self._state_at(frame.captured)) for name, frame in frames.cameras.items()}
        alignment, arm = self.alignment.copy(), self._place(state)
        views = dict(zip(frames.cameras, alignment.views(frames, fixed, self.load.body, arms), strict=True))
        table = alignment.support
        if fault := self.checks.fault(views, fixed, self._arm, arm, table, time):
            return fault
        if self.alignment.support == LOW_Z:  # until the table is found, it is mapped like anything else
            self.map.voxels = self.map.voxels[self.map.voxels["point"][:, 2] > table + WIDE]
        self.alignment, self.time, self._obstacles = alignment, time, None
        self._past.append(_Past(frames.step, time, views))
        then, earlier = self._earlier(BASELINES_S[0], fixed)
        held, fixtures = self.load.label, {*map(self.labels.number, directive.contacts)}
        self.map.voxels = self.load.follow(
            state, self.map.voxels, table, self.roles.things(directive), fixtures
        )
        arm = self._place(state)
        self.roles.feel(self.map.voxels, directive, self.load.body, arm, self.load.label)
        lowest = arm[:, 2, 3] - (np.abs(arm[:, 2, :3]) * self.load.body.halves).sum(1)
        self._on_table = lowest[margins.is_hand(self.load.body)].min() < table + (
            WIDE if self._on_table else NARROW
        )
        self._fuse(views, tuple(earlier.values()) if self._carries_alone(state, then) else (), arms, state)
        if self.roles.in_touch - {self.load.label} or self._on_table or held != self.load.label:
            self._touched_at = time
        self._track(state, fixed)
        trusted = tuple(view for name, view in views.items() if name not in self.checks.doubted)
        self.free.update(trusted, self.load.body, self._place(state), table, time)
        self.free.drop_pockets(self.map.voxels, self.map.grid, table)
        self.touches.look(trusted, time)
        points = no_points()
        for name in sorted({*fixed} - {*OVERVIEWS}):
            found = self._holes[name].presumed(views[name], trusted, table)
            points = np.vstack([points, found])
        inside = np.abs(points[:, None] - self._clear[:, 0]) <= self._clear[:, 1]
        self.presumed = points[~np.any(inside.all(2), axis=1)]
        return ""

    def _earlier(self, age: float, fixed: tuple[str, ...]) -> tuple[float, dict[str, DepthView]]:
        """The pictures of about that age, and when they were taken."""
        then, now = min(self._past, key=lambda past: abs(self.time - past.time - age)), self._past[-1].views
        # A fixed camera has not moved, whatever the fit made of its pose then.
        return then.time, {
            name: view._replace(pose=now[name].pose) if name in fixed else view
            for name, view in then.views.items()
            if name in now
        }

    def _track(self, state: State, fixed: tuple[str, ...]) -> None:
        voxels, watched = self.map.voxels, ~self._moved_by_hand(state)
        for age in BASELINES_S:
            then, earlier = self._earlier(age, fixed)
            # A camera that moves finds new faces on all that stands still.
            names = [name for name in earlier if name in fixed or not fixed]
            now, before = (tuple(each[name] for name in names) for each in (self._past[-1].views, earlier))
            if then < self.time and watched.any():
                track(voxels, watched, now, before, self.time - then, self.time)
            watched &= (voxels["moved"] < self.time) & (voxels["label"] == 0)

    def _fuse(
        self,
        views: dict[str, DepthView],
        earlier: tuple[DepthView, ...],
        arms: dict[str, Floats32],
        state: State,
    ) -> None:
        own, seen = tuple(view for name, view in views.items() if name not in OVERVIEWS), []
        for name, view in views.items():
            noise, poses = self.alignment.cameras[name].noise, arms[name][: len(self._arm.roles)]
            pad = SELF_PAD + WIDE * (name in OVERVIEWS)
            cells, points = self.map.observe(view, self.alignment.support, noise, self._arm, poses, pad)
            if name in OVERVIEWS:  # it is far and coarse, and so only fills in what the others cannot see
                hidden = ~(beyond(own, points) > -WIDE).any(0)
                cells, points = cells[hidden], points[hidden]
            seen.append((cells, points))
        cells, points = (np.concatenate(arrays) for arrays in zip(*seen, strict=True))
        now, table = tuple(views.values()), self.alignment.support
        apart = ~self.load.measure(state, self._place(state), points, self.map.voxels, now, earlier, table)
        arm = self._place(state)
        lost = self.map.update(now, cells[apart], points[apart], self.load.body, arm, self.time)
        self.free.forget(lost, MOVING)
        self.load.hand_over(state, self.map.voxels)

    def _carries_alone(self, state: State, since: float) -> bool:
        """Whether what is new beside the load must have come with it, and is no hand that reaches for it."""
        moved = np.abs(state.T_base_tool - self._state_at(since).T_base_tool).max() > NARROW
        return bool(moved and not _near_tool(self.map.voxels[self.map.voxels["moved"] > since], state).any())

    def _moved_by_hand(self, state: State) -> Mask:
        voxels = self.map.voxels
        near = _near_tool(voxels, state) & (self.time < self._touched_at + _OWN_DOING_S)
        return np.asarray(
            (near | self.roles.among(voxels["label"], self.roles.in_touch - {0}))
            & (voxels["moved"] < self.time - COAST_S)
        )

    def _state_at(self, time: float) -> State:
        times = [state.time for state in self._states]
        after = min(int(np.searchsorted(times, time)), len(times) - 1)
        a, b = self._states[max(after - 1, 0)], self._states[after]
        if not a.time < time < b.time:
            return b
        joints = a.joints + (b.joints - a.joints) * (time - a.time) / (b.time - a.time)
        return replace(b, joints=joints, T_base_tool=link_poses(self._chain, joints)[-1])

    def _place(self, state: State) -> Floats32:
        poses: Floats32 = place_parts(
            self._chain, self.load.body, np.array(state.joints), float(state.gripper_width)
        )
        return poses


def _near_tool(voxels: Voxels, state: State) -> Mask:
    return np.asarray(np.linalg.norm(voxels["point"] - state.T_base_tool[:3, 3], axis=1) < _OWN_DOING)


def _job(directive: Directive) -> tuple[object, ...]:
    return directive.subtask, directive.target, directive.destination, directive.contacts


def _boxes(zones: tuple[Zone, ...]) -> Floats:
    """(zones, 2, 3): the centre and the half-sizes of each."""
    corners = np.array([(zone.low, zone.high) for zone in zones]).reshape(-1, 2, 3)
    return np.asarray(np.array([[0.5, 0.5], [-0.5, 0.5]]) @ corners)
