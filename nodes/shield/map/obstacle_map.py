"""What stands above the table: one point a voxel, kept until a camera sees past it."""

from typing import Any

import numpy as np
from numba import njit
from numpy.typing import NDArray

from carryon.conventions import Floats32
from carryon.robot.body import Body, nearest_parts
from carryon.robot.kinematics import Workspace
from carryon.world.margins import NARROW, WIDE

from .depth import Cells, DepthView, Grid, Views, beyond, grid_for, voxelise

VOXELS = np.dtype(
    [
        ("point", np.float32, 3),
        ("velocity", np.float32, 3),
        ("seen", np.float64),  # when a camera last measured it
        ("moved", np.float64),  # when the thing that it belongs to last moved by itself
        ("cell", np.int32),
        ("cluster", np.int32),  # -1 for specks
        ("label", np.int16),  # 0 is unrecognised
        ("trust", np.int16),  # how many masks back the label
        ("hits", np.int16),
    ],
    align=True,
)
Voxels = NDArray[Any]
Mask = NDArray[np.bool_]

SELF_PAD = WIDE - 0.002
"""Metres. New points this close to the arm are taken for it. What keeps the wide margin is still seen."""
COAST_S = 0.6
"""A speck, or what was last seen moving, is forgotten this long after it went out of sight."""
_MIN_CLUSTER = 4
"""Voxels. Fewer are a speck."""
_CONTINUES = 4
"""Voxels. A new one continues the nearest old one within so many: a picture's way at 0.8 m/s."""
_BALL = np.indices((2 * _CONTINUES + 1,) * 3).reshape(3, -1).T - _CONTINUES
_BALL = np.array(sorted((o for o in _BALL if o @ o <= _CONTINUES**2), key=lambda o: o @ o))


def neighbours(grid: Grid, squared_voxels: int) -> NDArray[np.int64]:
    """The steps from a cell to those within a distance, the nearest first."""
    near = _BALL[(_BALL**2).sum(1) <= squared_voxels]
    return np.asarray(near @ np.array(grid.strides) // grid.itemsize)


class ObstacleMap:
    def __init__(self, space: Workspace) -> None:
        self.voxels: Voxels = np.zeros(0, VOXELS)
        self.grid = grid_for(space)
        self._continuing = neighbours(self.grid, _CONTINUES**2)

    @property
    def points(self) -> Floats32:
        return np.ascontiguousarray(self.voxels["point"])

    def observe(
        self,
        view: DepthView,
        support: float,
        noise: float,
        body: Body,
        poses: Floats32,
        pad: float = SELF_PAD,
    ) -> tuple[Cells, Floats32]:
        """One camera's voxels, without the table and the arm. `noise` is over the square of the depth."""
        cells, points = voxelise(view, support + NARROW, 3 * noise, self.grid)
        apart = nearest_parts(body, poses, points, pad)[1] < 0
        return cells[apart], points.compress(apart, 0)

    def update(
        self, views: Views, cells: Cells, points: Floats32, body: Body, poses: Floats32, time: float
    ) -> Floats32:
        """Returns where moving things were lost from sight."""
        old, slots = self.voxels, self.grid.reshape(-1)
        merged = np.zeros(len(old) + len(cells), VOXELS)
        count, again = _merge(old, cells, points, time, slots, self._continuing, merged)
        missed = old[~again]
        places = np.ascontiguousarray(missed["point"])
        # Where the arm is, nothing else can be.
        gone = (beyond(views, places) > NARROW).any(0) | (nearest_parts(body, poses, places, -NARROW)[1] >= 0)
        moving, old_news = missed["moved"] >= missed["seen"], time - missed["seen"] > COAST_S
        kept = missed[~gone & ~(old_news & (moving | (missed["cluster"] < 0)))]
        merged[count : count + len(kept)] = kept
        self.voxels = merged[: count + len(kept)]
        self.voxels["cluster"] = clusters(self.voxels["cell"].copy(), self.grid, 2)
        return np.asarray(places[~gone & old_news & moving])


@njit(cache=True)
def _merge(
    old: Voxels,
    cells: Cells,
    points: Floats32,
    time: float,
    grid: Cells,
    steps: NDArray[np.int64],
    new: Voxels,
) -> tuple[int, Mask]:
    """Fills `new` with the measured voxels. Returns their number, and which old ones are among them."""
    again, count = np.zeros(len(old), np.bool_), 0
    for i in range(len(old)):
        grid[old[i].cell] = i + 1
    sources = np.full(len(cells), -1)
    for i in range(len(cells) if len(old) else 0):
        for step in steps:
            if 0 <= cells[i] + step < len(grid) and grid[cells[i] + step]:
                sources[i] = grid[cells[i] + step] - 1
                break
    for i in range(len(old)):
        grid[old[i].cell] = 0
    for i in range(len(cells)):
        if grid[cells[i]]:  # an earlier camera has it
            continue
        voxel, grid[cells[i]] = new[count], 1
        voxel.cell, voxel.seen, voxel.moved, voxel.hits = cells[i], time, -np.inf, 1
        for axis in range(3):
            voxel.point[axis] = points[i, axis]
        if sources[i] >= 0:
            was = old[sources[i]]
            voxel.moved, voxel.label = was.moved, was.label
            if was.cell == cells[i]:
                voxel.trust, voxel.hits, again[sources[i]] = was.trust, min(was.hits + 1, 1000), True
        count += 1
    for i in range(len(cells)):
        grid[cells[i]] = 0
    return count, again


@njit(cache=True)
def clusters(cells: Cells, scratch: Grid, join: int) -> Cells:
    """Numbers the groups that touch on a grid of `join` voxels a side, with -1 for specks."""
    grid, (_, rows, columns) = scratch.reshape(-1), scratch.shape
    nx, ny = columns // join, rows // join
    homes, queue = np.empty(len(cells), np.int64), np.empty(len(cells), np.int64)
    sizes, count = np.zeros(len(cells) + 1, np.int64), 0
    for i, cell in enumerate(cells):
        x, y, z = cell % columns, cell // columns % rows, cell // (columns * rows)
        homes[i] = (z // join * ny + y // join) * nx + x // join
        grid[homes[i]] = -1
    for home in homes:
        if grid[home] < 0:
            count += 1
            grid[home], queue[0], waiting = count, home, 1
            while waiting:
                waiting -= 1
                centre = queue[waiting]
                for row in range(9):
                    first = centre + ((row // 3 - 1) * ny + row % 3 - 1) * nx - 1
                    for near in range(max(first, 0), min(first + 3, len(grid))):
                        if grid[near] < 0:
                            grid[near], queue[waiting] = count, near
                            waiting += 1
        sizes[grid[home]] += 1
    numbers = np.empty(len(cells), np.int32)
    for i, home in enumerate(homes):
        numbers[i] = grid[home] - 1 if sizes[grid[home]] >= _MIN_CLUSTER else -1
    for home in homes:
        grid[home] = 0
    return numbers
