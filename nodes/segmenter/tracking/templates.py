"""Stores views of a detected object, and matches the pixels of a new picture against them."""

from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray
from scipy import ndimage

from carryon.conventions import Bytes, Floats, Floats32

from ..detectors.surfaces import Mask, Surface

SAME, BEHIND, ELSEWHERE = 1, 2, 4
"""A point is on the object as it was seen; hidden behind it; or on something else, or in what was free."""

_SKIN = 0.008
_SHADES = 16


class Template(NamedTuple):
    """One detection. Its poses move with the object."""

    score: float
    depth: Floats32
    mask: Mask
    intrinsics: Floats
    T_camera_base: Floats
    T_box_base: Floats
    """Of the box round the object, which was level when it was seen."""
    half: Floats
    palette: Mask
    """Its colours, and those near them."""

    def moved(self, T_new_old: Floats) -> "Template":
        back = np.linalg.inv(T_new_old)
        return self._replace(T_camera_base=self.T_camera_base @ back, T_box_base=self.T_box_base @ back)

    def outside(self, points: NDArray[np.floating]) -> Floats:
        """How far each of (N, 3) points is beyond the box."""
        local = points @ self.T_box_base[:3, :3].T + self.T_box_base[:3, 3]
        return np.asarray((np.abs(local) - self.half).max(axis=1))


def remember(surface: Surface, mask: Mask, score: float) -> Template:
    """Copies all that it keeps: frames are views of dora's shared memory."""
    frame, T_box_base = surface.frame, np.eye(4)
    low, high = np.quantile(surface.points[mask].astype(float), [0.002, 0.998], axis=0)
    T_box_base[:3, 3] = -(low + high) / 2
    palette = np.zeros((_SHADES,) * 3, bool)
    palette[tuple(frame.rgb[mask].T // (256 // _SHADES))] = True
    return Template(
        float(score),
        np.array(frame.depth, np.float32, order="C"),
        np.ascontiguousarray(mask),
        np.array(frame.intrinsics),
        np.linalg.inv(frame.T_base_camera).astype(np.float64),
        T_box_base,
        (high - low) / 2,
        ndimage.maximum_filter(palette, 5),
    )


@njit(cache=True)
def testify(view: Template, points: Floats32, colours: Bytes, slack: float, verdicts: Bytes) -> None:
    """Adds what a view knows of each point to its verdict's bits. `slack` widens the box."""
    k, pose, box, (height, width) = view.intrinsics, view.T_camera_base, view.T_box_base, view.mask.shape
    for i in range(len(points)):
        x, y, z = points[i]
        beyond = -np.inf
        for a in range(3):
            beyond = max(
                beyond, abs(box[a, 0] * x + box[a, 1] * y + box[a, 2] * z + box[a, 3]) - view.half[a]
            )
        depth = pose[2, 0] * x + pose[2, 1] * y + pose[2, 2] * z + pose[2, 3]
        if beyond > slack or depth < 0.02:
            continue
        u = round((pose[0, 0] * x + pose[0, 1] * y + pose[0, 2] * z + pose[0, 3]) / depth * k[0, 0] + k[0, 2])
        v = round((pose[1, 0] * x + pose[1, 1] * y + pose[1, 2] * z + pose[1, 3]) / depth * k[1, 1] + k[1, 2])
        if not (1 <= u < width - 1 and 1 <= v < height - 1):
            continue
        # Between the depths of neighbouring pixels lies a surface that the view saw edge-on.
        nearest, farthest = np.inf, -np.inf
        for row in range(v - 1, v + 2):
            for column in range(u - 1, u + 2):
                if view.mask[row, column]:
                    nearest = min(nearest, view.depth[row, column])
                    farthest = max(farthest, view.depth[row, column])
        if depth > nearest - _SKIN:
            shade = 256 // _SHADES
            if view.palette[colours[i, 0] // shade, colours[i, 1] // shade, colours[i, 2] // shade]:
                verdicts[i] |= SAME if depth < farthest + _SKIN else BEHIND
        elif depth < view.depth[v, u] + _SKIN:
            verdicts[i] |= ELSEWHERE
