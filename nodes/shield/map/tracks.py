"""Which clusters move, and how fast.

A cluster moves if part of it stands where a camera saw empty space a moment ago. Its velocity is the
shift that best takes it back onto that earlier depth. Unlike the drift of a centroid, this is not fooled
when a thing enters the view or the arm hides part of it.
"""

import numpy as np
from numba import njit
from numpy.typing import NDArray

from carryon.conventions import Floats, Floats32

from .depth import DepthView, is_valid, project, seen_past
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
    earlier: tuple[DepthView, DepthView],
    elapsed: float,
    time: float,
    support: float,
) -> None:
    """Sets `velocity` and `moved`. A low, named thing is left out: a dish that rocks is no reason to flee."""
    clusters = voxels["cluster"]
    named = voxels["label"] > 0
    mostly_named = np.bincount(clusters + 1, named) > _MOSTLY * np.bincount(clusters + 1)
    loose = ~(named | mostly_named[clusters + 1]) | (voxels["point"][:, 2] > support + LOW)
    fresh = watched & loose & (clusters >= 0) & (voxels["seen"] == time)
    intruding = _intruders(voxels, fresh, *earlier)
    moved = np.full(clusters.max(initial=0) + 1, -np.inf)
    np.maximum.at(moved, clusters[fresh], voxels["moved"][fresh])
    for cluster in np.flatnonzero(np.bincount(clusters[intruding]) >= _MIN_INTRUDERS):
        members = clusters == cluster
        picks = np.concatenate([_spread(members & intruding), _spread(members & fresh)])
        velocity = best_shift(voxels["point"][picks], *earlier, _FASTEST * elapsed) / elapsed
        if np.linalg.norm(velocity) > _SLOWEST:
            moved[cluster] = time
            voxels["velocity"][members & fresh] = velocity
            # Hidden parts of a thing that came, paused and now goes on would otherwise stay for ever.
            voxels["moved"][members & np.isfinite(voxels["moved"])] = time
    voxels["moved"][fresh] = moved[clusters[fresh]]


def _spread(chosen: NDArray[np.bool_]) -> NDArray[np.intp]:
    indices = np.flatnonzero(chosen)
    return indices[np.arange(_SAMPLES) * len(indices) // _SAMPLES]


@njit(cache=True)
def _intruders(
    voxels: Voxels, fresh: NDArray[np.bool_], external: DepthView, wrist: DepthView
) -> NDArray[np.bool_]:
    found = np.zeros(len(voxels), np.bool_)
    for i in range(len(voxels)):
        if fresh[i] and voxels[i].hits <= 5:
            x, y, z = voxels[i].point[0], voxels[i].point[1], voxels[i].point[2]
            # The cameras disagree a little: each is compared with itself, and either can vouch for a point.
            first, second = seen_past(external, x, y, z, _ASIDE), seen_past(wrist, x, y, z, _ASIDE)
            known = abs(first) < 0.008 or abs(second) < 0.008
            new = (first > _INTRUSION and voxels[i].cameras != 2) or (
                second > _INTRUSION and voxels[i].cameras != 1
            )
            found[i] = new and not known
    return found


@njit(cache=True)
def best_shift(points: Floats32, external: DepthView, wrist: DepthView, farthest: float) -> Floats:
    """A pattern search from a coarse grid. Of shifts that fit alike, the shortest wins."""
    best, least, beyond = np.zeros(3), np.inf, np.empty((2, len(points)), np.float32)
    spacing, span = farthest / 6, 2
    for _ in range(6):
        cx, cy, cz = best[0], best[1], best[2]
        for i in range(-span, span + 1):
            for j in range(-span, span + 1):
                for k in range(-1, 2):
                    x, y, z = cx + i * spacing, cy + j * spacing, cz + k * spacing
                    _depth_beyond(external, points, x, y, z, beyond[0])
                    _depth_beyond(wrist, points, x, y, z, beyond[1])
                    cost = 0.04 * len(points) * np.sqrt(x * x + y * y + 4 * z * z)
                    for n in range(len(points)):
                        # A point fits a surface, may have been hidden, or cannot have been in empty space.
                        miss = min(abs(beyond[0, n]), abs(beyond[1, n]))
                        hidden = max(beyond[0, n], beyond[1, n]) < 0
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
