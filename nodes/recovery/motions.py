"""The moves that skills are written in. Each is a generator that yields one chunk a step."""

from collections.abc import Callable, Generator
from concurrent.futures import Executor
from dataclasses import dataclass, field
from functools import partial
from typing import TypeVar

import numpy as np

from carryon.conventions import CLOSED, OPEN, Floats
from carryon.geometry import pointing_down, yaw_of
from carryon.messages.perception import Sightings
from carryon.messages.recovery import Failure
from carryon.messages.rig import Frames, State
from carryon.world.holding import is_shut

from .grasping.clearance import Arm
from .object_view import scan

HORIZON_S = 0.6
TURN_SPEED, _TURN_A_METRE = 1.5, 3.75
"""Radians a second. An arm with a low speed limit turns slowly too."""
LEASH, TURN_LEASH = 0.05, 0.25
"""How far a set point may run ahead of the tool, which the shield may be holding back."""
PATIENCE_S = 12.0
TRAVEL_PATIENCE_S, NEAR_PATIENCE_S = 2.5, 0.6
"""The first is longer than the shield waits for a passing hand."""
GRIPPER_TIME_S, CLOSING_TIME_S = 0.5, 1.5
PICTURE_TIMEOUT_S = 30.0
"""An open-vocabulary segmenter on a processor takes many seconds."""
_PROGRESS, _ROCKING = 0.002, 0.02
_CORRIDOR, _HEADROOM = 0.12, 0.06
"""The hand travels this much above all that lies this near its way."""
_LEVER = 0.1
"""Metres that a turn of one radian counts as."""

Result = TypeVar("Result")
Motion = Generator[tuple[Floats, float], None, Result]


class SkillFailedError(Exception):
    """The skill, or one attempt of it, gives up and says why."""

    def __init__(self, failure: Failure, detail: str, hopeless: bool = False) -> None:
        super().__init__(detail)
        self.failure, self.hopeless = failure, hopeless


