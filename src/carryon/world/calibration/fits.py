"""The types that the fits share: a shot of the arm, a fitted pose, and the gap between two poses."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy.spatial.transform import Rotation

from carryon.conventions import Floats
from carryon.errors import CarryOnError
from carryon.messages.rig import Frame

MIN_SHOTS = 8
MAX_SCALE_ERROR = 0.05
"""Of a camera's depth. Beyond it, the camera is damaged, or its unit is wrong."""


class BadFitError(CarryOnError):
    """The pictures don't settle a pose. More of them, or better ones, may."""


class Shot(NamedTuple):
    """The depth cameras' pictures of the arm at rest. Their poses are never read."""

    joints: Floats
    frames: Mapping[str, Frame]


class Gap(NamedTuple):
    metres: float
    radians: float

    def exceeds(self, limit: "Gap") -> bool:
        return self.metres > limit.metres or self.radians > limit.radians

    def __str__(self) -> str:
        return f"{1000 * self.metres:.1f} mm and {np.degrees(self.radians):.2f}°"


MAX_UNCERTAINTY = Gap(0.005, np.radians(0.5))


class Fit(NamedTuple):
    pose: Floats
    residual: float
    """The root mean square distance of the fitted depth from the model, in metres."""
    uncertainty: Gap
    """As far as the pictures show it."""
    depth_scale: float
    """What the camera's depth must be multiplied by."""


def rescaled(frame: Frame, depth_scale: float) -> Frame:
    return replace(frame, depth=frame.depth * np.float32(depth_scale))


def gap(one: Floats, other: Floats) -> Gap:
    turn = Rotation.from_matrix(one[:3, :3].T @ other[:3, :3])
    return Gap(float(np.linalg.norm(one[:3, 3] - other[:3, 3])), float(turn.magnitude()))


def nudged(pose: Floats, shift: Floats, turn: Floats) -> Floats:
    """The pose, moved by a vector and turned by a rotation vector, both in its own frame."""
    change = np.eye(4)
    change[:3, :3], change[:3, 3] = Rotation.from_rotvec(turn).as_matrix(), shift
    return pose @ change
