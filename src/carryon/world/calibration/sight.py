"""Compares where points should be with what a depth camera measures there."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from carryon.conventions import Floats
from carryon.geometry import camera_points
from carryon.messages.rig import Frame


class DepthComparison(NamedTuple):
    expected: Floats
    """The points, in the camera's frame."""
    measured: Floats
    """What the depth shows at each one's pixel, in the same frame."""
    valid: NDArray[np.bool_]
    """The point is in the picture, and its pixel is no hole."""
    turn: Floats

    def facing(self, normals: Floats) -> Floats:
        """The cosine between each base-frame normal and the way to the camera."""
        cosines: Floats = -np.sum(normals @ self.turn * self.expected, 1) / np.linalg.norm(
            self.expected, axis=1
        )
        return cosines


def look(frame: Frame, T_base_camera: Floats, points: Floats) -> DepthComparison:
    k, turn = frame.intrinsics, T_base_camera[:3, :3]
    expected = (points - T_base_camera[:3, 3]) @ turn
    pixels = np.rint(expected[:, :2] / np.maximum(expected[:, 2:], 1e-6) * k.diagonal()[:2] + k[:2, 2])
    inside = (expected[:, 2] > 0) & ((pixels >= 0) & (pixels < frame.depth.shape[::-1])).all(1)
    columns, rows = np.where(inside[:, None], pixels, 0).astype(np.intp).T
    measured = pixel_points(frame, rows, columns)
    return DepthComparison(expected, measured, inside & (measured[:, 2] > 0), turn)


def pixel_points(frame: Frame, rows: NDArray[np.intp], columns: NDArray[np.intp]) -> Floats:
    """(N, 3) in the camera's frame, whatever its pose; zero for a hole."""
    depth = np.nan_to_num(frame.depth[rows, columns], posinf=0, neginf=0)
    return camera_points(frame.intrinsics, rows, columns, depth)


def grid(frame: Frame, count: int) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The rows and columns of `count` by `count` pixels, spread evenly."""
    rows, columns = np.meshgrid(
        *(np.linspace(0, size - 1, count).astype(np.intp) for size in frame.depth.shape)
    )
    return rows.ravel(), columns.ravel()


def grid_points(frame: Frame, count: int) -> Floats:
    """The points of such a grid, without its holes."""
    points = pixel_points(frame, *grid(frame, count))
    return points[points[:, 2] > 0]
