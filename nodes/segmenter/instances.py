"""Splits the mask of a name into the things that share it, and follows each under one id."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import linear_sum_assignment
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components
from scipy.spatial import KDTree
from scipy.spatial.distance import cdist

from carryon.conventions import Floats
from carryon.geometry import back_project
from carryon.messages.perception import Masks
from carryon.messages.rig import Frames
from carryon.world.catalogue import Catalogue

_VOXEL, _GAP = 0.005, 0.012
"""Metres. Surfaces that are farther apart than the gap are separate patches."""
_MIN_VOXELS = 8
_SAME_THING = 0.05
"""Patches whose middles are nearer than this are sides of one thing, such as a cup's inside and outside."""


class Instances:
    """Only names whose `count` in the catalogue is above one are split."""

    def __init__(self, catalogue: Catalogue) -> None:
        self._counts = {item.name: item.count for item in catalogue.objects if item.count > 1}
        self._trial = 0
        self._places: dict[str, Floats] = {}
        """For each name, where each of its things was last seen."""

    def split(self, frames: Frames, masks: Masks) -> Masks:
        if not self._counts or masks.ids:
            return masks
        if masks.trial != self._trial:
            self._trial, self._places = masks.trial, {}
        names, views = list(masks.names), [np.array(view) for view in masks.views]
        for name, count in self._counts.items():
            first = names.index(name) + 1
            labels = np.array([first, *range(len(names) + 1, len(names) + count), 0], np.uint8)
            names += [name] * (count - 1)
            pixels = [
                np.nonzero((v == first) & (f.depth > 0) & (f.depth < np.inf))
                for v, f in zip(views, frames.views, strict=True)
            ]
            points = [back_project(f, *own) for f, own in zip(frames.views, pixels, strict=True)]
            things = self._identify(name, np.vstack(points))
            starts = np.cumsum([len(own) for own in points])[:-1]
            for view, own, found in zip(views, pixels, np.split(things, starts), strict=True):
                view[view == first] = 0  # a pixel without depth could be either's
                view[own] = labels[found]
        return replace(masks, names=tuple(names), views=tuple(views), ids=tuple(range(1, len(names) + 1)))

    def _identify(self, name: str, points: Floats) -> NDArray[np.intp]:
        """For each point, which of the name's things it is of, or -1."""
        groups, middles = _largest_groups(points, self._counts[name])
        known = self._places.get(name, np.empty((0, 3)))
        matched, slots = linear_sum_assignment(cdist(middles, known))
        slot_of = np.full(len(middles) + 1, -1)
        slot_of[matched] = slots
        new = np.flatnonzero(slot_of[:-1] < 0)
        slot_of[new] = len(known) + np.arange(len(new))
        self._places[name] = places = np.vstack([known, middles[new]])
        places[slots] = middles[matched]
        things: NDArray[np.intp] = slot_of[groups]
        return things


def _largest_groups(points: Floats, count: int) -> tuple[NDArray[np.intp], Floats]:
    """Each point's group or -1, and the middles of at most `count` groups."""
    voxels, voxel_of = np.unique(np.floor(points / _VOXEL), axis=0, return_inverse=True)
    centres = (voxels + 0.5) * _VOXEL
    pairs = KDTree(centres).query_pairs(_GAP, output_type="ndarray")
    links = coo_array((np.ones(len(pairs)), tuple(pairs.T)), shape=(len(voxels), len(voxels)))
    patch_of = connected_components(links, directed=False)[1]
    sizes = np.bincount(patch_of)
    group_of, middles = np.full(len(sizes), -1), np.empty((0, 3))
    for patch in np.argsort(-sizes, kind="stable")[: np.sum(sizes >= _MIN_VOXELS)]:
        middle = centres[patch_of == patch].mean(0)
        distances = np.linalg.norm(middles - middle, axis=1)
        if distances.min(initial=np.inf) < _SAME_THING:
            group_of[patch] = distances.argmin()
        elif len(middles) < count:
            group_of[patch], middles = len(middles), np.vstack([middles, middle])
    return group_of[patch_of[voxel_of.ravel()]], middles
