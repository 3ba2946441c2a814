"""Which clusters move by themselves, and how fast.

A cluster moves if part of it stands where a camera saw empty space a moment ago. Its velocity is the
shift that best takes it back onto that earlier depth. Unlike the drift of a centroid, this is not fooled
when a thing enters the view or the arm hides part of it.
"""

from itertools import product

import numpy as np
from numba import njit
from numpy.typing import NDArray

from carryon.conventions import Floats, Floats32
from carryon.world.margins import WIDE

from .depth import VOXEL, DepthView, Views, beyond, is_valid, project
from .obstacle_map import Mask, Voxels

BASELINES_S = (0.2, 0.55)
"""How old the earlier depth is. The first finds a hand soon, and the second a slow thing without a name."""
_MIN_INTRUDERS = 8
"""Voxels: a fingertip."""
_SAMPLES = 32
"""Voxels that are fitted, of the intruders and of the whole cluster."""
_SLOWEST, _FASTEST = 0.03, 1.0
"""Metres a second."""
_COARSE = np.array([*product(range(-2, 3), range(-2, 3), (-1, 0, 1))], float)
_FINE = np.array([*product((-1, 0, 1), repeat=3)], float)


def track(voxels: Voxels, watched: Mask, views: Views, earlier: Views, elapsed: float, time: float) -> None:
    """Sets `velocity` and `moved` of the `watched` voxels that have just been measured."""
    clusters = voxels["cluster"]
    fresh = watched & (clusters >= 0) & (voxels["seen"] == time)
    intruding = fresh.copy()
    past = beyond(earlier, voxels["point"][fresh], VOXEL)
    # Each camera is compared with itself, as another may miss a thin thing. Any can vouch for a point.
    shown = np.abs(beyond(views, voxels["point"][fresh])) < WIDE
    intruding[fresh] = ((past > 2 * WIDE) & shown).any(0) & ~(np.abs(past) < VOXEL).any(0)
    for cluster in np.flatnonzero(np.bincount(clusters[intruding]) >= _MIN_INTRUDERS):
        members = fresh & (clusters == cluster)
        # Of things that touch, only those with intruders of their own have moved.
        members &= (np.bincount(voxels["label"], members & intruding) >= _MIN_INTRUDERS / 2)[voxels["label"]]
        if members.any():
            picks = np.concatenate([_spread(members & intruding), _spread(members)])
            velocity = best_shift(voxels["point"][picks], earlier, _FASTEST * elapsed) / elapsed
            if np.linalg.norm(velocity) > _SLOWEST:
                voxels["velocity"][members], voxels["moved"][members] = velocity, time
                # Hidden parts of a thing that came, paused and now goes on would otherwise stay for ever.
                voxels["moved"][(clusters == cluster) & np.isfinite(voxels["moved"])] = time


def _spread(chosen: Mask) -> NDArray[np.intp]:
    indices = np.flatnonzero(chosen)
    return indices[np.arange(_SAMPLES) * len(indices) // _SAMPLES]


def best_shift(points: Floats32, views: Views, farthest: float) -> Floats:
    """A pattern search from a coarse grid. Of shifts that fit alike, the shortest wins."""
    best, pattern, spacing = np.zeros(3), _COARSE, farthest / 6
    while spacing > VOXEL / 4:
        shifts = best + spacing * pattern
        misses, hidden = (
            np.full((len(shifts), len(points)), np.inf),
            np.ones((len(shifts), len(points)), bool),
        )
        for view in views:
            _compare(view, points, shifts, misses, hidden)
        # A point fits a surface, may have been hidden, or cannot have been in empty space.
        costs = np.where(misses < VOXEL, misses, np.where(hidden, VOXEL, WIDE)).mean(1)
        best = shifts[(costs + np.linalg.norm(shifts * (1, 1, 2), axis=1) / _SAMPLES).argmin()]
        pattern, spacing = _FINE, spacing * 0.6
    return np.asarray(best)


@njit(cache=True, error_model="numpy")
def _compare(view: DepthView, points: Floats32, shifts: Floats, misses: Floats, hidden: Mask) -> None:
    for s, (x, y, z) in enumerate(shifts):
        for n in range(len(points)):
            row, column, depth = project(view, points[n, 0] - x, points[n, 1] - y, points[n, 2] - z)
            if row >= 0 and is_valid(view.depth[row, column]):
                misses[s, n] = min(misses[s, n], abs(view.depth[row, column] - depth))
                hidden[s, n] &= view.depth[row, column] < depth
