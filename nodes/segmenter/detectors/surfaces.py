"""From depth alone: which pixels are things on the table, rather than the table or the arm."""

from dataclasses import dataclass

import numpy as np
from numba import njit
from numpy.typing import NDArray
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components
from scipy.spatial import KDTree

from carryon.conventions import Bytes, Floats, Floats32
from carryon.messages.rig import Frame, Frames, State
from carryon.robot.body import FINGER, Body, nearest_parts, place_parts
from carryon.robot.kinematics import Chain

Mask = NDArray[np.bool_]

_REACH = 0.97
_HEIGHTS = np.arange(-0.2, 0.155, 0.01)
"""Where the table may be."""
_SAMPLES, _MIN_SUPPORT = 48, 100
_GATES = (0.03, 0.015, 0.008)
_LOWEST = 0.004
_ARM_SKIN, _FINGER_SKIN = 0.02, 0.004
_CELL, _GAP = 0.006, 0.017
"""Things nearer to each other than the gap are one cluster."""


@dataclass(frozen=True)
class Surface:
    """One camera's picture."""

    frame: Frame
    points: Floats32
    """(H, W, 3) in the base frame; NaN in a hole."""
    loose: Mask
    """Within reach and above the table, and not the arm."""
    T_base_tool: Floats


def surfaces_of(frames: Frames, state: State, chain: Chain, body: Body) -> tuple[Surface, ...]:
    """Without a table in view, nothing is loose."""
    clouds = [
        _points(np.array(f.depth, np.float32), np.array(f.intrinsics), np.array(f.T_base_camera))
        for f in frames.views
    ]
    samples = [_sample(cloud) for cloud in clouds]
    # The camera that is farthest from the tool has the best overview.
    overview = int(
        np.argmax([np.linalg.norm((f.T_base_camera - state.T_base_tool)[:3, 3]) for f in frames.views])
    )
    counts = np.convolve(np.histogram(samples[overview][:, 2], _HEIGHTS)[0], [1, 1, 1], "same")
    level = np.array([0, 0, _HEIGHTS[counts.argmax()] + 0.005])
    table, surfaces = _fit_plane(samples[overview], level, _MIN_SUPPORT), []
    for index, (frame, cloud) in enumerate(zip(frames.views, clouds, strict=True)):
        # Each camera's calibration is off in its own way. Close up, a plate could pass for the table.
        own = (
            None
            if table is None or index == overview
            else _fit_plane(samples[index], level, _SAMPLES**2 // 2)
        )
        loose = _loose(cloud, table if own is None else own, state, chain, body)
        surfaces.append(Surface(frame, cloud, loose, state.T_base_tool.copy()))
    return tuple(surfaces)


def regions(surface: Surface, labels: Bytes) -> NDArray[np.int32]:
    """Numbers the clusters of loose points that have one label; 0 is the rest."""
    loose, numbered = surface.loose, np.zeros(labels.shape, np.int32)
    cells = np.column_stack([np.floor(surface.points[loose] / _CELL), labels[loose] * 4.0]).astype(np.int64)
    _, first, which = np.unique(
        cells @ [1 << 48, 1 << 32, 1 << 16, 1], return_index=True, return_inverse=True
    )
    pairs = KDTree(cells[first]).query_pairs(_GAP / _CELL, output_type="ndarray")
    links = coo_array((np.ones(len(pairs)), (pairs[:, 0], pairs[:, 1])), shape=(len(first), len(first)))
    numbered[loose] = connected_components(links, directed=False)[1][which] + 1
    return numbered


def _sample(cloud: Floats32) -> Floats:
    rows, columns = (np.arange(_SAMPLES) * side // _SAMPLES for side in cloud.shape[:2])
    points = cloud[np.ix_(rows, columns)].reshape(-1, 3).astype(np.float64)
    within: Floats = points[np.hypot(points[:, 0], points[:, 1]) < _REACH]
    return within


def _fit_plane(points: Floats, plane: Floats, least: int) -> Floats | None:
    """(a, b, c) of z = ax + by + c, raised clear of the depth's noise."""
    rows = np.column_stack([points[:, :2], np.ones(len(points))])
    for gate in _GATES:
        near = np.abs(points[:, 2] - rows @ plane) < gate
        if near.sum() < least:
            return None
        plane = np.linalg.lstsq(rows[near], points[near, 2])[0]
    noise = 1.48 * np.median(np.abs(points[near, 2] - rows[near] @ plane))
    return np.asarray(plane + np.array([0, 0, _LOWEST + 3 * noise]))


def _loose(cloud: Floats32, plane: Floats | None, state: State, chain: Chain, body: Body) -> Mask:
    if plane is None:
        return np.zeros(cloud.shape[:2], bool)
    x, y, z = np.moveaxis(cloud, 2, 0)
    a, b, c = plane.tolist()
    loose: Mask = (z > a * x + b * y + c) & (x * x + y * y < _REACH**2)
    poses = place_parts(chain, body, np.array(state.joints), float(state.gripper_width))
    distances, parts = nearest_parts(body, poses, cloud[loose], _ARM_SKIN)
    loose[loose] = (parts < 0) | ((body.roles[parts] == FINGER) & (distances > _FINGER_SKIN))
    return loose


@njit(cache=True)
def _points(depth: Floats32, intrinsics: Floats, pose: Floats) -> Floats32:
    points = np.empty((depth.shape[0], depth.shape[1], 3), np.float32)
    for v in range(depth.shape[0]):
        down = (v - intrinsics[1, 2]) / intrinsics[1, 1]
        for u in range(depth.shape[1]):
            d = depth[v, u] if 0 < depth[v, u] < np.inf else np.nan
            right = (u - intrinsics[0, 2]) / intrinsics[0, 0]
            for a in range(3):
                points[v, u, a] = (pose[a, 0] * right + pose[a, 1] * down + pose[a, 2]) * d + pose[a, 3]
    return points
