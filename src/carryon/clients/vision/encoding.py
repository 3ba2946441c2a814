"""What goes into the vision network and what comes out. Training and inference both build on this.

The network answers for cells of 4x4 pixels, in two layers: items, which can be grasped, and the vessels
that they go in. So a cell on the edge of a carrot in a bowl names both, and each keeps its own pixels.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from carryon.conventions import Floats32
from carryon.messages.rig import Frame

SIZE, CELL = 256, 4
VOTE_UNIT = 0.05
"""Metres in one unit of a vote."""
MIN_SPREAD = 0.01
"""In units of a vote."""


class Layer(NamedTuple):
    """One layer's names, and where its channels lie in the network's output."""

    names: tuple[str, ...]
    pixels: slice
    """A logit for each pixel of the cell, row by row."""
    classes: slice
    """A logit for "none", then one for each name."""
    votes: slice
    """The offset (3) from the cell's nearest point to the object's key point, the height (1) of that above
    the object's underside, the cosine and sine (2) of twice the heading of its long side, and the log (1)
    of the offset's expected error. Offsets and headings are level, and turned by `camera_heading`."""


ITEMS = Layer(
    (
        *("carrot", "steak", "peanut bar", "bread", "apple", "banana"),
        *("cheese", "cup", "can", "sponge", "lid"),
    ),
    slice(0, 16),
    slice(16, 28),
    slice(28, 35),
)
VESSELS = Layer(("bowl", "plate", "pot", "tray"), slice(35, 51), slice(51, 56), slice(56, 63))
NAMES = ITEMS.names + VESSELS.names
CHANNELS = 63


def nearest_indices(source: int, target: int) -> NDArray[np.intp]:
    """For each of `target` pixels along an axis, the nearest of `source` pixels."""
    return ((np.arange(target) + 0.5) * source / target).astype(np.intp)


def standardise(frame: Frame) -> Frame:
    """The frame at the height that the network knows, with zero for every hole."""
    height, width = frame.depth.shape
    rgb, depth, intrinsics = frame.rgb, frame.depth, frame.intrinsics
    if (height, width) != (SIZE, SIZE):
        new_width = 32 * max(1, round(width / height * SIZE / 32))
        grid = np.ix_(nearest_indices(height, SIZE), nearest_indices(width, new_width))
        x, y = new_width / width, SIZE / height
        intrinsics = np.array([[x, 0, (x - 1) / 2], [0, y, (y - 1) / 2], [0, 0, 1]]) @ intrinsics
        rgb, depth = rgb[grid], depth[grid]
    if not np.isfinite(depth).all():
        depth = np.where(np.isfinite(depth), depth, np.float32(0))
    return replace(frame, rgb=rgb, depth=depth, intrinsics=intrinsics)


def camera_heading(frame: Frame) -> float:
    """Of the picture's x axis. Votes relative to it do not change when the wrist turns."""
    return float(np.arctan2(frame.T_base_camera[1, 0], frame.T_base_camera[0, 0]))


def projection(frame: Frame) -> Floats32:
    """The 3x4 matrix from (column * depth, row * depth, depth, 1) to a point in the base frame."""
    pose = frame.T_base_camera[:3]
    return np.hstack([pose[:, :3] @ np.linalg.inv(frame.intrinsics), pose[:, 3:]]).astype(np.float32)
