"""Where nothing is: a lattice of the times at which a camera saw through each place, or the arm was in it."""

import numpy as np
from numba import njit
from numpy.typing import NDArray

from carryon.conventions import Floats, Floats32
from carryon.robot.body import Body, box_distance, into_part, plane_distance

from .depth import FARTHEST, LOW_Z, VOXEL, DepthView, Grid, Views, extent_of, project
from .obstacle_map import Voxels, clusters

SPACING = 0.02
"""Metres. A shadow or a hole in the depth that is under two spacings thick is taken to hide nothing."""
LASTS_S = 10.0
"""Free space that nobody watches is unknown again after this: about the time that one task takes."""
_NEAR = 0.2
"""Metres round the arm that are surveyed with each picture: a lease and a stop at any usual speed."""
_LAYERS = 2
"""Layers of the rest that each picture is asked about. All then have their turn in about 2 s."""
_NEVER, _ALL = np.float32(-np.inf), np.full(3, np.inf)

Range = NDArray[np.int64]
"""(2, 3): the first index along x, y and z, and the one after the last."""


class FreeSpace:
    def __init__(self, grid: Grid, clear: Floats) -> None:
        """`clear` holds the centres and half-sizes of the boxes that the user vouches for."""
        rear, side, top = extent_of(grid)
        self._origin = np.array([-rear, -side, LOW_Z]) + SPACING / 2
        self._size = np.round((np.array([side, side, top]) - self._origin) / SPACING).astype(np.int64)
        self._seen = np.full(self._size[::-1], _NEVER)
        """Seconds after the first picture, by z, y and x."""
        for centre, half in clear:
            self._part(self._range(centre - half, centre + half))[:] = np.inf
        self._began, self._layer, self._turn = np.nan, 0, False
        self.surveyed = np.zeros((2, 3))
        """The corners of the box in which `frontier` is complete."""
        self.frontier = np.empty((0, 3), np.float32)
        """Points just inside unknown space."""

    def update(self, views: Views, body: Body, poses: Floats32, table: float, time: float) -> None:
        extents = (np.abs(poses[:, :, :3]) * body.halves[:, None]).sum(2)
        lows, highs = poses[:, :, 3] - extents, poses[:, :, 3] + extents
        self.surveyed = np.array([lows.min(0) - _NEAR, highs.max(0) + _NEAR])
        near, far = self._range(*self.surveyed), self._range(np.array([-np.inf, -np.inf, table]), _ALL)
        ground = near[0, 2] = far[0, 2]
        if first := bool(np.isnan(self._began)):
            self._began = time
        else:
            self._layer = (self._layer + _LAYERS) % (far[1, 2] - ground)
            far[:, 2] = ground + self._layer, min(ground + self._layer + _LAYERS, far[1, 2])
        now, self._turn = time - self._began, not self._turn
        for view in views:
            _look(self._seen, self._origin, far, 0, 1, view, now)
            if not first:  # every other layer, in turn
                _look(self._seen, self._origin, near, int(self._turn), 2, view, now)
        _occupy(self._seen, self._origin, self._range(lows, highs), body, poses, now)
        self.frontier = _frontier(self._seen, self._origin, near, now - LASTS_S)

    def drop_pockets(self, voxels: Voxels, grid: Grid, table: float) -> None:
        """Things don't float. So nothing hides in a pocket, such as the arm's shadows leave, that adjoins
        neither the table, nor a thing, nor the space beyond the survey."""
        points, (low, high) = self.frontier, self.surveyed
        cells = np.ravel_multi_index(
            ((points - self._origin + SPACING / 2) / VOXEL).round().astype(int).T[::-1], grid.shape, "clip"
        )
        groups = clusters(np.append(cells, voxels["cell"]).astype(np.int32), grid, 2) + 1
        low, high = (
            np.maximum(low, [*self._origin[:2], table]),
            np.minimum(high, self._origin + SPACING * self._size),
        )
        anchors = np.append(
            ((points < low + 2 * SPACING) | (points > high - 2 * SPACING)).any(1), voxels["cluster"] >= 0
        )
        self.frontier = points[(np.bincount(groups, anchors) > 0)[groups[: len(points)]]]

    def forget(self, points: Floats32, reach: float) -> None:
        """Something may have gone anywhere this near to the points."""
        if len(points):
            part = self._part(self._range(points.min(0) - reach, points.max(0) + reach))
            part[np.isfinite(part)] = _NEVER

    def unknown(self, height: float, time: float) -> Floats32:
        """For display: a filled slice, at half the lattice's resolution."""
        layer = int(np.clip((height - self._origin[2]) / SPACING, 0, len(self._seen) - 2))
        unseen = ~(self._seen[layer : layer + 2].max(0) >= time - self._began - LASTS_S)
        rows, columns = np.nonzero(
            unseen[:-1:2, :-1:2] & unseen[1::2, :-1:2] & unseen[:-1:2, 1::2] & unseen[1::2, 1::2]
        )
        corners = np.column_stack([2 * columns, 2 * rows, np.full_like(rows, layer)])
        return np.asarray(self._origin + (corners + 0.5) * SPACING, np.float32)

    def _range(self, low: Floats, high: Floats) -> Range:
        return np.asarray(
            np.ceil((np.array([low, high]) - self._origin) / SPACING).clip(0, self._size), np.int64
        )

    def _part(self, cells: Range) -> Floats32:
        return self._seen[tuple(map(slice, *cells[:, ::-1]))]


