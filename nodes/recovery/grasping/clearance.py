"""Whether the hand fits at a pose, and the arm reaches it. This only ranks poses: the shield decides."""

from collections.abc import Sequence

import numpy as np

from carryon.config.workspace import Sphere
from carryon.conventions import Floats

NAMED, UNRECOGNISED = 0.005, 0.023
"""The shield's margins, and a little for its prediction error."""

# In the tool's frame: the middle in x and y, the half sizes, and where the box ends along the fingers.
# Each reaches back without end, and so covers the hand's way in. The fingers' boxes span the gap.
_FINGERS = np.array([(0, 0, 0.009, 0.055, 0.009), (0, 0, 0.010, 0.060, -0.012), (0, 0, 0.011, 0.066, -0.026)])
_PALM = np.array(
    [
        (0, 0, 0.019, 0.101, -0.037),
        (0, 0, 0.024, 0.102, -0.06),
        (0, 0, 0.032, 0.104, -0.083),
        (0.022, 0, 0.066, 0.044, -0.105),
        (0, 0, 0.06, 0.06, -0.16),
    ]
)
OPEN_HAND = np.vstack([_FINGERS, _PALM])
CLOSED_HAND = np.vstack([_FINGERS - (0, 0, 0, 0.04, 0), _PALM])
ROUND_THE_GAP = np.vstack([[(0, y, 0.009, 0.007, 0.009) for y in (-0.048, 0.048)], _PALM])
"""The parts that must miss the target itself."""

_SHOULDER = np.array([0, 0, 0.333])
_TO_WRIST, _WRIST_OFFSET = 0.2104, 0.088
_SPAN, _EASY_SPAN, _RADII = (0.2, 0.71), 0.695, (0.2, 0.85)


def boxes_round(spheres: Sequence[Sphere]) -> Floats:
    """For what is fixed to the hand."""
    boxes = [(*s.centre[:2], s.radius, s.radius, s.centre[2] + s.radius) for s in spheres]
    return np.array(boxes).reshape(-1, 5)


def distances_to_hand(points: Floats, pose: Floats, boxes: Floats = OPEN_HAND) -> Floats:
    """(boxes, points), negative inside."""
    x, y, z = pose[:3, :3].T @ (points - pose[:3, 3]).T
    middle_x, middle_y, half_x, half_y, end = boxes.T[:, :, None]
    beyond = np.array([np.abs(x - middle_x) - half_x, np.abs(y - middle_y) - half_y, z - end])
    outside = np.maximum(beyond, 0)
    distances: Floats = np.sqrt((outside * outside).sum(0)) + np.minimum(beyond.max(0), 0)
    return distances


def drawn_in(pose: Floats) -> Floats:
    """The pose, or one up to 10 cm nearer to the base at which the arm isn't stretched straight."""
    outward = np.append(pose[:2, 3], 0) / np.hypot(*pose[:2, 3])
    for distance in np.arange(0, 0.101, 0.01):
        nearer = pose.copy()
        nearer[:3, 3] -= distance * outward
        if _span(nearer) < _EASY_SPAN:
            return nearer
    return pose


def reachable(pose: Floats) -> bool:
    return bool(_SPAN[0] < _span(pose) < _SPAN[1] and _RADII[0] < np.hypot(*pose[:2, 3]) < _RADII[1])


def _span(pose: Floats) -> float:
    """From the shoulder to the wrist, for a hand that points roughly down."""
    wrist = pose[:3, 3] - _TO_WRIST * pose[:3, 2] - _SHOULDER
    across = wrist - (wrist @ pose[:3, 2]) * pose[:3, 2]
    return float(np.linalg.norm(wrist - _WRIST_OFFSET * across / np.linalg.norm(across)))
