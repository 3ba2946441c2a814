"""What the cameras and the arm report, on hardware as in simulation."""

from dataclasses import dataclass, field
from typing import Annotated

import numpy as np

from carryon.conventions import Bytes, Floats, Floats32
from carryon.messages.base import Joints, Pose, Stamped, Tensor

CAMERAS = ("external", "wrist")


@dataclass(frozen=True, kw_only=True)
class Frame:
    """One camera's picture. The camera looks along +z, with x to the right and y down."""

    rgb: Annotated[Bytes, Tensor(np.uint8, (-1, -1, 3))]
    depth: Annotated[Floats32, Tensor(np.float32, (-1, -1))]
    """Metres along z. Zero or NaN is a hole: unknown, not free."""
    intrinsics: Annotated[Floats, Tensor(np.float64, (3, 3))]
    T_base_camera: Pose
    captured: float = 0.0


@dataclass(frozen=True, kw_only=True)
class Frames(Stamped):
    external: Frame
    wrist: Frame
    live: bool = False
    """Both come from real cameras, and not from a simulation or a recording."""
    fault: str = ""
    """Why the pictures cannot be trusted, such as a bumped camera. It stops all motion."""

    @property
    def views(self) -> tuple[Frame, Frame]:
        """In the order of `CAMERAS`."""
        return self.external, self.wrist

    @property
    def captured(self) -> float:
        """When the older picture was taken."""
        return min(self.external.captured, self.wrist.captured)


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
    tool_velocity: Annotated[Floats, Tensor(np.float64, (6,))] = field(default_factory=lambda: np.zeros(6))
    """Linear, then angular, in the base frame."""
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
    """The fastest that any joint can follow, for a controller that is slower than the FR3's."""
    armed: bool = True
    refusal: str = ""
    """Why the arm takes no motion until an operator acts: it isn't armed, or a reflex is not yet cleared."""
