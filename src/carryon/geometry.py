"""Poses are 4x4 matrices: `T_a_b` takes points from frame b to frame a."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from carryon.conventions import Floats, Floats32
from carryon.messages.rig import Frame


def pointing_down(position: ArrayLike, yaw: float = 0.0) -> Floats:
    """A tool pose with the fingers down. At yaw 0 they close along the base's y axis."""
    cos, sin = np.cos(yaw), np.sin(yaw)
    pose = np.array([[cos, sin, 0, 0], [sin, -cos, 0, 0], [0, 0, -1, 0], [0, 0, 0, 1]], dtype=np.float64)
    pose[:3, 3] = position
    return pose


def yaw_of(pose: Floats) -> float:
    """The heading of a pose's x axis."""
    return float(np.arctan2(pose[1, 0], pose[0, 0]))


def transformed(points: Floats, T_a_b: Floats) -> Floats:
    """(N, 3) points of frame b, in frame a."""
    moved: Floats = points @ T_a_b[:3, :3].T + T_a_b[:3, 3]
    return moved


def camera_points(k: Floats, rows: NDArray[np.intp], columns: NDArray[np.intp], depth: Floats32) -> Floats:
    """The (N, 3) camera-frame points of some pixels with their depths. `k` is the intrinsics."""
    return np.stack([(columns - k[0, 2]) / k[0, 0] * depth, (rows - k[1, 2]) / k[1, 1] * depth, depth], 1)


def back_project(frame: Frame, rows: NDArray[np.intp], columns: NDArray[np.intp]) -> Floats:
    """The (N, 3) base-frame points of some pixels. The caller leaves out those without depth."""
    points = camera_points(frame.intrinsics, rows, columns, frame.depth[rows, columns])
    return transformed(points, frame.T_base_camera)


def looking(position: ArrayLike, forward: ArrayLike, up: ArrayLike) -> Floats:
    """The pose of a camera that looks along its +z axis, with x to the right and y down."""
    pose, ahead = np.eye(4), np.divide(forward, np.linalg.norm(forward))
    right = np.cross(ahead, np.asarray(up, float))
    right /= np.linalg.norm(right)
    pose[:3] = np.column_stack([right, np.cross(ahead, right), ahead, np.asarray(position)])
    return pose
