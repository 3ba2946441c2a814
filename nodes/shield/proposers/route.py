"""A way round or over obstacles: weighted A* on a lattice of tool positions, with the whole arm at each."""

import heapq

import numpy as np
from numba import njit

from carryon.conventions import Floats, Floats32
from carryon.robot.kinematics import link_poses, solve_joints
from carryon.world.margins import NARROW

from ..verifier.clearance import Scene, sweep
from .following import confine, separation
from .outlook import nearest

COMFORT = 0.025
"""Metres of slack that a route keeps where it can."""
_SIDE = 25
"""Nodes along each axis of the lattice."""
_BUDGET = 150
"""Nodes that one search may check, so that it fits into a step."""
_GREED = 2.0
"""The weight of the way that is left. A metre of lost comfort, or of creeping, costs as many more."""


@njit(cache=True)
def reach(scene: Scene, margins: Floats32, near: Floats, pose: Floats, floor: float) -> tuple[Floats, float]:
    """The joints for a tool pose and their slack, which is negative if the pose is out of reach."""
    joints = solve_joints(scene.chain, near, confine(scene.chain, pose, floor))
    if separation(link_poses(scene.chain, joints)[-1], pose) > NARROW:
        return joints, -1.0
    return joints, nearest(scene, joints, margins, 1.5 * COMFORT)[0]


@njit(cache=True)
def find_route(
    scene: Scene, margins: Floats32, start: Floats, poses: Floats, spacing: float, floor: float
) -> Floats:
    """Tool poses from `start` to the last of `poses`; none if the budget reveals no way.

    `poses` go evenly from the tool's pose to the goal. A node takes its orientation from the one that
    matches its progress. Nodes and edges are checked only when they are taken from the queue.
    """
    origin, goal, middle, firm = poses[0], poses[-1], _SIDE // 2, margins[:1]
    joints, slack, parents = np.empty((_BUDGET, len(start))), np.empty(_BUDGET), np.empty(_BUDGET, np.int64)
    closed, nodes = np.zeros(_SIDE**3, np.bool_), [origin]
    queue, budget = [(0.0, 0.0, (middle * _SIDE + middle) * _SIDE + middle, -1)], _BUDGET
    while queue and budget:
        _, cost, cell, parent = heapq.heappop(queue)
        if closed[cell]:
            continue
        budget -= 1
        place, count = (cell // _SIDE**2, cell // _SIDE % _SIDE, cell % _SIDE), len(nodes) - 1
        pose = origin.copy()
        for axis in range(3):
            pose[axis, 3] += (place[axis] - middle) * spacing
        gone, left, here, room = separation(pose, origin), separation(pose, goal), start, 0.0
        if parent >= 0:
            turned = poses[int(gone / (gone + left) * (len(poses) - 1) + 0.5)]
            for entry in range(9):
                pose[entry // 3, entry % 3] = turned[entry // 3, entry % 3]
            here, room = reach(scene, firm[0], joints[parent], pose, floor)
            closed[cell], tight = room < 0, room + slack[parent] < np.sqrt(3) * spacing
            if room < 0 or (tight and sweep(scene, firm, joints[parent], here, 0.0)[0] >= 0):
                continue
            creeps = nearest(scene, here, margins[-1], 0.0)[0] < 0
            cost += _GREED * (max(COMFORT - room, 0.0) + spacing * creeps)
        closed[cell], slack[count], parents[count] = True, room, parent
        nodes.append(pose)
        for j in range(len(start)):
            joints[count, j] = here[j]
        if left < 2 * spacing and sweep(scene, firm, here, solve_joints(scene.chain, here, goal), 0.0)[0] < 0:
            return _trace(nodes, parents, count, goal)
        for n in range(27):
            di, dj, dk = n // 9 - 1, n // 3 % 3 - 1, n % 3 - 1
            i, j, k = place[0] + di, place[1] + dj, place[2] + dk
            if min(i, j, k) >= 0 and max(i, j, k) < _SIDE and not closed[(i * _SIDE + j) * _SIDE + k]:
                so_far = cost + spacing * np.sqrt(di * di + dj * dj + dk * dk)
                x, y = pose[0, 3] + di * spacing - goal[0, 3], pose[1, 3] + dj * spacing - goal[1, 3]
                z = pose[2, 3] + dk * spacing - goal[2, 3]
                # Things stand on the table, so height is rarely wasted: count half of it.
                ahead = np.sqrt(x * x + y * y + (z / 2 if z > 0 else z) ** 2)
                heapq.heappush(queue, (so_far + _GREED * ahead, so_far, (i * _SIDE + j) * _SIDE + k, count))
    return np.empty((0, 4, 4))


@njit(cache=True)
def _trace(nodes: list[Floats], parents: np.ndarray, node: int, goal: Floats) -> Floats:
    way = [goal]
    while parents[node] >= 0:
        way.append(nodes[node + 1])
        node = parents[node]
    route = np.empty((len(way), 4, 4))
    for n, pose in enumerate(way[::-1]):
        for entry in range(16):
            route[n, entry // 4, entry % 4] = pose[entry // 4, entry % 4]
    return route
