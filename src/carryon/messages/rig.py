"""What the cameras and the arm report, on hardware as in simulation."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np

from carryon.conventions import PERIOD_S, Bytes, Floats, Floats32
from carryon.messages.base import Joints, Pose, Spatial, Stamped

CAMERAS = ("external", "wrist")
OVERVIEWS = ("shield_left", "shield_right")


@dataclass(frozen=True, kw_only=True)
class Frame:
    """One camera's picture. The camera looks along +z, with x to the right and y down."""

    rgb: Bytes = field(default_factory=lambda: np.empty((0, 0, 3), np.uint8))
    """Height by width by 3. It is empty in a node that takes only depth."""
    depth: Floats32 = field(default_factory=lambda: np.empty((0, 0), np.float32))
    """Metres along z. Zero or NaN is a hole: unknown, not free. It is empty from a camera without depth."""
    intrinsics: Floats
    T_base_camera: Pose
    captured: float = 0.0


@dataclass(frozen=True, kw_only=True)
class Frames(Stamped):
    """The pictures of one step. They travel as one stream each: see `pictures.py`."""

    cameras: Mapping[str, Frame]
    """By name, in the rig's order."""
    overviews: Mapping[str, Frame] = field(default_factory=dict)
    """From a simulator: small depth images of the whole arm, for the shield alone."""
    live: bool = False
    """All come from real cameras, and not from a simulation or a recording."""
    fault: str = ""
    """Why the pictures cannot be trusted, such as a bumped camera. It stops all motion."""

    @property
    def external(self) -> Frame:
        return self.cameras["external"]

    @property
    def wrist(self) -> Frame:
        return self.cameras["wrist"]

    @property
    def views(self) -> tuple[Frame, ...]:
        return tuple(self.cameras.values())

    @property
    def captured(self) -> float:
        """When the oldest picture was taken."""
        return min(frame.captured for frame in self.views)

    def with_depth(self) -> Self:
        """Without the cameras that measure none."""
        return replace(self, cameras={name: each for name, each in self.cameras.items() if each.depth.size})

    def for_shield(self) -> Self:
        """With the overviews as the last cameras, and without those that measure no depth."""
        return self.replacing(**self.overviews).with_depth()

    def replacing(self, **cameras: Frame) -> Self:
        return replace(self, cameras={**self.cameras, **cameras})


@dataclass(frozen=True, kw_only=True)
class State(Stamped):
    """The arm, as measured."""

    joints: Joints
    joint_velocities: Joints
    T_base_tool: Pose
    """The tool centre point: between the fingertips, z along the fingers, which close along y."""
    gripper_width: float
    gripper_closed: bool
    """The last command executed was to close."""
    grasping: bool
    """Told to close, the fingers have come to rest apart. Derived from the width alone."""
    period: float = PERIOD_S
    """Seconds from one step of the graph to the next, and between the entries of a proposal or a release."""
    tool_velocity: Spatial = field(default_factory=lambda: np.zeros(6))
    """Linear, then angular, in the base frame."""
    wrench: Spatial = field(default_factory=lambda: np.full(6, np.nan))
    """The outside force and torque on the tool, in the base frame. NaN from an arm that measures none."""
    stopped: bool = False
    """The software stop is latched."""
    stops: int = 0
    """How often it has been latched."""
    fault: str = ""
    """Why the arm stopped by itself. It lasts until the next epoch or, from a driver, until it is cleared."""
    holding: bool = False
    """It follows no release, so the next must start where the arm is."""
    answer_s: float = 0.0
    """How long the shield's answer to the last state took, or has been awaited."""
    speed_limit: float = float("inf")
    """The fastest that the tool may be asked to move now. A real arm starts slow."""
    joint_speed_limit: float = float("inf")
    """The fastest that any joint can follow, for a controller that is slower than its arm."""
    armed: bool = True
    refusal: str = ""
    """Why the arm takes no motion until an operator acts: it isn't armed, or a reflex is not yet cleared."""
