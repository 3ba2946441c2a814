"""Distances between the arm's parts and the obstacles, at one pose and along a line in joint space.

An obstacle is a block of points a few centimetres wide, or a box. Slack is the distance beyond a margin.
"""

from typing import NamedTuple

import numpy as np
from numba import njit

from carryon.conventions import Floats, Floats32
from carryon.robot.body import Body, box_distance, into_part, place_parts, plane_distance, travels
from carryon.robot.kinematics import Chain
from carryon.world.margins import CREEP

from ..map.blocks import Obstacles

SIGHT = 0.04
"""Metres. A sweep measures slack up to this: farther costs more points, and nearer more poses."""
TOLERANCE = 0.0015
"""Metres by which a margin may be cut between the poses that a sweep samples."""
_TRACK_SPACING = 0.025
"""Metres between the places at which a moving block is sampled."""


class Scene(NamedTuple):
    chain: Chain
    body: Body
    width: float
    obstacles: Obstacles
    since: float
    until: float
    """A moving obstacle counts everywhere that it will be between these times from now."""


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


@njit(cache=True, fastmath=True, error_model="numpy")
def part_slack(
    scene: Scene, poses: Floats32, part: int, margins: Floats32, sight: float, each: bool, slacks: Floats32
) -> tuple[float, int]:
    """A part's least slack, up to `sight`, and the obstacle that sets it. `margins` has one an obstacle.

    It fills `slacks` with a lower bound for each obstacle. With `each`, those below `sight` are exact.
    """
    points, starts, _, _, blocks, boxes = scene.obstacles
    halves, planes, f32, count = scene.body.halves, scene.body.planes, np.float32, blocks.shape[1]
    middle, span = f32((scene.since + scene.until) / 2), f32((scene.until - scene.since) / 2)
    for b in range(count):
        x, y = blocks[0, b] + blocks[4, b] * middle, blocks[1, b] + blocks[5, b] * middle
        x, y, z = into_part(poses, part, x, y, blocks[2, b] + blocks[6, b] * middle)
        slacks[b] = box_distance(halves, part, x, y, z) - blocks[3, b] - blocks[7, b] * span - margins[b]
    least, which = sight, -1
    for box in range(len(boxes)):
        slacks[count + box] = _box_gap(poses, halves, part, boxes[box]) - margins[count + box]
        if slacks[count + box] < least:
            least, which = slacks[count + box], count + box
    for b in range(count):
        bound = f32(sight if each else least)
        if slacks[b] >= bound:
            continue
        nearest = ceiling = f32(margins[b] + bound)
        moments = int(2 * blocks[7, b] * span / _TRACK_SPACING) + 1
        for moment in range(moments):
            time = f32(middle + span * ((2 * moment + 1) / moments - 1))
            dx, dy, dz = blocks[4, b] * time, blocks[5, b] * time, blocks[6, b] * time
            x, y, z = into_part(poses, part, blocks[0, b] + dx, blocks[1, b] + dy, blocks[2, b] + dz)
            beyond = nearest + blocks[3, b]
            if (
                box_distance(halves, part, x, y, z) < beyond
                and plane_distance(planes, part, x, y, z) < beyond
            ):
                for n in range(starts[b], starts[b + 1]):
                    x, y, z = into_part(poses, part, points[0, n] + dx, points[1, n] + dy, points[2, n] + dz)
                    distance = box_distance(halves, part, x, y, z)
                    if distance < nearest:
                        nearest = min(nearest, max(distance, plane_distance(planes, part, x, y, z)))
        slacks[b] = nearest - margins[b] if nearest < ceiling else bound
        if slacks[b] < least:
            least, which = slacks[b], b
    return least, which


@njit(cache=True)
def eased(scene: Scene, poses: Floats32, table: Floats, press: float) -> Floats32:
    """(speeds, parts, obstacles) margins. One that is cut already is the distance to that obstacle."""
    kinds, blocks = scene.obstacles.kinds, scene.obstacles.blocks.shape[1]
    margins, slacks = (
        np.empty((len(table), len(poses), len(kinds)), np.float32),
        np.empty(len(kinds), np.float32),
    )
    for part in range(len(poses)):
        for speed in range(len(table)):
            for o in range(len(kinds)):
                own = table[speed, part, kinds[o]]
                margins[speed, part, o] = own if o < blocks else max(own, -press)
        part_slack(scene, poses, part, margins[-1, part], SIGHT / 10, True, slacks)
        for o in range(len(kinds)):
            distance = slacks[o] + margins[-1, part, o] - 1e-5  # less the rounding
            for speed in range(len(table)):
                margins[speed, part, o] = min(margins[speed, part, o], distance)
    return margins


@njit(cache=True, error_model="numpy")
def sweep(scene: Scene, margins: Floats32, start: Floats, end: Floats, seconds: float) -> tuple[int, int]:
    """The first part that cuts a margin on the way, and the obstacle; or -1 twice.

    A part that is faster than a creep keeps the last of the `margins`, and any other the first. It is
    looked at again before it has moved as far as its slack, so nothing can be stepped over.
    """
    chain, body = scene.chain, scene.body
    before, after = place_parts(chain, body, start, scene.width), place_parts(chain, body, end, scene.width)
    lengths, slacks = travels(body, before, after), np.empty(margins.shape[2], np.float32)
    fast, covered = lengths > CREEP * seconds, np.zeros(len(lengths))
    for part in range(len(lengths)):
        turn = np.abs(end - start)[: body.frames[part]].sum()
        lengths[part] += chain.workspace.length * turn * turn  # the way is curved, by less than this
    while True:
        share = np.inf
        for part in range(len(lengths)):
            if covered[part] < lengths[part]:
                share = min(share, (covered[part] + TOLERANCE) / lengths[part], 1.0)
        if share > 1:
            return -1, -1
        poses = place_parts(chain, body, start + share * (end - start), scene.width)
        for part in range(len(lengths) - 1, -1, -1):
            if covered[part] < min(share * lengths[part] + TOLERANCE, lengths[part]):
                own, left = margins[-1 if fast[part] else 0, part], (1 - share) * lengths[part]
                slack, obstacle = part_slack(
                    scene, poses, part, own, min(left + TOLERANCE, SIGHT), False, slacks
                )
                if slack < 0:
                    return part, obstacle
                covered[part] = share * lengths[part] + slack
