"""Names for voxels, from masks that come late and may be wrong. A name only ever relaxes a margin."""

import numpy as np
from numba import njit
from numpy.typing import NDArray

from carryon.conventions import Bytes
from carryon.messages.perception import Masks
from carryon.world.margins import WIDE

from .depth import DepthView, Grid, Views, project, thinned
from .obstacle_map import Mask, Voxels, clusters, neighbours

Numbers = NDArray[np.int16]

_BACKING = 3
"""Masks that must miss a thing to undo one that named it, as segmenters miss more than they invent."""
_RIM = 2
"""Voxels that a name spreads over the rim which a mask misses."""
_HOP, _HOPS = 3, 4
"""Voxels, and how often: it spreads over the back that only a coarse camera without masks sees."""


class Labels:
    def __init__(self, grid: Grid) -> None:
        self.names = [""]
        """By label."""
        self._grid, self._rim, self._hop = grid, neighbours(grid, _RIM**2), neighbours(grid, _HOP**2)

    def number(self, name: str) -> int:
        """An empty name has a number that no voxel has."""
        if name not in self.names:
            self.names.append(name)
        return self.names.index(name) or -1

    def apply(self, voxels: Voxels, masks: Masks, views: Views, worked: set[int], carried: int) -> None:
        """The masks were made from `views`. They come too late for what the hand is moving: `worked`.

        What is `carried` passes many things, and lends its name to none.
        """
        images = [thinned(mask) for mask in masks.views if mask.ndim == 2 and mask.size]
        if [image.shape for image in images] != [view.depth.shape for view in views]:
            return
        numbers = np.zeros(256, np.int16)
        names = masks.names[:255]
        numbers[1 : len(names) + 1] = [max(self.number(name), 0) for name in names]
        votes = np.full(len(voxels), -1, np.int16)
        for mask, view in zip(images, views, strict=True):
            _collect_votes(voxels, view, np.array(mask, np.uint8, order="C"), numbers, votes)
        label, trust = voxels["label"], voxels["trust"]
        against = (votes >= 0) & (votes != label)
        trust[against] = np.maximum(trust[against] - np.where(votes[against] > 0, _BACKING, 1), 0)
        label[against & (trust == 0)] = 0
        backed = (votes > 0) & ((label == votes) | (label == 0))
        label[backed], trust[backed] = votes[backed], np.minimum(trust[backed] + _BACKING, _BACKING**2)
        # A borrowed name is borrowed anew each time, or it would spread without end.
        keeps, slots = (trust > 0) | np.isin(label, [*worked - {carried}]), self._grid.reshape(-1)
        label[~keeps] = 0
        _spread(voxels, keeps & (label != carried), label == 0, slots, self._rim, 1)
        # What a mask leaves of a thing in specks, it has missed.
        unnamed = np.flatnonzero(label == 0)
        votes[unnamed[clusters(voxels["cell"][unnamed], self._grid, 2) < 0]] = -1
        # What was seen to have no name lends that too, so that its back doesn't get a neighbour's.
        label[(label == 0) & (votes == 0)] = -1
        _spread(voxels, ((trust > 0) & (label != carried)) | (label < 0), label == 0, slots, self._hop, _HOPS)
        label[label < 0] = 0
        stray = _strays(voxels["cluster"] + 1, label)
        label[stray] = trust[stray] = 0


def _strays(cluster: NDArray[np.int32], label: Numbers) -> Mask:
    """Where a name is on the lesser part of something unnamed, while more of it is elsewhere."""
    shape = cluster.max(initial=0) + 1, label.max(initial=0) + 1
    counts = np.bincount(cluster * shape[1] + label, minlength=np.prod(shape)).reshape(shape)
    return np.asarray(((counts < counts[:, :1]) & (counts < counts.max(0)))[cluster, label])


@njit(cache=True)
def _collect_votes(voxels: Voxels, view: DepthView, mask: Bytes, numbers: Numbers, votes: Numbers) -> None:
    """Leaves -1 for a voxel that the picture doesn't show."""
    for i in range(len(voxels)):
        row, column, depth = project(view, voxels[i].point[0], voxels[i].point[1], voxels[i].point[2])
        if row >= 0 and abs(view.depth[row, column] - depth) < WIDE:
            number = numbers[mask[row, column]]
            votes[i] = number if number > 0 else max(votes[i], 0)


@njit(cache=True)
def _spread(
    voxels: Voxels, lends: Mask, takes: Mask, grid: NDArray[np.int32], steps: NDArray[np.int64], rounds: int
) -> None:
    """A voxel that takes a name gets that of the nearest lender, and lends it in the next round."""
    for i in range(len(voxels)):
        grid[voxels[i].cell] = voxels[i].label * lends[i]
    waiting = [i for i in range(len(voxels)) if takes[i]]
    for _ in range(rounds):
        for i in waiting:
            for step in steps:
                voxels[i].label = grid[min(max(voxels[i].cell + step, 0), len(grid) - 1)]
                if voxels[i].label:
                    break
        left = [i for i in waiting if not voxels[i].label]
        for i in waiting:
            grid[voxels[i].cell] = voxels[i].label
        if len(left) == len(waiting):
            break
        waiting = left
    for i in range(len(voxels)):
        grid[voxels[i].cell] = 0
