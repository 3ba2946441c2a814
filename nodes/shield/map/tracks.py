"""Which clusters move, and how fast.

A cluster moves if part of it stands where a camera saw empty space a moment ago. Its velocity is the
shift that best takes it back onto that earlier depth. Unlike the drift of a centroid, this is not fooled
when a thing enters the view or the arm hides part of it.
"""

import numpy as np
from numba import njit
from numpy.typing import NDArray

from carryon.conventions import Floats, Floats32

from .depth import DepthView, Views, all_seen_past, is_valid, padded, project
from .kinds import LOW
from .obstacle_map import Voxels

BASELINE_S = 0.2
"""How old the earlier depth is."""
_INTRUSION = 0.025
_ASIDE = 0.007
"""A face seen edge-on is new to a camera that moves, so the empty space must be this wide too."""
_MIN_INTRUDERS = 8
_MOSTLY = 0.7
_SLOWEST = 0.03
_SAMPLES = 32
_FITS = 0.012
_FASTEST = 0.9


def track(
    voxels: Voxels,
    watched: NDArray[np.bool_],
    earlier: Views,
    elapsed: float,
    time: float,
    support: float | Floats,
    young: int,
) -> None:
    """Sets `velocity` and `moved`. A low, named thing is left out: a dish that rocks is no reason to flee.

    Only a voxel that was measured at most `young` times can be new.
    """
    clusters = voxels["cluster"]
    named = voxels["label"] > 0
    mostly_named = np.bincount(clusters + 1, named) > _MOSTLY * np.bincount(clusters + 1)
    loose = ~(named | mostly_named[clusters + 1]) | (voxels["point"][:, 2] > support + LOW)
    fresh = watched & loose & (clusters >= 0) & (voxels["seen"] == time)
    intruding = _intruders(voxels, fresh & (voxels["hits"] <= young), earlier)
    moved = np.full(clusters.max(initial=0) + 1, -np.inf)
    np.maximum.at(moved, clusters[fresh], voxels["moved"][fresh])
    for cluster in np.flatnonzero(np.bincount(clusters[intruding]) >= _MIN_INTRUDERS):
        members = clusters == cluster
        picks = np.concatenate([_spread(members & intruding), _spread(members & fresh)])
        velocity = best_shift(voxels["point"][picks], padded(earlier), _FASTEST * elapsed) / elapsed
        if np.linalg.norm(velocity) > _SLOWEST:
            moved[cluster] = time
            voxels["velocity"][members & fresh] = velocity
            # Hidden parts of a thing that came, paused and now goes on would otherwise stay for ever.
            voxels["moved"][members & np.isfinite(voxels["moved"])] = time
    voxels["moved"][fresh] = moved[clusters[fresh]]


def _spread(chosen: NDArray[np.bool_]) -> NDArray[np.intp]:
    indices = np.flatnonzero(chosen)
    return indices[np.arange(_SAMPLES) * len(indices) // _SAMPLES]


def _intruders(voxels: Voxels, fresh: NDArray[np.bool_], views: Views) -> NDArray[np.bool_]:
    # The cameras disagree a little: each is compared with itself, and any can vouch for a point.
    points, cameras, found = voxels["point"][fresh], voxels["cameras"][fresh], fresh.copy()
    beyond = np.array([all_seen_past(view, points, _ASIDE) for view in views])
    measured = (cameras >> np.arange(len(views))[:, None]) & 1 > 0
    found[fresh] = ((beyond > _INTRUSION) & measured).any(0) & ~(np.abs(beyond) < 0.008).any(0)
    return found


@njit(cache=True)
def best_shift(points: Floats32, views: Views, farthest: float) -> Floats:
    """A pattern search from a coarse grid. Of shifts that fit alike, the shortest wins."""
    cameras = 0
    for camera in range(len(views)):
        cameras += views[camera].depth.size > 0
    best, least, beyond = np.zeros(3), np.inf, np.empty((cameras, len(points)), np.float32)
    spacing, span = farthest / 6, 2
    for _ in range(6):
        cx, cy, cz = best[0], best[1], best[2]
        for i in range(-span, span + 1):
            for j in range(-span, span + 1):
                for k in range(-1, 2):
                    x, y, z = cx + i * spacing, cy + j * spacing, cz + k * spacing
                    for camera in range(cameras):
                        _depth_beyond(views[camera], points, x, y, z, beyond[camera])
                    cost = 0.04 * len(points) * np.sqrt(x * x + y * y + 4 * z * z)
                    for n in range(len(points)):
                        # A point fits a surface, may have been hidden, or cannot have been in empty space.
                        miss, hidden = np.inf, True
                        for camera in range(cameras):
                            miss, hidden = min(miss, abs(beyond[camera, n])), hidden and beyond[camera, n] < 0
                        cost += miss if miss < _FITS else _FITS if hidden else 2.5 * _FITS
                    if cost < least:
                        best[0], best[1], best[2], least = x, y, z, cost
        spacing, span = spacing * 0.6, 1
    return best


@njit(cache=True, error_model="numpy")
def _depth_beyond(view: DepthView, points: Floats32, x: float, y: float, z: float, beyond: Floats32) -> None:
    """How far beyond each point, less a shift, the camera saw; -1 where it cannot tell."""
    for n in range(len(points)):
        row, column, depth = project(view, points[n, 0] - x, points[n, 1] - y, points[n, 2] - z)
        measured = view.depth[row, column]
        beyond[n] = measured - depth if row >= 0 and is_valid(measured) else -1.0
