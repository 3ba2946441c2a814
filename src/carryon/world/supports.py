"""What things stand on: the table, a shelf, a drawer or another thing. All supports are level."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

TABLE_HEIGHTS = (-0.45, 0.15)
"""In the base's frame. A higher surface is a shelf, as the arm's own links are below it."""
THICKNESS = 0.008
"""Points this near to a support's height lie on it."""
_BESIDE = 0.03
_HIDDEN = 0.1
"""So much of a thing may lie below its lowest point that is seen."""
_LEAST_POINTS = 15

Points = NDArray[np.floating[Any]]


def find_table(cloud: Points, reach: float, least_points: int = 1) -> float | None:
    """The height of the level within reach on which most points lie."""
    heights = cloud[np.hypot(cloud[:, 0], cloud[:, 1]) < reach, 2]
    return _commonest(heights[(heights > TABLE_HEIGHTS[0]) & (heights < TABLE_HEIGHTS[1])], least_points)


def height_under(thing: Points, others: Points, table: float) -> float:
    """The height of what a thing lies on, from the points beside it."""
    from scipy.spatial import KDTree

    others = others[_within(others, thing.min(0) - _BESIDE, thing.max(0) + _BESIDE)]
    others = others[others[:, 2] > thing[:, 2].min() - _HIDDEN]
    beside = others[KDTree(thing[:, :2]).query(others[:, :2])[0] < _BESIDE, 2]
    if not len(beside):
        return table
    # Neighbours and walls rise above it, and past its edge there is a drop.
    level = float(np.percentile(beside, 30))
    is_surface = np.count_nonzero(np.abs(beside - level) < THICKNESS) >= _LEAST_POINTS
    return max(level, table) if is_surface and level < thing[:, 2].min() + 2 * THICKNESS else table


def _within(points: Points, low: Points, high: Points) -> NDArray[np.bool_]:
    """Seen from above."""
    x, y = points[:, 0], points[:, 1]
    return np.asarray((x > low[0]) & (x < high[0]) & (y > low[1]) & (y < high[1]))


def _commonest(heights: Points, least_points: int) -> float | None:
    if not len(heights):
        return None
    lowest = float(heights.min())
    counts = np.convolve(np.bincount(((heights - lowest) / 0.01).astype(int)), [1, 1, 1])[1:-1]
    if counts.max() < least_points:
        return None
    return float(np.median(heights[np.abs(heights - lowest - 0.01 * (counts.argmax() + 0.5)) < 0.016]))
