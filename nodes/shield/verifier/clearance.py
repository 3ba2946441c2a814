"""Distances between the body and the obstacles, at one pose and along a path.

Slack is the distance beyond a margin. It is negative where a margin is cut.
"""

from typing import NamedTuple

import numpy as np
from numba import njit

from carryon.conventions import Floats, Floats32
from carryon.robot.body import Body, box_distance, into_part, place_parts, plane_distance
from carryon.robot.kinematics import Chain

from ..map.blocks import Obstacles
from .contacts import KEEP_OUT, KINDS, SUPPORT

SIGHT = 0.04
"""Slack is measured up to this."""
TOLERANCE = 0.0015
"""Between the poses that a sweep samples, a margin may be cut by this much."""
_SWEEP_SPACING = 0.025
NO_ZONES = np.empty((0, 2, 3))


class ObstacleScene(NamedTuple):
    """Everything that a check needs."""

    chain: Chain
    body: Body
    width: float
    obstacles: Obstacles
    margins: Floats
    """(parts, kinds)"""
    keep_out: Floats = NO_ZONES
    """(zones, 2, 3): the centre and the half-sizes of each box."""


@njit(cache=True)
def _box_gap(poses: Floats32, halves: Floats32, part: int, box: Floats) -> float:
    """The widest gap along any axis of a part's box or of an upright one: at most their distance."""
    gap = -np.inf
    for a in range(3):
        upright, along, reach = abs(poses[part, a, 3] - box[0, a]) - box[1, a], 0.0, float(halves[part, a])
        for b in range(3):
            upright -= abs(poses[part, a, b]) * halves[part, b]
            along += poses[part, b, a] * (poses[part, b, 3] - box[0, b])
            reach += abs(poses[part, b, a]) * box[1, b]
        gap = max(gap, upright, abs(along) - reach)
    return gap


@njit(cache=True, fastmath={"contract", "reassoc", "nsz"}, error_model="numpy")
def _part_slack(
    scene: ObstacleScene,
    poses: Floats32,
    part: int,
    since: float,
    until: float,
    margins: Floats,
    sight: float,
    rough: Floats32,
) -> tuple[float, int]:
    """A part's least slack, up to `sight`, and the kind that sets it. `rough` is scratch, one a block.

    Moving points count everywhere that they will be between two times from now.
    """
    points, starts, kinds, blocks, support = scene.obstacles
    halves, planes, f32 = scene.body.halves, scene.body.planes, np.float32
    widest, lowest = -np.inf, poses[part, 2, 3] - support
    for kind in range(SUPPORT):
        widest = max(widest, margins[part, kind])
    for axis in range(3):
        lowest -= abs(poses[part, 2, axis]) * halves[part, axis]
    least, which = min(sight, lowest - margins[part, SUPPORT]), SUPPORT
    for zone in range(len(scene.keep_out)):
        slack = _box_gap(poses, halves, part, scene.keep_out[zone]) - margins[part, KEEP_OUT]
        if slack < least:
            least, which = slack, KEEP_OUT
    if widest == -np.inf or not len(kinds):
        return least, which
    middle, span, first = f32((since + until) / 2), f32((until - since) / 2), 0
    for b in range(len(kinds)):
        x, y = blocks[0, b] + blocks[4, b] * middle, blocks[1, b] + blocks[5, b] * middle
        x, y, z = into_part(poses, part, x, y, blocks[2, b] + blocks[6, b] * middle)
        rough[b] = box_distance(halves, part, x, y, z) - blocks[3, b] - blocks[7, b] * span
    closest = rough[0]
    for b in range(len(kinds)):
        if rough[b] < closest:
            closest, first = rough[b], b
    if closest >= widest + least:
        return least, which
    for turn in range(len(kinds)):
        # The likeliest block goes first, and what it finds dismisses most others.
        b = first if turn == 0 else 0 if turn == first else turn
        nearest = ceiling = f32(margins[part, kinds[b]] + least)
        if rough[b] >= ceiling:
            continue
        moments, moment = int(2 * blocks[7, b] * span / _SWEEP_SPACING) + 1, 0
        while moment < moments:
            time = f32(since + (until - since) * (moment + 0.5) / moments)
            dx, dy, dz = blocks[4, b] * time, blocks[5, b] * time, blocks[6, b] * time
            x, y, z = into_part(poses, part, blocks[0, b] + dx, blocks[1, b] + dy, blocks[2, b] + dz)
            spare = box_distance(halves, part, x, y, z) - blocks[3, b] - nearest
            if spare < 0:
                spare = plane_distance(planes, part, x, y, z) - blocks[3, b] - nearest
            moment += 1 + int(max(spare, 0) / _SWEEP_SPACING)
            for n in range(starts[b], starts[b + 1] if spare < 0 else 0):
                x, y, z = into_part(poses, part, points[0, n] + dx, points[1, n] + dy, points[2, n] + dz)
                distance = box_distance(halves, part, x, y, z)
                if distance < nearest:
                    nearest = min(nearest, max(distance, plane_distance(planes, part, x, y, z)))
        if nearest < ceiling:
            least, which = nearest - margins[part, kinds[b]], kinds[b]
    return least, which


