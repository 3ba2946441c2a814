"""Unknown space: what may stand in front of a hole in a fixed camera's depth, such as glass."""

import numpy as np
from numba import njit

from carryon.conventions import Floats, Floats32

from .depth import DepthView, Grid, Views, extent_of, is_valid, padded, ray, seen_past

HEIGHT = 0.12
"""A hole blocks its line of sight from the support up to this height."""
_CELL = 0.02
_NARROWEST = 0.008
"""A hole narrower than this, where its line of sight meets the support, is speckle or an edge."""
_LASTING_S = 0.14


class Holes:
    def __init__(self, grid: Grid) -> None:
        side = 2 * round(extent_of(grid)[1] / _CELL)
        self._cells = np.full((round(HEIGHT / _CELL), side, side, 2), -np.inf)
        """When each cell first and last lay in front of a hole. The first is infinite if seen empty."""
        self._time = np.nan

    def update(self, view: DepthView, others: Views, support: float, time: float) -> Floats32:
        """(N, 3) points that stand for the unknown space."""
        first = np.isnan(self._time)
        previous, self._time = self._time, time
        return _unknown_points(view, padded(others), support, self._cells, time, previous, first)


@njit(cache=True, error_model="numpy")
def _unknown_points(
    view: DepthView,
    others: Views,
    support: float,
    cells: Floats,
    time: float,
    previous: float,
    first: bool,
) -> Floats32:
    depth, pose = view.depth, view.pose
    (height, width), side = depth.shape, cells.shape[1]
    points, count = np.empty((cells.size // 2, 3), np.float32), 0
    stride = max(2, int(view.lens[0] * 0.005))
    for row in range(0, height, stride):
        for column in range(0, width, stride):
            if is_valid(depth[row, column]):
                continue
            dx, dy, dz = ray(view, row, column)
            far = (support - pose[2, 3]) / dz
            if not 0.1 < far < 3:
                continue
            r = max(1, round(0.5 * _NARROWEST * view.lens[0] / far))
            wide = r <= row < height - r and r <= column < width - r
            for i in range(-1, 2):
                for j in range(-1, 2):
                    wide = wide and not is_valid(depth[row + i * r, column + j * r])
            for level in range(len(cells) if wide else 0):
                z = support + (level + 0.5) * _CELL
                along = (z - pose[2, 3]) / dz
                x, y = pose[0, 3] + along * dx, pose[1, 3] + along * dy
                i, j = int(x / _CELL + side / 2), int(y / _CELL + side / 2)
                if not (0 < i < side and 0 < j < side) or cells[level, j, i, 1] == time:
                    continue
                if cells[level, j, i, 1] != previous:
                    cells[level, j, i, 0] = -np.inf if first else time
                cells[level, j, i, 1] = time
                for other in range(len(others)):
                    if seen_past(others[other], x, y, z, 0.0) > 0.003:
                        cells[level, j, i, 0] = np.inf
                if time - cells[level, j, i, 0] > _LASTING_S:
                    points[count, 0], points[count, 1], points[count, 2] = x, y, z
                    count += 1
    return points[:count].copy()
