"""The script's geometry: where to grip a thing, and where it comes to rest. Things are clouds of points."""

from itertools import product

import mujoco
import numpy as np
from scipy.ndimage import maximum_filter
from scipy.spatial import ConvexHull, KDTree
from scipy.spatial.transform import Rotation

from .geometry import Shapes
from .interface import Floats, Ids

CELL, OPENING, FINGERTIP = 0.005, 0.076, 0.0095
_PAD, _PALM_HEIGHT = 0.011, 0.1
_DEPTHS = (0.025, 0.013, 0.005)
_HAND = np.array(
    [
        [(-_PAD, 0.038, -0.031), (_PAD, 0.055, FINGERTIP - 0.002)],
        [(-_PAD, 0.038, -0.031), (_PAD, 0.066, -0.012)],
        [(-0.033, 0, -0.125), (0.033, 0.105, -0.029)],
        [(-0.05, 0, -0.3), (0.05, 0.05, -0.1)],
    ]
)
"""An open gripper's finger, palm and wrist, as boxes in the tool's frame that are mirrored in y."""
_PALM = np.mgrid[-0.03:0.031:0.005, -0.1:0.101:0.005, -0.031:-0.03].reshape(3, -1).T
DOWN = np.diag([1.0, -1, -1])


def cloud(shapes: Shapes, geoms: Ids) -> Floats:
    """Points on the surfaces of these geoms, a `CELL` apart."""
    model, data, kinds, parts = shapes.model, shapes.data, mujoco.mjtGeom, [np.empty((0, 3))]
    for geom in geoms:
        middle, half = model.geom_aabb[geom].reshape(2, 3)
        axes = [np.linspace(-h, h, int(2 * h / CELL) + 2) for h in half]
        faces = [np.meshgrid(*axes[:a], axes[a][[0, -1]], *axes[a + 1 :]) for a in range(3)]
        points, kind = np.hstack([np.reshape(face, (3, -1)) for face in faces]).T, model.geom_type[geom]
        if kind == int(kinds.mjGEOM_MESH):
            mesh = model.geom_dataid[geom]
            planes = ConvexHull(
                model.mesh_vert[model.mesh_vertadr[mesh] :][: model.mesh_vertnum[mesh]]
            ).equations
            points = (points + middle) / ((points + middle) @ planes[:, :3].T / -planes[:, 3]).max(1)[:, None]
        elif kind != int(kinds.mjGEOM_BOX):
            curved = 2 if kind in (int(kinds.mjGEOM_CYLINDER), int(kinds.mjGEOM_CAPSULE)) else 3
            points[:, :curved] /= np.linalg.norm((points / half)[:, :curved], axis=1, keepdims=True).clip(1)
        parts.append(points @ data.geom_xmat[geom].reshape(3, 3).T + data.geom_xpos[geom])
    return np.vstack(parts)


def tool_at(position: Floats, turn: Floats) -> Floats:
    pose = np.eye(4)
    pose[:3, :3], pose[:3, 3] = turn, position
    return pose


def about_z(angle: float) -> Floats:
    return Rotation.from_rotvec([0, 0, angle]).as_matrix()


def intrusion(pose: Floats, points: Floats) -> int:
    """How many points lie within the open gripper."""
    local = (points - pose[:3, 3]) @ pose[:3, :3]
    local = local[(np.abs(local[:, 0]) < 0.05) & (local[:, 2] < FINGERTIP)]
    local[:, 1] = np.abs(local[:, 1])
    return sum(int(((local > low) & (local < high)).all(1).sum()) for low, high in _HAND)