@njit(cache=True)
def slacks(scene: ObstacleScene, poses: Floats32, horizon: float) -> Floats:
    """(parts, kinds)"""
    rough = np.empty(len(scene.obstacles.kinds), np.float32)
    table, alone = np.empty((len(poses), KINDS)), np.empty((len(poses), KINDS))
    for part in range(len(poses)):
        least = _part_slack(scene, poses, part, 0.0, horizon, scene.margins, SIGHT, rough)[0]
        for kind in range(KINDS):
            table[part, kind] = SIGHT
            if least < SIGHT:
                for other in range(KINDS):
                    alone[part, other] = scene.margins[part, kind] if other == kind else -np.inf
                table[part, kind] = _part_slack(scene, poses, part, 0.0, horizon, alone, SIGHT, rough)[0]
    return table


@njit(cache=True)
def least_slack(scene: ObstacleScene, poses: Floats32, since: float, until: float) -> float:
    least, rough = SIGHT, np.empty(len(scene.obstacles.kinds), np.float32)
    for part in range(len(poses) - 1, -1, -1):
        least = _part_slack(scene, poses, part, since, until, scene.margins, least, rough)[0]
    return least


@njit(cache=True, error_model="numpy")
def sweep(scene: ObstacleScene, path: Floats, horizon: float, room: float) -> tuple[int, int]:
    """Follows straight lines in joint space through `path` for as long as the slack is `room` or more.

    Returns how many lines are clear, and the kind of obstacle that ended the sweep. Each part is looked at
    again before it has moved as far as its slack, so nothing can be stepped over, and a part with
    nothing near costs little.
    """
    chain, body, joints = scene.chain, scene.body, np.empty(path.shape[1])
    before = place_parts(chain, body, path[0], scene.width)
    parts, rough = len(before), np.empty(len(scene.obstacles.kinds), np.float32)
    lengths, covered = np.empty(parts), np.zeros(parts)
    for line in range(len(path) - 1):
        after = place_parts(chain, body, path[line + 1], scene.width)
        _bound_moves(chain, body, before, after, path[line], path[line + 1], lengths)
        while True:
            share = np.inf
            for part in range(parts):
                if covered[part] < lengths[part]:
                    share = min(share, (covered[part] + TOLERANCE) / lengths[part], 1.0)
            if share > 1:
                break
            for j in range(len(joints)):
                joints[j] = path[line, j] + share * (path[line + 1, j] - path[line, j])
            poses = place_parts(chain, body, joints, scene.width)
            for part in range(parts - 1, -1, -1):
                if covered[part] < min(share * lengths[part] + TOLERANCE, lengths[part]):
                    slack, kind = _part_slack(
                        scene, poses, part, 0.0, horizon, scene.margins, room + SIGHT, rough
                    )
                    if slack < room:
                        return line, kind
                    covered[part] = share * lengths[part] + (slack - room)
        for part in range(parts):
            covered[part] -= lengths[part]
        before = after
    return len(path) - 1, 0


@njit(cache=True)
def _bound_moves(
    chain: Chain, body: Body, before: Floats32, after: Floats32, start: Floats, end: Floats, lengths: Floats
) -> None:
    """For each part, a bound on how far any of its points travels along a line in joint space."""
    for part in range(len(before)):
        turn = 0.0
        for j in range(min(body.frames[part], len(start))):
            turn += abs(end[j] - start[j])
        # The way is curved. The arm's length, with 0.2 m for a load, bounds by how much.
        lengths[part] = 0.5 * (chain.workspace.length + 0.2) * turn * turn + 1e-9
        for column in range(4):
            squared = 0.0
            for row in range(3):
                squared += (after[part, row, column] - before[part, row, column]) ** 2
            lengths[part] += np.sqrt(squared) * (body.halves[part, column] if column < 3 else 1.0)
