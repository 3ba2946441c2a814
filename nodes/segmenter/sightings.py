"""Turns masks and depth into a small point cloud for each object in view."""

import numpy as np
from numpy.typing import NDArray

from carryon.conventions import Bytes, Floats
from carryon.geometry import back_project
from carryon.messages.perception import Masks, Sighting, Sightings
from carryon.messages.rig import Frame, Frames

_SAMPLES, _MAX_POINTS, _MIN_POINTS = 500, 300, 8
"""Pixels read for an object in one view, and the bounds on the points reported."""
_VOXEL = 0.004
_SPILL = 0.02
"""A pixel this far behind a neighbour with its label is background that the mask spilled onto."""
_NEIGHBOURS = np.array([-2, -1, 1, 2])
_SURE_POINTS = 15


def sight(frames: Frames, masks: Masks) -> Sightings:
    """Confidence rises with the surface seen: 0.5 at about 10 voxels of 4 mm, and 0.95 at 45."""
    views = [_labelled_points(frame, labels) for frame, labels in zip(frames.views, masks.views, strict=True)]
    labels, points = np.concatenate([view[0] for view in views]), np.vstack([view[1] for view in views])
    # One point a voxel, so that the near camera does not outweigh the far one.
    voxels = np.floor(points / _VOXEL).astype(np.int64) & 0xFFF
    _, first = np.unique(labels << 36 | voxels @ [1 << 24, 1 << 12, 1], return_index=True)
    labels, points = labels[first], points[first]
    present, starts = np.unique(labels, return_index=True)
    objects = []
    for label, cloud in zip(present, np.split(points, starts[1:]), strict=False):
        if len(cloud := _without_outliers(cloud)) >= _MIN_POINTS:
            confidence = float(1 - np.exp(-len(cloud) / _SURE_POINTS))
            spread = cloud[_evenly(len(cloud), _MAX_POINTS)]
            name, thing_id = masks.names[label - 1], masks.ids[label - 1] if masks.ids else 0
            # Colour only serves to tell things of one name apart.
            colour = _colour(frames, masks, label) if masks.names.count(name) > 1 else ()
            objects.append(
                Sighting(name=name, confidence=confidence, points=spread, id=thing_id, colour=colour)
            )
    return Sightings(**frames.stamp, objects=tuple(objects))


def _colour(frames: Frames, masks: Masks, label: int) -> tuple[float, ...]:
    pixels = [frame.rgb[mask == label] for frame, mask in zip(frames.views, masks.views, strict=True)]
    return tuple(np.vstack(pixels).mean(0) / 255)


def _evenly(available: int, wanted: int) -> NDArray[np.intp]:
    count = min(available, wanted)
    return np.arange(count) * available // max(count, 1)


def _labelled_points(frame: Frame, mask: Bytes) -> tuple[NDArray[np.int64], Floats]:
    labels, depth, width = mask.ravel(), frame.depth.ravel(), mask.shape[1]
    named = np.flatnonzero(labels)
    pixels = named[(depth[named] > 0) & (depth[named] < np.inf)]
    # Of an object that is too near to measure, only the background round its rim has depth.
    measured = 2 * np.bincount(labels[pixels], minlength=256) > np.bincount(labels[named], minlength=256)
    pixels = pixels[measured[labels[pixels]]]
    pixels = pixels[np.argsort(labels[pixels], kind="stable")]
    groups = np.split(pixels, np.flatnonzero(np.diff(labels[pixels])) + 1)
    pixels = np.concatenate([group[_evenly(len(group), _SAMPLES)] for group in groups])
    around = np.clip(
        pixels + np.outer(_NEIGHBOURS * max(1, round(len(mask) / 256)), [1, width]).reshape(-1, 1),
        0,
        depth.size - 1,
    )
    nearer = (depth[around] > 0) & (depth[around] < depth[pixels] - _SPILL)
    pixels = pixels[~(nearer & (labels[around] == labels[pixels])).any(0)]
    return labels[pixels].astype(np.int64), back_project(frame, *np.divmod(pixels, width))


def _without_outliers(points: Floats) -> Floats:
    middle = len(points) // 2
    distances = np.linalg.norm(points - np.partition(points, middle, axis=0)[middle], axis=1)
    kept: Floats = points[distances < 2.5 * np.partition(distances, middle)[middle] + 0.015]
    return kept