@njit(cache=True, error_model="numpy")
def _look(
    seen: Floats32, origin: Floats, cells: Range, skip: int, every: int, view: DepthView, now: float
) -> None:
    image, recent = view.depth, now - LASTS_S / 10  # renewing these would only cost time
    for k in range(cells[0, 2] + skip, cells[1, 2], every):
        for j in range(cells[0, 1], cells[1, 1]):
            y, z, times = np.float32(origin[1] + j * SPACING), np.float32(origin[2] + k * SPACING), seen[k, j]
            for i in range(cells[0, 0], cells[1, 0]):
                if times[i] < recent:
                    row, column, depth = project(view, np.float32(origin[0] + i * SPACING), y, z)
                    if row >= 0 and depth < image[row, column] < FARTHEST:
                        times[i] = now


@njit(cache=True)
def _occupy(seen: Floats32, origin: Floats, ranges: Range, body: Body, poses: Floats32, now: float) -> None:
    halves, planes, f32 = body.halves, body.planes, np.float32
    for part in range(len(poses)):
        for k in range(ranges[0, part, 2], ranges[1, part, 2]):
            for j in range(ranges[0, part, 1], ranges[1, part, 1]):
                for i in range(ranges[0, part, 0], ranges[1, part, 0]):
                    if seen[k, j, i] >= now - LASTS_S / 10:
                        continue
                    x, y, z = origin[0] + i * SPACING, origin[1] + j * SPACING, origin[2] + k * SPACING
                    x, y, z = into_part(poses, part, f32(x), f32(y), f32(z))
                    if box_distance(halves, part, x, y, z) < 0 and plane_distance(planes, part, x, y, z) < 0:
                        seen[k, j, i] = now


@njit(cache=True)
def _frontier(seen: Floats32, origin: Floats, cells: Range, since: float) -> Floats32:
    """The middles of the cubes of eight unknown places that have a neighbour which is no such cube."""
    (x0, y0, z0), (x1, y1, z1) = cells[0], cells[1]
    cubes = np.zeros((max(z1 - z0 - 1, 0), max(y1 - y0 - 1, 0), max(x1 - x0 - 1, 0)), np.bool_)
    (nz, ny, nx), lately, count = cubes.shape, np.float32(since), 0
    rods = np.empty(nx + 1, np.bool_)
    for k in range(nz):
        for j in range(ny):
            a, b = seen[z0 + k, y0 + j, x0:], seen[z0 + k, y0 + j + 1, x0:]
            c, d = seen[z0 + k + 1, y0 + j, x0:], seen[z0 + k + 1, y0 + j + 1, x0:]
            for i in range(nx + 1):
                rods[i] = (a[i] < lately) & (b[i] < lately) & (c[i] < lately) & (d[i] < lately)
            for i in range(nx):
                cubes[k, j, i] = rods[i] & rods[i + 1]
    points = np.empty((cubes.size, 3), np.float32)
    for k in range(nz):
        for j in range(ny):
            row, front, back = cubes[k, j], cubes[k, max(j - 1, 0)], cubes[k, min(j + 1, ny - 1)]
            below, above = cubes[max(k - 1, 0), j], cubes[min(k + 1, nz - 1), j]
            for i in range(nx):
                if row[i] and not (
                    row[max(i - 1, 0)] & row[min(i + 1, nx - 1)] & front[i] & back[i] & below[i] & above[i]
                ):
                    points[count, 0] = origin[0] + (x0 + i + 0.5) * SPACING
                    points[count, 1] = origin[1] + (y0 + j + 0.5) * SPACING
                    points[count, 2] = origin[2] + (z0 + k + 0.5) * SPACING
                    count += 1
    return points[:count].copy()
