"""Checks a path and the stop that follows it, for the guarantees in docs/safety.md. It has no memory."""

from math import ceil
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from carryon.conventions import Floats, Floats32, lease_s
from carryon.messages.control import Release, ShieldAction
from carryon.messages.rig import State
from carryon.robot import self_collision
from carryon.robot.body import nearest_parts, place_parts, travels
from carryon.robot.description import Robot

from ..map.depth import VOXEL
from ..map.response import roll_out
from .clearance import TOLERANCE, Scene, eased, part_slack, sweep
from .limits import allowed_share, tool_travel
from .margins import CREEPING, FREE, ITSELF, LIMIT, MOVING, UNKNOWN, is_hand, margin_table

_SOONEST_S = 0.3
"""A lease and a stop are over by then, so moving obstacles are followed at least that far ahead."""
_ROUNDING = 1e-6


class Situation(NamedTuple):
    """All that a verdict rests on, beside the scene."""

    state: State
    start: Floats
    """The last set point."""
    stride: Floats
    """From the set point before that."""
    speed_limit: float
    rate: float
    """Of the arm's response: see `response.py`."""
    tracking_errors: Floats
    """Metres, for each part."""
    surveyed: Floats
    """The corners of the box in which the scene marks unknown space. Outside it, all is unknown."""
    carried: Floats32
    """(N, 3) points round the load and the tool's shapes, in the tool's frame."""
    age: float = 0.0
    """Seconds since the pictures that the scene is from."""
    press: float = VOXEL
    """However free the hand is to touch the table, it is sent no deeper into it than this."""


class Breach(NamedTuple):
    kind: int
    part: int = -1
    obstacle: int = -1


