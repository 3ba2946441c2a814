"""What may stand on the table where a fixed camera's depth has a hole, as glass leaves one.

Things don't float. So each is taken to stand where a hole's line of sight meets the table, and to rise for
as long as it stays in front of the hole. Beside a small hole, that is not far.
"""

from collections import deque

import numpy as np
from numba import njit

from carryon.conventions import Floats32
from carryon.world.margins import DEPTH

from .depth import VOXEL, DepthView, Views, beyond, is_valid, project, ray

_TALLEST = 12
"""Voxels: a drinking glass. Above that a hole is only unknown space."""
_LOWEST = 4
"""Voxels. So high a whole line of sight counts, as clear glass leaves only its edges as holes."""
_LASTING = 3
"""Pictures. A hole that is in fewer is noise."""
_FARTHEST = 2.0
"""Metres from the camera."""


class Holes:
    """Of one camera."""

    def __init__(self) -> None:
        self._cleared = np.empty(0, np.int64)
        self._lately: deque[np.ndarray] = deque(maxlen=_LASTING)

    def presumed(self, view: DepthView, others: Views, table: float) -> Floats32:
        """(N, 3) points. What another camera has seen through stays clear for as long as the hole lasts."""
        points: Floats32 = _columns(view, table)
        points = points[~(beyond((view,), points)[0] > 0)]
        places = np.floor(points / (2 * VOXEL)).astype(np.int64) @ (1 << 40, 1 << 20, 1)
        clear = np.isin(places, self._cleared) | (beyond(others, points) > 0).any(0)
        self._cleared = places[clear]
        self._lately.append(places)
        return np.asarray(points[~clear & np.all([np.isin(places, then) for then in self._lately], axis=0)])


@njit(cache=True, error_model="numpy")
def _columns(view: DepthView, table: float) -> Floats32:
    depth, pose = view.depth, view.pose
    stride = max(2, int(view.lens[0] * VOXEL))  # a voxel at one metre
    points, count = np.empty((2 * depth.size, 3), np.float32), 0
    for row in range(1, depth.shape[0] - 1, stride):
        for column in range(1, depth.shape[1] - 1, stride):
            if (
                is_valid(depth[row, column])
                or is_valid(depth[row - 1, column - 1])
                or is_valid(depth[row + 1, column + 1])
            ):
                continue
            dx, dy, dz = ray(view, row, column)
            far = (table - pose[2, 3]) / dz
            x, y, lead = pose[0, 3] + far * dx, pose[1, 3] + far * dy, 1
            for level in range(_LOWEST + 1 if 0 < far < _FARTHEST and count + _LOWEST < len(points) else 0):
                back = (level * VOXEL - DEPTH / 2) / dz
                points[count, 0], points[count, 1], points[count, 2] = (
                    x + back * dx,
                    y + back * dy,
                    table + back * dz,
                )
                count += 1
            for level in range(1, _TALLEST + 1 if 0 < far < _FARTHEST else 0):
                v, u, _ = project(view, x, y, table + level * VOXEL)
                hidden = v >= 0 and not is_valid(depth[v, u])
                lead += 1 if hidden else -1  # some of a glass's pixels show the table behind it
                if lead <= 0 or count == len(points):
                    break
                if hidden:
                    points[count, 0], points[count, 1], points[count, 2] = x, y, table + level * VOXEL
                    count += 1
    return points[:count].copy()
