"""Depth images: from pixels to voxels, and from a point back to what a camera measured toward it."""

from typing import Any, NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

from carryon.conventions import Floats, Floats32
from carryon.messages.rig import Frame
from carryon.robot.kinematics import Workspace
from carryon.world.supports import TABLE_HEIGHTS

VOXEL = 0.01
"""Metres."""
LOW_Z = TABLE_HEIGHTS[0]
_BESIDE, _BEHIND, _ABOVE = 0.15, 0.25, 0.4
"""Metres that the map goes beyond the tool's workspace, so that it holds the whole arm."""
MAX_CAMERAS = 4

NEAREST, FARTHEST = 0.02, 5.0
"""Metres. Depth outside this range is a hole: a camera for a table saturates there."""

_ROWS = 240
"""An image is thinned to at least so many rows, which leaves several pixels across a voxel."""
_STEP, _STEP_GROWTH = 0.004, 0.012
"""Metres, and metres for each of depth. Neighbouring pixels that differ by less are on one surface."""

Cells = NDArray[np.int32]
Grid = NDArray[np.int32]
"""Scratch space with one entry a voxel, by z, y and x. Every kernel leaves it zero.

Its shape is the map's: a box that stands on `LOW_Z`, and goes as far ahead of the base as to each side.
"""


class DepthView(NamedTuple):
    """One depth image, owned by the shield."""

    depth: Floats32
    lens: Floats32
    """fx, fy, cx, cy"""
    pose: Floats32
    """(3, 4): the camera in the base frame."""


Views = tuple[DepthView, ...]


def view_of(frame: Frame, T_base_camera: Floats) -> DepthView:
    depth, k = thinned(frame.depth), frame.intrinsics
    return DepthView(
        np.array(depth, np.float32, order="C"),
        (k[[0, 1, 0, 1], [0, 1, 2, 2]] / _stride(frame.depth)).astype(np.float32),
        np.array(T_base_camera[:3], np.float32, order="C"),
    )


def thinned(image: NDArray[Any]) -> NDArray[Any]:
    return image[:: _stride(image), :: _stride(image)]


