"""A way round or over obstacles: weighted A* on a lattice of tool positions, with the whole arm at each."""

import heapq

import numpy as np
from numba import njit

from carryon.conventions import Floats
from carryon.robot.body import place_parts
from carryon.robot.kinematics import link_poses, solve_joints

from ..verifier.clearance import ObstacleScene, least_slack, sweep
from ..verifier.limits import confine, separation

COMFORT = 0.025
"""A route keeps this much slack where it can."""
_SIDE = 25
_GREED = 2.0
_CRAMPED = 2.0
"""Metres of detour that are worth a metre of comfort at one node."""


@njit(cache=True)
def reach(scene: ObstacleScene, near: Floats, pose: Floats, horizon: float) -> tuple[Floats, float]:
    """The joints for a tool pose and their slack, which is negative if the pose is out of reach."""
    joints = solve_joints(scene.chain, near, confine(scene.chain, pose, scene.obstacles.support))
    if separation(link_poses(scene.chain, joints)[-1], pose) > 0.003:
        return joints, -1.0
    return joints, least_slack(scene, place_parts(scene.chain, scene.body, joints, scene.width), 0.0, horizon)


@njit(cache=True)
def _connected(scene: ObstacleScene, a: Floats, b: Floats, horizon: float) -> bool:
    line = np.empty((2, len(a)))
    for j in range(len(a)):
        line[0, j], line[1, j] = a[j], b[j]
    return bool(sweep(scene, line, horizon, 0.0)[0] == 1)


@njit(cache=True)
def find_route(
    scene: ObstacleScene, start: Floats, poses: Floats, spacing: float, budget: int, horizon: float
) -> Floats:
    """Way points from `start` to the last of `poses`; none if `budget` nodes reveal no way.

    `poses` go evenly from the tool's pose to the goal. A node takes its orientation from the one that
    matches its progress. Nodes and edges are checked only when they are taken from the queue.
    """
    origin, goal, middle = poses[0], poses[-1], _SIDE // 2
    joints, slack = np.empty((budget + 1, len(start))), np.empty(budget + 1)
    parents, places = np.empty(budget + 1, np.int64), np.empty((budget + 1, 3), np.int64)
    closed = np.zeros(_SIDE**3, np.bool_)
    queue, count = [(0.0, 0.0, (middle * _SIDE + middle) * _SIDE + middle, -1)], 0
    while queue and budget:
        _, cost, cell, parent = heapq.heappop(queue)
        if closed[cell]:
            continue
        budget -= 1
        places[count, 0], places[count, 1], places[count, 2] = (
            cell // _SIDE**2,
            cell // _SIDE % _SIDE,
            cell % _SIDE,
        )
        pose = origin.copy()
        for axis in range(3):
            pose[axis, 3] += (places[count, axis] - middle) * spacing
        gone, left = separation(pose, origin), separation(pose, goal)
        here, room = start, 0.0
        if parent >= 0:
            turned = poses[int(gone / (gone + left) * (len(poses) - 1) + 0.5)]
            for row in range(3):
                for column in range(3):
                    pose[row, column] = turned[row, column]
            here, room = reach(scene, joints[parent], pose, horizon)
            closed[cell] = room < 0
            if room < 0 or (
                room + slack[parent] < 1.75 * spacing and not _connected(scene, joints[parent], here, horizon)
            ):
                continue
            cost += _CRAMPED * max(COMFORT - room, 0.0)
        closed[cell], slack[count], parents[count] = True, room, parent
        for j in range(len(start)):
            joints[count, j] = here[j]
        if left < 1.8 * spacing:
            last = solve_joints(scene.chain, here, goal)
            if _connected(scene, here, last, horizon):
                return _trace(joints, parents, count, last)
        for n in range(27):
            di, dj, dk = n // 9 - 1, n // 3 % 3 - 1, n % 3 - 1
            i, j, k = places[count, 0] + di, places[count, 1] + dj, places[count, 2] + dk
            if min(i, j, k) >= 0 and max(i, j, k) < _SIDE and not closed[(i * _SIDE + j) * _SIDE + k]:
                so_far = cost + spacing * np.sqrt(di * di + dj * dj + dk * dk)
                x, y = pose[0, 3] + di * spacing - goal[0, 3], pose[1, 3] + dj * spacing - goal[1, 3]
                z = pose[2, 3] + dk * spacing - goal[2, 3]
                # Things stand on the table, so height is rarely wasted: count less of it.
                ahead = np.sqrt(x * x + y * y + z * z * (0.3 if z > 0 else 1.0))
                heapq.heappush(queue, (so_far + _GREED * ahead, so_far, (i * _SIDE + j) * _SIDE + k, count))
        count += 1
    return np.empty((0, len(start)))


@njit(cache=True)
def _trace(joints: Floats, parents: np.ndarray, node: int, last: Floats) -> Floats:
    length, back = 1, node
    while parents[back] >= 0:
        length, back = length + 1, parents[back]
    route = np.empty((length, len(last)))
    for row in range(length - 1, -1, -1):
        for j in range(len(last)):
            route[row, j] = last[j] if row == length - 1 else joints[node, j]
        if row < length - 1:
            node = parents[node]
    return route
