"""Whether one cloud of points lies in, on or near another."""

import numpy as np

from carryon.conventions import Floats

_ANGLES = np.linspace(0, 2 * np.pi, 16, endpoint=False)
_DIRECTIONS = np.stack([np.cos(_ANGLES), np.sin(_ANGLES)])
_RIM, _VOXEL = 0.01, 0.005
_MAX_GAP = 0.06
"""From the destination's top to the lowest point seen, which from above may be the object's own top."""
_FLAT, _NEAREST, _OVERHANG = 0.02, 3, 0.7


def centre(points: Floats) -> Floats:
    """The middle of the box round the points. Unlike the mean, it doesn't lean toward a camera."""
    middle: Floats = (points.min(axis=0) + points.max(axis=0)) / 2
    return middle


def _outline(points: Floats) -> Floats:
    """How far the points reach in each direction of the table's plane."""
    reach: Floats = (points[:, :2] @ _DIRECTIONS).max(axis=0)
    return reach


def merged(known: Floats | None, seen: Floats) -> Floats:
    """A view that fits in the known outline adds to it, as a lid hides its pot. Another replaces it."""
    if known is None:
        return seen.copy()
    beyond = (seen[:, :2] @ _DIRECTIONS - _outline(known)).max(axis=1)
    if (beyond < _RIM).mean() < 0.85:
        return seen.copy()
    points = np.vstack([known, seen[beyond < 0]])
    return points[np.unique((points // _VOXEL) @ (1e6, 1e3, 1), return_index=True)[1]]


def lies_in(target: Floats, destination: Floats) -> bool:
    """The target's centre is inside the destination's outline, and it doesn't hover above it."""
    inside = (centre(target)[:2] @ _DIRECTIONS < _outline(destination) - _RIM).all()
    return bool(inside and target[:, 2].min() < destination[:, 2].max() + _MAX_GAP)


def is_held_by(target: Floats, destination: Floats) -> bool:
    """It lies in a hollow or on a flat dish. The top of an upturned bowl is neither."""
    bottom, top = np.percentile(destination[:, 2], (3, 97))
    under = np.argsort(np.linalg.norm(destination[:, :2] - centre(target)[:2], axis=1))[:_NEAREST]
    floor = min(target[:, 2].min(), destination[under, 2].max())
    return lies_in(target, destination) and bool(floor < top - _RIM or top < bottom + _FLAT)


def rests_on(target: Floats, destination: Floats) -> bool:
    """It lies well within what is low enough to bear it, and not across the edge."""
    bearing = destination[destination[:, 2] < target[:, 2].max() + _RIM]
    if not len(bearing) or not lies_in(target, bearing):
        return False
    margin = min(_OVERHANG * _radius(target), _radius(bearing) / 2)
    return bool((centre(target)[:2] @ _DIRECTIONS < _outline(bearing) - margin).all())


def gap_between(one: Floats, other: Floats) -> float:
    """Seen from above. It is negative if the outlines overlap."""
    return float(((one[:, :2] @ _DIRECTIONS).min(axis=0) - _outline(other)).max())


def _radius(points: Floats) -> float:
    """Half of the narrowest width."""
    return float(np.ptp(points[:, :2] @ _DIRECTIONS, axis=0).min() / 2)
