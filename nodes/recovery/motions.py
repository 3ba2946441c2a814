"""The moves that skills are written in. Each is a generator that yields one chunk a step."""

from collections.abc import Generator
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from carryon.conventions import CLOSED, OPEN, PERIOD_S, Floats
from carryon.geometry import pointing_down, yaw_of
from carryon.messages.perception import Sightings
from carryon.messages.rig import State

HORIZON = 12
TURN_SPEED = 1.2
LEASH, TURN_LEASH = 0.05, 0.25
"""How far a set point may run ahead of the tool, which the shield may be holding back."""
MOVE_TIMEOUT_S = 12.0
GRIPPER_TIME_S = 0.7
LOOK_TIMEOUT_S = 1.5

Result = TypeVar("Result")
Motion = Generator[tuple[Floats, float], None, Result]


class SkillFailedError(Exception):
    """The skill gives up, and says why."""


@dataclass
class Hand:
    """What a skill knows of the rig, refreshed before each step, and what it can do with it."""

    state: State
    sightings: Sightings | None
    grip: float
    stage: str = ""

    @property
    def position(self) -> Floats:
        return self.state.T_base_tool[:3, 3].copy()

    @property
    def yaw(self) -> float:
        return yaw_of(self.state.T_base_tool)

    def move(self, goal: Floats, yaw: float, speed: float, tolerance: float = 0.02) -> Motion[None]:
        """In a straight line, fingers down."""
        deadline = self.state.time + MOVE_TIMEOUT_S
        point, heading = self.position, self.yaw
        while np.linalg.norm(goal - self.position) > tolerance or abs(yaw - self.yaw) > 10 * tolerance:
            if self.state.time > deadline:
                raise SkillFailedError(f"the arm did not get there in the stage '{self.stage}'")
            point = _toward(self.position, point, LEASH)
            heading = float(np.clip(heading, self.yaw - TURN_LEASH, self.yaw + TURN_LEASH))
            times = PERIOD_S * np.arange(1, HORIZON + 1)
            points = [_toward(point, goal, speed * time) for time in times]
            headings = heading + np.clip(yaw - heading, -TURN_SPEED * times, TURN_SPEED * times)
            point, heading = points[0], headings[0]
            yield np.array([pointing_down(*pose) for pose in zip(points, headings, strict=True)]), self.grip

    def rise(self, height: float, speed: float) -> Motion[None]:
        x, y, z = self.position
        yield from self.move(np.array([x, y, max(z, height)]), self.yaw, speed)

    def set_gripper(self, closed: bool) -> Motion[None]:
        self.grip = CLOSED if closed else OPEN
        pose, done = self.state.T_base_tool.copy(), self.state.time + GRIPPER_TIME_S
        while self.state.time < done and not (closed and self.state.grasping):
            yield np.tile(pose, (HORIZON, 1, 1)), self.grip

    def locate(self, name: str) -> Motion[Floats]:
        """An object's points, from a picture taken after this call."""
        pose, asked = self.state.T_base_tool.copy(), self.state.time
        while self.state.time < asked + LOOK_TIMEOUT_S:
            if self.sightings and self.sightings.time >= asked and (found := self.sightings.find(name)):
                return found.points.copy()
            yield np.tile(pose, (HORIZON, 1, 1)), self.grip
        raise SkillFailedError(f"the {name} is not in view")


def _toward(start: Floats, goal: Floats, distance: float) -> Floats:
    gap = float(np.linalg.norm(goal - start))
    return goal if gap <= distance else start + (goal - start) * (distance / gap)