def grasp_from_above(own: Floats, others: Floats, centre: Floats, heading: float) -> tuple[Floats, Floats]:
    """The tool's pose, and the shift by which the fingers will centre the thing.

    The best grip is narrow, near the centre of mass and deep, and turns the hand little from `heading`.
    """
    sample = own[np.unique(np.floor(own / 0.004) @ [1e8, 1e4, 1], return_index=True)[1]]
    seeds = np.vstack([centre, sample[:: len(sample) // 60 + 1]])
    lowest, found = own[:, 2].min() + FINGERTIP + 0.001, []
    for yaw in np.radians(np.arange(-90, 91, 15)):
        turn = about_z(heading + yaw) @ DOWN
        (u, v), (seed_u, seed_v) = (sample @ turn[:, :2]).T, (seeds @ turn[:, :2]).T
        strip = (np.abs(u - seed_u[:, None]) < _PAD) & (np.abs(v - seed_v[:, None]) < OPENING / 2)
        tops = np.where(strip, sample[:, 2], lowest).max(1)
        for rank, depth in enumerate(_DEPTHS):
            heights = np.maximum(tops - depth, lowest)
            between = strip & (sample[:, 2] > heights[:, None] - FINGERTIP)
            low, high = np.where(between, v, 9).min(1), np.where(between, v, -9).max(1)
            spots = np.outer(seed_u, turn[:, 0]) + np.outer((low + high) / 2, turn[:, 1])
            costs = high - low + 2 * np.linalg.norm((spots - centre)[:, :2], axis=1)
            spots[:, 2], costs = heights, costs + 0.025 * rank + 0.008 * abs(yaw)
            for index, side in product(np.flatnonzero(between.any(1) & (high - low < OPENING)), (0, -1, 1)):
                shift = side * 0.4 * (OPENING - (high - low)[index]).clip(max=0.04) * turn[:, 1]
                found.append((costs[index] + 0.03 * abs(side), spots[index] + shift, turn, shift))
    points = np.vstack([sample, others[np.linalg.norm((others - centre)[:, :2], axis=1) < 0.2]])
    points, best = points[points[:, 2] > lowest - FINGERTIP], (np.inf, tool_at(centre, DOWN), np.zeros(3))
    for cost, spot, turn, shift in sorted(found, key=lambda grasp: grasp[0])[:1500]:
        if cost >= best[0]:
            break
        pose = tool_at(spot, turn)
        passed = np.minimum(points, (np.inf, np.inf, spot[2] + _PALM_HEIGHT))  # on the way down
        if (cost := cost + 0.01 * intrusion(pose, passed)) < best[0]:
            best = cost, pose, shift
    return best[1:]


def way_out(own: Floats, others: Floats) -> Floats:
    """The least level shift after which nothing is above a thing, so that it can rise."""
    overhead = KDTree(others[others[:, 2] > own[:, 2].max(), :2])
    outline = own[np.unique(np.floor(own[:, :2] / CELL) @ [1e4, 1], return_index=True)[1], :2]
    shifts = sorted(np.mgrid[-12:13, -12:13].reshape(2, -1).T * 2 * CELL, key=lambda shift: shift @ shift)
    free = (s for s in shifts if np.isinf(overhead.query(outline + s, distance_upper_bound=CELL)[0]).all())
    return np.append(next(free, shifts[0]), 0)


def resting_motion(
    own: Floats, grasp: Floats, origin: Floats, others: Floats, floor: float, spots: Floats, yaws: Floats
) -> Floats:
    """The rigid motion that sets a held thing down lowest, with its `origin` over one of `spots`.

    Of equal ones the first spot and the least turn are best. The palm must find room too.
    """
    corner, side = spots[0, :2] - 0.4, round(0.8 / CELL)
    cells = ((others[:, :2] - corner) / CELL).astype(int)
    inside, heights = ((cells >= 0) & (cells < side)).all(1), np.full((side, side), floor)
    np.maximum.at(heights, tuple(cells[inside].T), others[inside, 2])
    heights = maximum_filter(heights, 3)
    moved = np.vstack([own[:: len(own) // 3000 + 1], _PALM @ grasp[:3, :3].T + grasp[:3, 3]]) - origin
    best = np.inf, np.eye(4)
    for yaw in yaws:
        turned = moved @ (turn := about_z(yaw)).T
        for spot in spots:
            under = ((turned[:, :2] + spot[:2] - corner) / CELL).astype(int).clip(0, side - 1)
            height = (heights[tuple(under.T)] - turned[:, 2]).max()
            if (cost := height + 0.15 * np.linalg.norm(spot - spots[0]) + 0.004 * abs(yaw)) < best[0]:
                best = cost, tool_at(np.append(spot[:2], height) - turn @ origin, turn)
    return best[1]
