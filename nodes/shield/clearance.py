"""Distances between the body and the obstacles, at one pose and along a path."""

from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

from carryon.conventions import Floats, Floats32
from carryon.nodes.shield.contacts import KINDS, SUPPORT
from carryon.nodes.shield.depth import LOW_X, LOW_Y, LOW_Z, NX, NY, NZ, VOXEL, Cells
from carryon.robot.body import Body, box_distance, into_part, place_parts, plane_distance
from carryon.robot.kinematics import Chain

SIGHT = 0.04
"""Slack, the distance beyond a margin, is measured up to this."""
TOLERANCE = 0.001
"""Between the poses that a sweep samples, a margin may be cut by this much."""
_BLOCK = 6
_BX, _BY, _BZ = NX // _BLOCK + 1, NY // _BLOCK + 1, NZ // _BLOCK + 1
_SWEEP_SPACING = 0.025


class Obstacles(NamedTuple):
    """Points in blocks of one kind, a few centimetres wide, so that most are dismissed a block at a time."""

    points: Floats32
    """(3, N)"""
    starts: NDArray[np.int64]
    """(B + 1,)"""
    kinds: NDArray[np.int64]
    blocks: Floats32
    """(8, B): centre, radius, velocity and speed."""
    support: float


class Scene(NamedTuple):
    """Everything that a check needs."""

    chain: Chain
    body: Body
    width: float
    obstacles: Obstacles
    margins: Floats
    """(parts, kinds)"""


@njit(cache=True)
def gather(
    points: Floats32, kinds: NDArray[np.int64], velocities: Floats32, support: float, grid: Cells
) -> Obstacles:
    """Sorts (N, 3) points into blocks. Those of a negative kind are left out."""
    count, scale = len(points), 1 / (_BLOCK * VOXEL)
    owners, keys, starts = np.empty(count, np.int64), np.empty(count, np.int64), np.zeros(count + 2, np.int64)
    total = 0
    for n in range(count):
        if kinds[n] >= 0:
            i = min(max(int((points[n, 0] - LOW_X) * scale), 0), _BX - 1)
            j = min(max(int((points[n, 1] - LOW_Y) * scale), 0), _BY - 1)
            k = min(max(int((points[n, 2] - LOW_Z) * scale), 0), _BZ - 1)
            key = ((kinds[n] * _BZ + k) * _BY + j) * _BX + i
            if grid[key] == 0:
                keys[total] = key
                total += 1
                grid[key] = total
            owners[n] = grid[key] - 1
            starts[owners[n] + 2] += 1
    block_kinds, blocks = np.empty(total, np.int64), np.zeros((8, total), np.float32)
    for b in range(total):
        grid[keys[b]], block_kinds[b] = 0, keys[b] // (_BX * _BY * _BZ)
        starts[b + 2] += starts[b + 1]
    ordered = np.empty((3, count), np.float32)
    for n in range(count):
        if kinds[n] >= 0:
            b = owners[n]
            for axis in range(3):
                ordered[axis, starts[b + 1]] = points[n, axis]
                blocks[axis, b] += points[n, axis]
                blocks[4 + axis, b] += velocities[n, axis]
            starts[b + 1] += 1
    for b in range(total):
        for row in range(7):
            blocks[row, b] /= starts[b + 1] - starts[b]
        for n in range(starts[b], starts[b + 1]):
            x, y, z = ordered[0, n] - blocks[0, b], ordered[1, n] - blocks[1, b], ordered[2, n] - blocks[2, b]
            blocks[3, b] = max(blocks[3, b], x * x + y * y + z * z)
        blocks[3, b] = np.sqrt(blocks[3, b])
        blocks[7, b] = np.sqrt(blocks[4, b] ** 2 + blocks[5, b] ** 2 + blocks[6, b] ** 2)
    return Obstacles(ordered, starts[: total + 1].copy(), block_kinds, blocks, support)


