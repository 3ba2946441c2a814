"""What a world offers to `carryon eval`."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ids = NDArray[np.intp]
Goal = tuple[str, ...]
"""A relation and the names of its bodies, such as `("in", "carrot", "bowl")`. A region is a site's name."""


class WorldError(Exception):
    """Its message is meant for the user."""


@dataclass(frozen=True)
class TaskSetup:
    instruction: str
    steps: int
    """The world's own limit."""
    things: tuple[str, ...] = ()
    """The bodies that the task is about. These, and what they stand on, may be touched."""
    goals: tuple[Goal, ...] = ()
    """In the order in which to reach them. The script and the judge go by them. They are never the score."""
    supports: tuple[str, ...] = ()
    """Bodies that may be touched and are no things, such as the table."""
    obstacles: tuple[str, ...] = ()
    """Bodies of which neither the script nor the masks know. Moving one by 1 mm is a `collision`."""


@dataclass(frozen=True)
class ArmLayout:
    """Where the arm is in the world's MuJoCo model."""

    base: str
    """A body."""
    tool: str
    """A site between the fingertips."""
    pads: tuple[str | int, str | int]
    """The geoms that grip."""
    approach: tuple[float, float, float] = (0, 0, 1)
    """The direction of the fingers, in the site's frame."""
    speed: float = 0.5
    """The fastest that actions move the tool, in metres a second. `joint_speed` is in radians."""
    joint_speed: float = 2.5
    closed_width: float = 0.0
    """Between the pads, when they have closed on nothing."""


class Servo(Protocol):
    """What a world's actions mean. Poses are the tool's in the world's frame, and a grip of 1 closes."""

    size: int
    stride: float
    """How far a script moves the tool in a step."""

    def predict(self, pose: Floats, twist: Floats, actions: Floats) -> tuple[Floats, Floats]:
        """The poses and grips that these actions lead to, one a step."""

    def along(self, pose: Floats, poses: Floats, grips: Floats) -> Floats:
        """The actions that take the tool from `pose` through `poses`."""

    def toward(self, pose: Floats, twist: Floats, goal: Floats, grip: float) -> Floats:
        """The one action that takes the moving tool to a shield's set point."""


class Environment(ABC):
    """The four abstract methods are enough for `bare`, with a policy that acts in the world's own numbers.

    Contacts need `model`, `data` and `arm`. Disturbances, harnesses and policies that give poses also need
    `servo` and `cameras`.
    """

    period = 0.05
    model: Any = None
    data: Any = None
    arm: ArmLayout | None = None
    servo: Servo | None = None
    cameras: Mapping[str, str] = {}
    """The model's names for the cameras `external` and `wrist`."""
    picture_size = 256
    shown_groups: Sequence[int] = (0, 1, 2)
    """The geom groups in the world's own pictures."""
    packages: Sequence[str] = ()
    """Those whose versions a report names."""

    @abstractmethod
    def tasks(self) -> list[str]: ...

    @abstractmethod
    def reset(self, task: str, seed: int) -> TaskSetup:
        """The start must depend on nothing but the task and the seed."""

    @abstractmethod
    def observe(self) -> dict[str, Any]:
        """The world's own observation. The pictures of `cameras` are added to it."""

    @abstractmethod
    def step(self, action: Floats) -> bool:
        """Returns the world's own check of success."""

    def expert(self, steps: int) -> Floats | None:
        """The next actions of the world's own script. With None, the script that follows `goals` acts."""
        return None

    def restore(self, closed: bool) -> bool:
        """Brings the controller in line with a state that was just put into `data`, for a replay.

        True says that nothing else is left of the last episode, so that the next replay needs no reset.
        """
        return False

    def quantities(self) -> dict[str, Floats]:
        """Those of a preset's `states` for which the world has numbers of its own."""
        return {}
