"""Whatever rises out of the fixed cameras' view is taken to go on rising, so no detour leads over it."""

import numpy as np
from numba import njit

from carryon.conventions import Floats32

from .depth import Grid, Views, extent_of, project
from .obstacle_map import Voxels

_SPACING = 0.03
_SOLID = 30
"""Smaller clusters at the picture's edge are mostly scraps of the arm itself."""
_LOWEST = 0.25
"""What leaves the picture below this height over the table does so at its side."""


@njit(cache=True)
def _in_view(views: Views, x: float, y: float, z: float) -> bool:
    found = False
    for camera in range(len(views)):
        found = found or project(views[camera], x, y, z)[0] >= 0
    return found


@njit(cache=True)
def continued(voxels: Voxels, views: Views, table: float, grid: Grid) -> Floats32:
    """(N, 3) points, in a column above each fixed thing that the picture's edge cuts off."""
    _, extent, ceiling = extent_of(grid)
    reach, top = extent + 0.05, ceiling + 0.05
    side = int(2 * reach / _SPACING) + 1
    feet, sizes = np.full((side, side), -1), np.zeros(len(voxels) + 2, np.int64)
    for voxel in voxels:
        sizes[voxel.cluster + 1] += voxel.cluster >= 0
    for n in range(len(voxels)):
        voxel = voxels[n]
        x, y, z = voxel.point[0], voxel.point[1], voxel.point[2]
        if z < table + _LOWEST or x * x + y * y >= reach**2 or sizes[voxel.cluster + 1] < _SOLID:
            continue
        fixed = voxel.moved == -np.inf
        if fixed and _in_view(views, x, y, z) and not _in_view(views, x, y, z + _SPACING):
            feet[int((x + reach) / _SPACING), int((y + reach) / _SPACING)] = n
    points, count = np.empty(((feet >= 0).sum() * int((top - table) / _SPACING), 3), np.float32), 0
    for n in feet.ravel():
        if n >= 0:
            x, y, z = voxels[n].point[0], voxels[n].point[1], voxels[n].point[2]
            for level in range(1, int((top - z) / _SPACING) + 1):
                points[count, 0], points[count, 1], points[count, 2] = x, y, z + level * _SPACING
                count += 1
    return points[:count]