class Verifier:
    def __init__(self, robot: Robot, scene: Scene, situation: Situation) -> None:
        self.scene = scene = scene._replace(since=0.0, until=max(scene.until, _SOONEST_S + situation.age))
        self.robot, self.situation, self._joints = robot, situation, np.array(situation.state.joints)
        self.table = margin_table(scene.body, situation.tracking_errors)
        self.here = self.place(self._joints)
        self._velocities = np.array(situation.state.joint_velocities)
        self.margins: Floats32 = eased(scene, self.here, self.table, situation.press)
        self._views = [(scene, self.margins)]
        if (moving := scene.obstacles.kinds == MOVING).any():
            still = scene._replace(until=0.0)
            self._views.append((still, eased(still, self.here, self.table, situation.press)))
            self._leave_room_to_flee(moving)
        self.steps = ceil(lease_s(scene.chain.period) / scene.chain.period - _ROUNDING)
        """The arm runs at most this many set points of one release."""
        self._own_gaps = self._gaps_to_itself(self._joints) - _ROUNDING

    def place(self, joints: Floats) -> Floats32:
        poses: Floats32 = place_parts(self.scene.chain, self.scene.body, joints, self.scene.width)
        return poses

    def release(
        self, joints: Floats, gripper: Floats, action: ShieldAction, reason: str
    ) -> tuple[Release | None, Breach | None]:
        """The set points up to the first that breaks a guarantee, if there are any, and what that breaks."""
        now, chain = self.situation, self.scene.chain
        path = np.vstack([now.start, joints[: min(self.steps, len(gripper))]])
        if len(path) < 2 or not (np.isfinite(path).all() and np.isfinite(gripper).all()):
            return None, Breach(LIMIT)
        strides = np.vstack([now.stride, np.diff(path, axis=0)])
        followed, rests, stopping_s = roll_out(chain, self._joints, self._velocities, path, now.rate)
        count, breach = 0, None
        for k in range(1, len(path)):
            if breach := (
                self._beyond_limits(path[k - 1], path[k], strides[k - 1])
                or self._sweep(path[k - 1], path[k], chain.period)
                or self._sweep(followed[k - 1], followed[k], chain.period)
                or self._sweep(followed[k], rests[k], stopping_s[k])
                or self._folds(path[k - 1], path[k])
                or self._folds(path[k], rests[k])
                or self._leaves_survey(rests[k])
                or self._fingers_breach(path[k], gripper[k - 1] > 0.5)
            ):
                break
            count = k
        release = Release(joints=path[1 : count + 1], gripper=gripper[:count], action=action, reason=reason)
        return release if count else None, breach

    def _leave_room_to_flee(self, moving: NDArray[np.bool_]) -> None:
        """A refusal ends in the stop, so what comes no closer to a moving thing than that is no worse.

        To leave the thing's track, one part may have to near it. There the whole arm's distance counts.
        """
        now, things = self.situation, self.scene.obstacles.things
        stop = roll_out(self.scene.chain, self._joints, self._velocities, self._joints[None], now.rate)[1][0]
        for view, margins in self._views:
            np.minimum(
                margins, eased(view, self.place(stop), self.table, now.press), out=margins, where=moving
            )
        for thing in np.unique(things[moving]):
            own = (self.margins > FREE) & moving & (things == thing)
            self.margins[own] = self.margins[own].min()

    def _beyond_limits(self, start: Floats, end: Floats, stride: Floats) -> Breach | None:
        chain, speed = self.scene.chain, self.situation.speed_limit
        within = allowed_share(chain, start, end, stride, speed) > 1 - _ROUNDING
        within = within and tool_travel(chain, start, end) < speed * chain.period + _ROUNDING
        return None if within else Breach(LIMIT)

    def _sweep(self, start: Floats, end: Floats, seconds: float) -> Breach | None:
        for scene, margins in self._views:
            part, obstacle = sweep(scene, margins, start, end, seconds)
            if part >= 0:
                return Breach(int(scene.obstacles.kinds[obstacle]), part, obstacle)
        return None

    def _folds(self, start: Floats, end: Floats) -> Breach | None:
        """Two links that are a margin apart at both ends of a stretch of two margins cannot meet on it."""
        way = travels(self.scene.body, self.place(start), self.place(end)).max()
        stretches = int(way / (2 * self_collision.MARGIN)) + 1
        for stretch in range(1, stretches + 1):
            if (self._gaps_to_itself(start + (end - start) * stretch / stretches) < self._own_gaps).any():
                return Breach(ITSELF)
        return None

    def _gaps_to_itself(self, joints: Floats) -> Floats:
        """Between two links, and from what the hand carries to a link. Both are at most the margin."""
        gaps, carried = np.full(2, self_collision.MARGIN), self.situation.carried
        gaps[0] = self.robot.self_collision.distance(joints)
        if len(carried):
            tool, poses = self.robot.tool_pose(joints).astype(np.float32), self.place(joints)
            links = poses[: is_hand(self.scene.body).argmax()]  # the hand's parts come last
            points = carried @ tool[:3, :3].T + tool[:3, 3]
            gaps[1] = nearest_parts(self.scene.body, links, points, self_collision.MARGIN)[0].min()
        return gaps

    def _leaves_survey(self, joints: Floats) -> Breach | None:
        poses, (low, high) = self.place(joints), self.situation.surveyed
        extents = (np.abs(poses[:, :, :3]) * self.scene.body.halves[:, None]).sum(2)
        inside = (poses[:, :, 3] - extents > low).all() and (poses[:, :, 3] + extents < high).all()
        return None if inside else Breach(UNKNOWN)

    def _fingers_breach(self, joints: Floats, closing: bool) -> Breach | None:
        """On their way shut, or fully open, if they are told to change."""
        if closing == self.situation.state.gripper_closed:
            return None
        scene, end = self.scene, 0.0 if closing else self.robot.gripper.max_width
        slacks = np.empty(self.margins.shape[2], np.float32)
        for width in np.linspace(end, scene.width, int(abs(end - scene.width) / (4 * TOLERANCE)) + 1):
            poses = place_parts(scene.chain, scene.body, joints, width)
            for part in np.flatnonzero(scene.body.slides.any(1)).tolist():
                slack, obstacle = part_slack(
                    scene, poses, part, self.margins[CREEPING, part], 0.0, False, slacks
                )
                if slack < 0:
                    return Breach(int(scene.obstacles.kinds[obstacle]), part, obstacle)
        return None
