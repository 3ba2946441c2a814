"""Which contact rule each voxel falls under, from its name, its place and its motion."""

import numpy as np
from numba import njit
from numpy.typing import NDArray

from carryon.conventions import Floats
from carryon.world.supports import THICKNESS

from ..verifier.contacts import DESTINATION, MOVING, RAISED, RESTING, RESTLESS, TALL, TARGET, UNRECOGNISED
from .obstacle_map import Voxels

_LARGEST_TARGET = 0.36
"""A mask that makes the target larger than this is wrong, and allows no contact."""
_NEAR, LOW = 0.1, 0.1
"""A name may be wrong. Higher than this it still leaves a margin, and counts only near the work."""
_RIM = 0.035
_RESTLESS_S = 2.5


@njit(cache=True)
def classify(
    voxels: Voxels, target: int, destination: int, source: int, table: float, ground: Floats, time: float
) -> NDArray[np.int64]:
    """A kind for each voxel, and -1 for specks. `source` is that of `Load`, `ground` each one's support."""
    kinds = np.empty(len(voxels), np.int64)
    picked, filled = bounds(voxels, target), bounds(voxels, destination)
    graspable = max(picked[0, 1] - picked[0, 0], picked[1, 1] - picked[1, 0]) < _LARGEST_TARGET
    for i in range(len(voxels)):
        voxel = voxels[i]
        x, y, low = voxel.point[0], voxel.point[1], voxel.point[2] < ground[i] + LOW
        if voxel.cluster < 0:
            kinds[i] = -1
        elif voxel.velocity[0] or voxel.velocity[1] or voxel.velocity[2]:
            kinds[i] = MOVING
        elif voxel.label == 0 and table < ground[i] and voxel.point[2] < ground[i] + THICKNESS:
            kinds[i] = RESTING  # the shelf itself
        elif voxel.label == 0:
            kinds[i] = RESTLESS if voxel.moved > time - _RESTLESS_S else UNRECOGNISED
        elif voxel.label == target and graspable and _outside(picked, x, y) < _RIM and (low or source < 0):
            kinds[i] = TARGET
        elif not low:
            kinds[i] = TALL if min(_outside(picked, x, y), _outside(filled, x, y)) < _NEAR else UNRECOGNISED
        elif voxel.label == destination != source and voxel.point[2] > table + LOW:
            kinds[i] = RAISED  # the load may be set on it, but its name may be wrong
        elif voxel.label == source or voxel.label == destination or _outside(filled, x, y) <= 0:
            # What already lies in the destination is part of it.
            kinds[i] = DESTINATION
        else:
            kinds[i] = RESTING
    return kinds


@njit(cache=True)
def bounds(voxels: Voxels, label: int) -> Floats:
    """The least and the greatest x and y of a named object. Stray labels in other clusters are left out."""
    counts, largest = np.zeros(len(voxels) + 1, np.int64), len(voxels)
    for voxel in voxels:
        if voxel.label == label and voxel.trust > 0 and voxel.cluster >= 0:
            counts[voxel.cluster] += 1
            largest = voxel.cluster if counts[voxel.cluster] > counts[largest] else largest
    box = np.empty((2, 2))
    for axis in range(2):
        box[axis, 0], box[axis, 1] = np.inf, -np.inf
        for voxel in voxels:
            if voxel.label == label and voxel.trust > 0 and voxel.cluster == largest:
                box[axis, 0] = min(box[axis, 0], voxel.point[axis])
                box[axis, 1] = max(box[axis, 1], voxel.point[axis])
    return box


@njit(cache=True)
def _outside(box: Floats, x: float, y: float) -> float:
    return float(max(box[0, 0] - x, x - box[0, 1], box[1, 0] - y, y - box[1, 1]))
