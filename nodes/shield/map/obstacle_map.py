"""What stands above the support: one point a voxel, kept until a camera sees past it."""

from typing import Any

import numpy as np
from numba import njit
from numpy.typing import NDArray

from carryon.conventions import Floats32
from carryon.robot.body import Body, nearest_parts
from carryon.robot.kinematics import Workspace

from .depth import Cells, DepthView, Grid, Views, all_seen_past, grid_for, voxelise

VOXELS = np.dtype(
    [
        ("point", np.float32, 3),
        ("velocity", np.float32, 3),
        ("seen", np.float64),  # when a camera last measured it
        ("moved", np.float64),  # when the thing that it belongs to last moved
        ("cell", np.int32),
        ("cluster", np.int32),  # -1 for specks
        ("label", np.int16),  # 0 is unrecognised
        ("trust", np.int16),  # how many masks back the label; 0 if it is borrowed from a neighbour
        ("hits", np.int16),
        ("cameras", np.int16),  # a bit for each that measured it last
    ],
    align=True,
)
Voxels = NDArray[Any]

SUPPORT_BAND = 0.004
"""Points this close to the support, plus three times its noise, belong to it."""
SELF_PAD = 0.018
"""New points this close to the arm or its load are taken for the arm."""
_MIN_CLUSTER = 4
_COAST_S = 0.6
_SCRAP, _SCRAP_S = 30, 3.0
_JOIN = 2
"""Voxels are clustered in cells of this many a side."""


class ObstacleMap:
    def __init__(self, space: Workspace) -> None:
        self.voxels: Voxels = np.zeros(0, VOXELS)
        self.grid = grid_for(space)

    def observe(
        self, view: DepthView, support: float, noise: float, body: Body, poses: Floats32
    ) -> tuple[Cells, Floats32]:
        """One camera's voxels, without the support and the arm."""
        cells, points = voxelise(view, support + SUPPORT_BAND, 3 * noise, self.grid)
        apart = nearest_parts(body, poses, points, SELF_PAD)[1] < 0
        return cells[apart], points.compress(apart, 0)

    def update(
        self,
        views: Views,
        riding: list[bool],
        seen: list[tuple[Cells, Floats32]],
        body: Body,
        poses: Floats32,
        time: float,
    ) -> None:
        cells, points = (np.concatenate(arrays) for arrays in zip(*seen, strict=True))
        # Where the arm is, nothing else can be.
        old = self.points
        gone = nearest_parts(body, poses, old, -0.004)[1] >= 0
        for view, rides in zip(views, riding, strict=True):  # a camera on the arm is nearer, and less noisy
            gone |= all_seen_past(view, old, 0.0) > (0.003 if rides else 0.005)
        cameras = np.repeat(1 << np.arange(len(seen)), [len(own) for own, _ in seen])
        merged = np.zeros(len(self.voxels) + len(cells), VOXELS)
        slots = self.grid.reshape(-1)
        self.voxels = merged[: _merge(self.voxels, gone, cells, points, cameras, time, slots, merged)]
        _cluster(self.voxels, self.grid)
        # A scrap that something movable left in a hidden spot would otherwise block for ever.
        left = np.isfinite(self.voxels["moved"]) & (self.voxels["seen"] < time - _SCRAP_S)
        if left.any():
            clusters = self.voxels["cluster"] + 1
            self.voxels = self.voxels[~left | (np.bincount(clusters)[clusters] > _SCRAP)]

    @property
    def points(self) -> Floats32:
        return np.ascontiguousarray(self.voxels["point"])


@njit(cache=True)
def _merge(
    old: Voxels,
    gone: NDArray[np.bool_],
    cells: Cells,
    points: Floats32,
    cameras: NDArray[np.int64],
    time: float,
    grid: Cells,
    merged: Voxels,
) -> int:
    """Fills `merged` with the measured voxels and those old ones that may still be there."""
    count = 0
    for i in range(len(cells)):
        if grid[cells[i]] == 0:
            new = merged[count]
            new.cell, new.seen, new.moved, new.hits = cells[i], time, -np.inf, 1
            count += 1
            grid[cells[i]] = count
        merged[grid[cells[i]] - 1].cameras |= cameras[i]
        for axis in range(3):
            merged[grid[cells[i]] - 1].point[axis] = points[i, axis]
    for i in range(len(old)):
        was = old[i]
        if grid[was.cell] > 0:
            new = merged[grid[was.cell] - 1]
            new.moved, new.label, new.trust, new.hits = (
                was.moved,
                was.label,
                was.trust,
                min(was.hits + 1, 1000),
            )
            continue
        # Neither a speck nor something that was last seen moving is likely to be there still.
        fleeting = (was.cluster < 0 and was.hits < 3) or was.moved >= was.seen
        if not gone[i] and not (fleeting and time - was.seen > _COAST_S):
            merged[count] = was
            count += 1
    for i in range(len(cells)):
        grid[cells[i]] = 0
    return count


@njit(cache=True)
def _cluster(voxels: Voxels, scratch: Grid) -> None:
    """Numbers the connected groups of voxels."""
    grid, (_, rows, columns) = scratch.reshape(-1), scratch.shape
    nx, ny = columns // _JOIN + 2, rows // _JOIN + 2
    homes, queue = np.empty(len(voxels), np.int64), np.empty(len(voxels), np.int64)
    sizes = np.zeros(len(voxels) + 1, np.int64)
    for i in range(len(voxels)):
        cell = voxels[i].cell
        x, y, z = cell % columns, cell // columns % rows, cell // (columns * rows)
        homes[i] = ((z // _JOIN + 1) * ny + y // _JOIN + 1) * nx + x // _JOIN + 1
        grid[homes[i]] = -1
    clusters = 0
    for home in homes:
        if grid[home] < 0:
            clusters += 1
            grid[home], queue[0], waiting = clusters, home, 1
            while waiting:
                waiting -= 1
                centre = queue[waiting]
                for dz in range(-1, 2):
                    for dy in range(-1, 2):
                        for dx in range(-1, 2):
                            near = centre + (dz * ny + dy) * nx + dx
                            if grid[near] < 0:
                                grid[near], queue[waiting] = clusters, near
                                waiting += 1
        sizes[grid[home]] += 1
    for i in range(len(voxels)):
        voxels[i].cluster = grid[homes[i]] - 1 if sizes[grid[homes[i]]] >= _MIN_CLUSTER else -1
    for home in homes:
        grid[home] = 0