@njit(cache=True, fastmath={"contract", "reassoc", "nsz"}, error_model="numpy")
def slacks(scene: Scene, poses: Floats32, since: float, until: float, only_least: bool) -> Floats:
    """(parts, kinds) slack, against everywhere that moving points will be between two times from now.

    With `only_least`, entries other than the smallest may be too large, which saves most of the work.
    """
    points, starts, kinds, blocks, support = scene.obstacles
    halves, planes, margins, f32 = scene.body.halves, scene.body.planes, scene.margins, np.float32
    table, rough = np.empty((len(poses), KINDS)), np.empty(len(kinds), f32)
    middle, span, bound = f32((since + until) / 2), f32((until - since) / 2), SIGHT
    for part in range(len(poses) - 1, -1, -1):
        widest, lowest = -np.inf, poses[part, 2, 3] - support
        for kind in range(KINDS):
            table[part, kind], widest = SIGHT, max(widest, margins[part, kind])
        if widest == -np.inf:
            continue
        for axis in range(3):
            lowest -= abs(poses[part, 2, axis]) * halves[part, axis]
        table[part, SUPPORT] = min(SIGHT, lowest - margins[part, SUPPORT])
        for b in range(len(kinds)):
            x, y = blocks[0, b] + blocks[4, b] * middle, blocks[1, b] + blocks[5, b] * middle
            x, y, z = into_part(poses, part, x, y, blocks[2, b] + blocks[6, b] * middle)
            rough[b] = box_distance(halves, part, x, y, z) - blocks[3, b] - blocks[7, b] * span
        for b in range(len(kinds)):
            if rough[b] >= widest + bound:
                continue
            kind = kinds[b]
            nearest = ceiling = margins[part, kind] + min(table[part, kind], bound)
            moments = int(2 * blocks[7, b] * span / _SWEEP_SPACING) + 1
            for moment in range(moments):
                time = f32(since + (until - since) * (moment + 0.5) / moments)
                dx, dy, dz = blocks[4, b] * time, blocks[5, b] * time, blocks[6, b] * time
                x, y, z = into_part(poses, part, blocks[0, b] + dx, blocks[1, b] + dy, blocks[2, b] + dz)
                reach = nearest + blocks[3, b]
                if (
                    box_distance(halves, part, x, y, z) >= reach
                    or plane_distance(planes, part, x, y, z) >= reach
                ):
                    continue
                for n in range(starts[b], starts[b + 1]):
                    x, y, z = into_part(poses, part, points[0, n] + dx, points[1, n] + dy, points[2, n] + dz)
                    distance = box_distance(halves, part, x, y, z)
                    if distance < nearest:
                        nearest = min(nearest, max(distance, plane_distance(planes, part, x, y, z)))
            if nearest < ceiling:
                table[part, kind] = nearest - margins[part, kind]
                if only_least:
                    bound = table[part, kind]
    return table


@njit(cache=True)
def least_slack(scene: Scene, poses: Floats32, since: float, until: float) -> tuple[float, int]:
    """The smallest slack, and the kind of obstacle that sets it."""
    table, least, which = slacks(scene, poses, since, until, np.bool_(True)), SIGHT, np.int64(0)
    for part in range(len(table)):
        for kind in range(KINDS):
            if table[part, kind] < least:
                least, which = table[part, kind], kind
    return least, which


@njit(cache=True)
def sweep(scene: Scene, path: Floats, horizon: float) -> tuple[int, float, int]:
    """Follows straight lines in joint space through (N, 7) `path`, from its first row, until a margin is cut.

    Returns how many lines are clear, the least slack along those, and the kind of obstacle that ended
    the sweep. Each sample lies within the slack of the one before, so nothing can be stepped over.
    """
    chain, body, joints = scene.chain, scene.body, np.empty(7)
    before = place_parts(chain, body, path[0], scene.width)
    slack, kind = least_slack(scene, before, 0.0, horizon)
    least, allowance = SIGHT, max(slack, 0.0)
    for line in range(len(path) - 1):
        after = place_parts(chain, body, path[line + 1], scene.width)
        turn = 0.0
        for j in range(7):
            turn += abs(path[line + 1, j] - path[line, j])
        # No point of the arm, which is shorter than 1.3 m, strays farther from its chord than the second term.
        length, done, on_line = _largest_move(body.halves, before, after) + 0.65 * turn * turn, 0.0, least
        while done + allowance < length:
            done = min(done + allowance + TOLERANCE, length)
            for j in range(7):
                joints[j] = path[line, j] + done / length * (path[line + 1, j] - path[line, j])
            allowance, kind = least_slack(scene, place_parts(chain, body, joints, scene.width), 0.0, horizon)
            if allowance < 0:
                return line, least, kind
            on_line = min(on_line, allowance)
        before, least, allowance = after, on_line, allowance - (length - done)
    return len(path) - 1, least, kind


@njit(cache=True)
def _largest_move(halves: Floats32, before: Floats32, after: Floats32) -> float:
    """A bound on the distance between the two positions of any point of any part."""
    largest = 0.0
    for part in range(len(before)):
        move = 0.0
        for column in range(4):
            squared = 0.0
            for row in range(3):
                squared += (after[part, row, column] - before[part, row, column]) ** 2
            move += np.sqrt(squared) * (halves[part, column] if column < 3 else 1.0)
        largest = max(largest, move)
    return largest