@dataclass
class Motions:
    """What a skill knows of the rig, refreshed before each step, and what it can do with it."""

    arm: Arm
    state: State
    grip: float
    sightings: Sightings | None = None
    frames: Frames | None = None
    speed_limit: float = np.inf
    stage: str = ""
    thinker: Executor | None = None
    """In real time, where the shield waits for an answer to every step."""
    looking: bool = False
    """It waits for a picture."""
    cloud: Floats = field(default_factory=lambda: np.empty((0, 3)))
    """Of the last look."""

    @property
    def pose(self) -> Floats:
        """Of the grip frame, as are all poses of a skill."""
        return self.state.T_base_tool @ self.arm.T_tool_grip

    @property
    def _times(self) -> Floats:
        return self.state.period * np.arange(1.0, round(HORIZON_S / self.state.period) + 1)

    @property
    def position(self) -> Floats:
        return self.pose[:3, 3]

    @property
    def yaw(self) -> float:
        return yaw_of(self.pose)

    def upright_at(self, place: Floats, height: float) -> Floats:
        return pointing_down((*place[:2], height), self.yaw)

    def advance(
        self, goal: Floats, speed: float, tolerance: float = 0.02, patience: float = PATIENCE_S
    ) -> Motion[bool]:
        """In a straight line. False if the tool gets nowhere for `patience` seconds, or is far too slow."""
        length = max(_distance(self.pose, goal), _turn(self.pose, goal)[1] / _TURN_A_METRE)
        deadline = self.state.time + 4 + patience + 2 * length / min(speed, self.speed_limit)
        set_point, still_at, still_since, nearest = self.pose, self.position, self.state.time, np.inf
        times = self._times
        while (distance := _distance(self.pose, goal)) > tolerance:
            # A way round an obstacle may lead away from the goal. Rocking on the spot is no progress.
            if distance < nearest - _PROGRESS or np.linalg.norm(self.position - still_at) > _ROCKING:
                still_at, still_since, nearest = self.position, self.state.time, min(nearest, distance)
            if self.state.time > min(deadline, still_since + patience):
                return False
            set_point = _toward(self.pose, set_point, np.array([LEASH]), np.array([TURN_LEASH]))[0]
            turn_speed = min(TURN_SPEED, _TURN_A_METRE * self.speed_limit)
            chunk = _toward(set_point, goal, min(speed, self.speed_limit) * times, turn_speed * times)
            set_point = chunk[0]
            yield chunk, self.grip
        return True

    def move(
        self, goal: Floats, speed: float, tolerance: float = 0.02, patience: float = PATIENCE_S
    ) -> Motion[None]:
        if not (yield from self.advance(goal, speed, tolerance, patience)):
            raise SkillFailedError("obstructed", f"the arm did not get there in the stage '{self.stage}'")

    def rise(self, height: float, speed: float, patience: float = PATIENCE_S) -> Motion[None]:
        """As far as it gets, and without a turn, which could sweep the hand into what stands beside it."""
        goal = self.pose
        goal[2, 3] = max(goal[2, 3], height)
        yield from self.advance(self.arm.drawn_in(goal), speed, 0.03, patience)

    def travel(self, goal: Floats, speed: float, tolerance: float, hang: float = 0.0) -> Motion[bool]:
        """Up, across and down, over what the last look showed. A load hangs `hang` below the hand."""
        start, way = self.position, (goal[:3, 3] - self.position)[:2]
        offsets = self.cloud[:, :2] - start[:2]
        shares = (offsets @ way / max(float(way @ way), 1e-9)).clip(0, 1)
        beneath = np.sort(self.cloud[np.hypot(*(offsets - np.outer(shares, way)).T) < _CORRIDOR, 2])
        height = beneath[:-4].max(initial=-np.inf) + hang + _HEADROOM  # a stray depth doesn't count
        over = goal.copy()
        over[2, 3] = height
        if height > min(start[2], goal[2, 3]) and self.arm.reaches(over := self.arm.drawn_in(over)):
            yield from self.rise(height, speed, TRAVEL_PATIENCE_S)
            if height > goal[2, 3]:
                yield from self.advance(over, speed, 0.02, TRAVEL_PATIENCE_S)
        return (yield from self.advance(goal, speed, tolerance, TRAVEL_PATIENCE_S))

    def hold(self, pose: Floats) -> tuple[Floats, float]:
        return np.tile(pose, (len(self._times), 1, 1)), self.grip

    def think(self, work: Callable[[], Result]) -> Motion[Result]:
        """Holds the arm for as long as the work takes."""
        if self.thinker is None:
            return work()
        pose, outcome = self.pose, self.thinker.submit(work)
        while not outcome.done():
            yield self.hold(pose)
        return outcome.result()

    def open(self) -> Motion[None]:
        self.grip, pose, began = OPEN, self.pose, self.state.time
        while self.state.gripper_closed or self.state.time < began + GRIPPER_TIME_S:
            if self.state.time > began + CLOSING_TIME_S:
                raise SkillFailedError("obstructed", "the fingers cannot open here")
            yield self.hold(pose)

    def close(self) -> Motion[None]:
        self.grip, pose, deadline = CLOSED, self.pose, self.state.time + CLOSING_TIME_S
        while self.state.time < deadline and not self.state.grasping and not is_shut(self.state):
            yield self.hold(pose)

    def see(self, name: str = "") -> Motion[Sightings]:
        """What a picture taken after this call shows. If `name` is not in it, the next gets a chance."""
        pose, asked, missed, self.looking = self.pose, self.state.time, None, True
        while self.state.time < asked + PICTURE_TIMEOUT_S:
            if (seen := self.sightings) and seen.time >= asked and self.frames and seen.time != missed:
                if not name or seen.find(name) or missed is not None:
                    self.looking, frames, state = False, self.frames, self.state
                    self.cloud = yield from self.think(partial(scan, self.arm, frames, state))
                    return seen
                missed = seen.time
            yield self.hold(pose)
        raise SkillFailedError("unseen", "there is no fresh picture")


def _turn(start: Floats, goal: Floats) -> tuple[Floats, float]:
    """The axis, in the base's frame, and the angle of the turn from one pose to the other."""
    rotation = goal[:3, :3] @ start[:3, :3].T
    axis = np.linalg.svd(rotation - np.eye(3))[2][2]
    sine = (rotation - rotation.T)[[2, 0, 1], [1, 2, 0]] @ axis / 2
    return axis * np.copysign(1, sine), float(np.arctan2(abs(sine), (np.trace(rotation) - 1) / 2))


def _distance(a: Floats, b: Floats) -> float:
    angle = np.arccos(np.clip(((a[:3, :3] * b[:3, :3]).sum() - 1) / 2, -1, 1))
    return float(max(np.linalg.norm(a[:3, 3] - b[:3, 3]), _LEVER * angle))


def _toward(start: Floats, goal: Floats, distances: Floats, angles: Floats) -> Floats:
    """The poses that are at most so far, and turned by at most so much, from `start` on the way to `goal`."""
    way, (axis, angle) = goal[:3, 3] - start[:3, 3], _turn(start, goal)
    cross, turned = np.cross(np.eye(3), axis), np.minimum(angles, angle)[:, None, None]
    poses = np.tile(start, (len(distances), 1, 1))
    poses[:, :3, :3] = (np.eye(3) + np.sin(turned) * cross + (1 - np.cos(turned)) * cross @ cross) @ start[
        :3, :3
    ]
    poses[:, :3, 3] += np.minimum(distances / max(float(np.linalg.norm(way)), 1e-9), 1)[:, None] * way
    return poses
