"""Names for voxels, from masks that come late and may be wrong. A name only ever relaxes a margin."""

import numpy as np
from numba import njit
from numpy.typing import NDArray

from carryon.conventions import Bytes, Floats
from carryon.messages.perception import Masks

from .depth import DepthView, Grid, Views, project, thinned
from .obstacle_map import Voxels

MAX_TRUST = 8
_SAME_SURFACE = 0.015
_BORROW = 2
"""An unnamed voxel takes the name of one that a mask named, up to this many voxels away."""
_TALLEST = 0.3
"""Nothing higher above the support is taken for a resting object, unless the task names it as a contact."""


class Labels:
    def __init__(self) -> None:
        self._numbers: dict[str, int] = {}

    def number(self, name: str) -> int:
        return self._numbers.setdefault(name, len(self._numbers) + 1)

    def votes(self, voxels: Voxels, masks: Masks, views: Views) -> NDArray[np.int16] | None:
        """The label that the masks give each voxel, or -1 if it was hidden in their frames, `views`."""
        images = [thinned(mask) for mask in masks.views if mask.ndim == 2 and mask.size]
        if [image.shape for image in images] != [view.depth.shape for view in views]:
            return None
        numbers = np.zeros(256, np.int16)
        names = masks.names[:255]
        numbers[1 : len(names) + 1] = [self.number(name) for name in names]
        votes = np.full(len(voxels), -1, np.int16)
        for mask, view in zip(images, views, strict=True):
            _collect_votes(voxels, view, np.array(mask, np.uint8, order="C"), numbers, votes)
        return votes

    def apply(
        self, voxels: Voxels, votes: NDArray[np.int16], ground: Floats, contacts: tuple[str, ...]
    ) -> None:
        high = voxels["point"][:, 2] > ground + _TALLEST
        votes[high & ~np.isin(votes, [*map(self.number, contacts)])] = 0
        label, trust = voxels["label"], voxels["trust"]
        against = (votes >= 0) & (votes != label)
        trust[against] -= np.where(votes[against] > 0, 3, 1)
        label[trust <= 0] = trust[trust <= 0] = 0
        backed = (votes > 0) & ((label == votes) | (label == 0))
        label[backed], trust[backed] = votes[backed], np.minimum(trust[backed] + 3, MAX_TRUST)


@njit(cache=True)
def _collect_votes(
    voxels: Voxels, view: DepthView, mask: Bytes, numbers: NDArray[np.int16], votes: NDArray[np.int16]
) -> None:
    for i in range(len(voxels)):
        row, column, depth = project(view, voxels[i].point[0], voxels[i].point[1], voxels[i].point[2])
        if row >= 0 and abs(view.depth[row, column] - depth) < _SAME_SURFACE:
            number = numbers[mask[row, column]]
            votes[i] = number if number > 0 else max(votes[i], 0)


@njit(cache=True)
def lend_labels(voxels: Voxels, scratch: Grid, everywhere: bool, target: int) -> None:
    """Covers the rims that masks miss, and new voxels. A borrowed name is not lent on."""
    grid, (_, ny, nx) = scratch.reshape(-1), scratch.shape
    for i in range(len(voxels)):
        if voxels[i].trust > 0:
            grid[voxels[i].cell] = voxels[i].label
    border = _BORROW * (nx * ny + nx + 1)
    for i in range(len(voxels)):
        voxel = voxels[i]
        if (
            voxel.label
            or not (everywhere or voxel.hits == 1)
            or not border <= voxel.cell < len(grid) - border
        ):
            continue
        nearest = 1000
        for dz in range(-_BORROW, _BORROW + 1):
            for dy in range(-_BORROW, _BORROW + 1):
                for dx in range(-_BORROW, _BORROW + 1):
                    label = grid[np.uint32(voxel.cell + (dz * ny + dy) * nx + dx)]
                    if label:
                        distance = 2 * (dx * dx + dy * dy + dz * dz) - (label == target)
                        if distance < nearest:
                            voxel.label, nearest = label, distance
    for i in range(len(voxels)):
        grid[voxels[i].cell] = 0