def _stride(image: NDArray[Any]) -> int:
    return max(1, len(image) // _ROWS)


def grid_for(space: Workspace) -> Grid:
    side = round(max(space.reach + _BESIDE, 0.8 * space.length) / VOXEL)
    # With the tool in front, the elbow may still be behind the base.
    rear = min(round(max(space.rear + _BEHIND, 0.5 * space.length) / VOXEL), side)
    # Written now, so that no step pays for its pages.
    return np.full((round((space.ceiling + _ABOVE - LOW_Z) / VOXEL), 2 * side, rear + side), 0, np.int32)


@njit(cache=True)
def extent_of(grid: Grid) -> tuple[float, float, float]:
    """How far the map goes behind the base, to each side and ahead, and above it."""
    side = grid.shape[1] * VOXEL / 2
    return grid.shape[2] * VOXEL - side, side, LOW_Z + grid.shape[0] * VOXEL


@njit(cache=True, forceinline=True)
def _nearer(depth: Any, limit: Any) -> Any:
    return (depth > np.float32(NEAREST)) & (depth < limit)


@njit(cache=True, error_model="numpy")
def voxelise(view: DepthView, floor: float, noise: float, grid: Grid) -> tuple[Cells, Floats32]:
    """The voxels that hold a point higher than `floor + noise * depth²`, and the points' mean in each.

    A pixel counts if it continues a surface both along its row and along its column, or a thin line that
    stands out on both sides. That drops speckle, and the flying pixels between an edge and what lies
    behind it. One that has flown nearly as far would pass for a bump, so those just behind an edge go too.
    """
    depth, pose, f32 = view.depth, view.pose, np.float32
    height, width = depth.shape
    rays = np.empty(width, f32)
    for u in range(width):
        rays[u] = (u + 1 - view.lens[2]) / view.lens[0]
    xs, ys, zs, ids = (
        np.empty(width, f32),
        np.empty(width, f32),
        np.empty(width, f32),
        np.empty(width, np.int32),
    )
    sums, cells, count = np.empty((height * width, 4), f32), np.empty(height * width, np.int32), 0
    ax, ay, az, tx, ty, tz = pose[0, 0], pose[1, 0], pose[2, 0], pose[0, 3], pose[1, 3], pose[2, 3]
    lowest, growth, scale = f32(max(floor, LOW_Z)), f32(noise), f32(1 / VOXEL)
    rear, extent, ceiling = extent_of(grid)
    low_x, low_y, side, top = f32(-rear), f32(-extent), f32(extent - 1e-4), f32(ceiling - 1e-4)
    slots, ny, nx = grid.reshape(-1), np.int32(grid.shape[1]), np.int32(grid.shape[2])
    for v in range(1, height - 1):
        down = (f32(v) - view.lens[3]) / view.lens[1]
        bx, by, bz = (
            pose[0, 1] * down + pose[0, 2],
            pose[1, 1] * down + pose[1, 2],
            pose[2, 1] * down + pose[2, 2],
        )
        line, upper, lower = depth[v], depth[v - 1], depth[v + 1]
        for u in range(width - 2):
            d = line[u + 1]
            step = f32(_STEP) + f32(_STEP_GROWTH) * d
            along = (abs(line[u] - d) < step) | (abs(line[u + 2] - d) < step)
            across = (abs(upper[u + 1] - d) < step) | (abs(lower[u + 1] - d) < step)
            edge, back = d - f32(2) * step, d + f32(2) * step
            along |= (line[u] > back) & (line[u + 2] > back)
            across |= (upper[u + 1] > back) & (lower[u + 1] > back) & (line[u] < back)
            behind = _nearer(line[u], edge) | _nearer(line[u + 2], edge)
            behind |= _nearer(upper[u + 1], edge) | _nearer(lower[u + 1], edge)
            x, y, z = (ax * rays[u] + bx) * d + tx, (ay * rays[u] + by) * d + ty, (az * rays[u] + bz) * d + tz
            i, j, k = (x - low_x) * scale, (y - low_y) * scale, (z - f32(LOW_Z)) * scale
            valid = along & across & ~behind & (d > f32(NEAREST)) & (z > lowest + growth * d * d)
            valid &= (i >= f32(0)) & (x < side) & (abs(y) < side) & (z < top)
            cell = np.int32((np.int32(k) * ny + np.int32(j)) * nx + np.int32(i))
            xs[u], ys[u], zs[u], ids[u] = x, y, z, cell if valid else np.int32(-1)
        highest = np.int32(-1)  # in a loop of its own, as a wider sum would halve the vectors above
        for u in range(width - 2):
            highest = max(highest, ids[u])
        if highest < 0:
            continue
        for u in range(width - 2):
            if ids[u] < 0:
                continue
            slot = slots[np.uint32(ids[u])]
            if slot == 0:
                cells[count] = ids[u]
                sums[count, 0] = sums[count, 1] = sums[count, 2] = sums[count, 3] = 0
                count += 1
                slot = slots[np.uint32(ids[u])] = count
            row = np.uint32(slot - 1)
            sums[row, 0] += xs[u]
            sums[row, 1] += ys[u]
            sums[row, 2] += zs[u]
            sums[row, 3] += f32(1)
    means = np.empty((count, 3), f32)
    for n in range(count):
        slots[cells[n]] = 0
        for axis in range(3):
            means[n, axis] = sums[n, axis] / sums[n, 3]
    return cells[:count].copy(), means


@njit(cache=True, error_model="numpy", forceinline=True)
def project(view: DepthView, x: Any, y: Any, z: Any) -> tuple[int, int, float]:
    """The row, column and depth of a base-frame point. The row is -1 outside the image or on its border."""
    pose, lens = view.pose, view.lens
    x, y, z = x - pose[0, 3], y - pose[1, 3], z - pose[2, 3]
    depth = pose[0, 2] * x + pose[1, 2] * y + pose[2, 2] * z
    u = (pose[0, 0] * x + pose[1, 0] * y + pose[2, 0] * z) / depth * lens[0] + lens[2] + 0.5
    v = (pose[0, 1] * x + pose[1, 1] * y + pose[2, 1] * z) / depth * lens[1] + lens[3] + 0.5
    height, width = view.depth.shape
    if depth > NEAREST and 1 <= u < width - 1 and 1 <= v < height - 1:
        return int(v), int(u), depth
    return -1, -1, depth


@njit(cache=True, error_model="numpy")
def ray(view: DepthView, row: int, column: int) -> tuple[float, float, float]:
    """A pixel's base-frame direction, for one metre of depth."""
    pose, lens = view.pose, view.lens
    a, b = (column - lens[2]) / lens[0], (row - lens[3]) / lens[1]
    return (
        pose[0, 0] * a + pose[0, 1] * b + pose[0, 2],
        pose[1, 0] * a + pose[1, 1] * b + pose[1, 2],
        pose[2, 0] * a + pose[2, 1] * b + pose[2, 2],
    )


@njit(cache=True)
def is_valid(depth: Any) -> bool:
    return bool(NEAREST < depth < FARTHEST)


@njit(cache=True)
def seen_past(view: DepthView, x: float, y: float, z: float, aside: float) -> float:
    """How far beyond a point the camera sees, at least, there and a pixel or `aside` metres to each side.

    NaN if it cannot tell.
    """
    v, u, depth = project(view, x, y, z)
    if v < 0 or not is_valid(view.depth[v, u]):
        return np.nan
    nearest, (height, width), pixels = FARTHEST, view.depth.shape, max(1, int(aside * view.lens[0] / depth))
    for row in (max(v - pixels, 0), v, min(v + pixels, height - 1)):
        for column in (max(u - pixels, 0), u, min(u + pixels, width - 1)):
            if NEAREST < view.depth[row, column] < nearest:
                nearest = view.depth[row, column]
    return nearest - depth


@njit(cache=True)
def all_seen_past(view: DepthView, points: Floats32, aside: float) -> Floats32:
    """`seen_past` for each of (N, 3) points."""
    beyond = np.empty(len(points), np.float32)
    for n in range(len(points)):
        beyond[n] = seen_past(view, points[n, 0], points[n, 1], points[n, 2], aside)
    return beyond


def beyond(views: Views, points: Floats32 | Floats, aside: float = 0.0) -> Floats32:
    """(cameras, N): `seen_past` for each. A comparison with its NaN is false."""
    packed = np.ascontiguousarray(points, np.float32)
    return np.array([all_seen_past(view, packed, aside) for view in views]).reshape(len(views), len(points))


@njit(cache=True)
def sampled(view: DepthView, side: int) -> Floats32:
    """(side, side, 3) base-frame points from an even grid of pixels, with NaN at holes."""
    points = np.full((side, side, 3), np.nan, np.float32)
    for i in range(side):
        for j in range(side):
            row, column = i * view.depth.shape[0] // side, j * view.depth.shape[1] // side
            if is_valid(view.depth[row, column]):
                direction = ray(view, row, column)
                for axis in range(3):
                    points[i, j, axis] = view.pose[axis, 3] + direction[axis] * view.depth[row, column]
    return points
