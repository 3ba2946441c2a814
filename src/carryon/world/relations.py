"""Whether one cloud of points lies in or on another."""

import numpy as np

from carryon.conventions import Floats

_ANGLES = np.linspace(0, 2 * np.pi, 16, endpoint=False)
_DIRECTIONS = np.stack([np.cos(_ANGLES), np.sin(_ANGLES)])
_RIM = 0.01
_MAX_GAP = 0.06
"""From the destination's top to the lowest point seen, which from above may be the object's own top."""


def centre(points: Floats) -> Floats:
    """The middle of the box round the points. Unlike the mean, it doesn't lean toward a camera."""
    middle: Floats = (points.min(axis=0) + points.max(axis=0)) / 2
    return middle


def _outline(points: Floats) -> Floats:
    """How far the points reach in each direction of the table's plane."""
    reach: Floats = (points[:, :2] @ _DIRECTIONS).max(axis=0)
    return reach


def is_part_of(part: Floats, whole: Floats) -> bool:
    """Seen from above, and allowing for stray points."""
    return bool((part[:, :2] @ _DIRECTIONS < _outline(whole) + _RIM).all(axis=1).mean() > 0.85)


def lies_in(target: Floats, destination: Floats) -> bool:
    """The target's centre is inside the destination's outline, and it doesn't hover above it."""
    inside = (centre(target)[:2] @ _DIRECTIONS < _outline(destination) - _RIM).all()
    return bool(inside and target[:, 2].min() < destination[:, 2].max() + _MAX_GAP)
