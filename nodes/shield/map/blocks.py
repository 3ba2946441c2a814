"""Obstacle points, sorted into blocks so that a check can dismiss most of them block by block."""

from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

from carryon.conventions import Floats, Floats32

from .depth import LOW_Z, VOXEL, Grid, extent_of

_BLOCK = 6
"""Voxels a side. The rule against coming closer holds for each block by itself."""


class Obstacles(NamedTuple):
    """Each block holds points of one kind, and is a few centimetres wide."""

    points: Floats32
    """(3, N)"""
    starts: NDArray[np.int64]
    """(B + 1,)"""
    kinds: NDArray[np.int64]
    things: NDArray[np.int64]
    """Both are of the blocks, and then of the boxes. The blocks of one thing share a number."""
    blocks: Floats32
    """(8, B): centre, radius, velocity and speed."""
    boxes: Floats
    """(Z, 2, 3): the centre and the half-sizes of the table, and then of each keep-out zone."""


@njit(cache=True)
def gather(
    points: Floats32,
    kinds: NDArray[np.int64],
    things: NDArray[np.int64],
    velocities: Floats32,
    boxes: Floats,
    box_kinds: NDArray[np.int64],
    scratch: Grid,
) -> Obstacles:
    """Sorts (N, 3) points into blocks. Those of a negative kind are left out."""
    grid, (rear, side, _) = scratch.reshape(-1), extent_of(scratch)
    nz, ny, nx = (
        scratch.shape[0] // _BLOCK + 1,
        scratch.shape[1] // _BLOCK + 1,
        scratch.shape[2] // _BLOCK + 1,
    )
    count, scale = len(points), 1 / (_BLOCK * VOXEL)
    owners, keys, starts = np.empty(count, np.int64), np.empty(count, np.int64), np.zeros(count + 2, np.int64)
    total = 0
    for n in range(count):
        if kinds[n] >= 0:
            i = min(max(int((points[n, 0] + rear) * scale), 0), nx - 1)
            j = min(max(int((points[n, 1] + side) * scale), 0), ny - 1)
            k = min(max(int((points[n, 2] - LOW_Z) * scale), 0), nz - 1)
            key = ((kinds[n] * nz + k) * ny + j) * nx + i
            if grid[key] == 0:
                keys[total] = key
                total += 1
                grid[key] = total
            owners[n] = grid[key] - 1
            starts[owners[n] + 2] += 1
    block_kinds, blocks = np.empty(total, np.int64), np.zeros((8, total), np.float32)
    for b in range(total):
        grid[keys[b]], block_kinds[b] = 0, keys[b] // (nx * ny * nz)
        starts[b + 2] += starts[b + 1]
    ordered, block_things = np.empty((3, count), np.float32), np.full(total + len(boxes), -1)
    for n in range(count):
        if kinds[n] >= 0:
            b = owners[n]
            for axis in range(3):
                ordered[axis, starts[b + 1]] = points[n, axis]
                blocks[axis, b] += points[n, axis]
                blocks[4 + axis, b] += velocities[n, axis]
            starts[b + 1] += 1
            block_things[b] = things[n]
    for b in range(total):
        for row in range(7):
            blocks[row, b] /= starts[b + 1] - starts[b]
        for n in range(starts[b], starts[b + 1]):
            x, y, z = ordered[0, n] - blocks[0, b], ordered[1, n] - blocks[1, b], ordered[2, n] - blocks[2, b]
            blocks[3, b] = max(blocks[3, b], x * x + y * y + z * z)
        blocks[3, b] = np.sqrt(blocks[3, b])
        blocks[7, b] = np.sqrt(blocks[4, b] ** 2 + blocks[5, b] ** 2 + blocks[6, b] ** 2)
    all_kinds = np.concatenate((block_kinds, box_kinds))
    return Obstacles(ordered, starts[: total + 1].copy(), all_kinds, block_things, blocks, boxes)
