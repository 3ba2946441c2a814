"""Runs the vision network, and reads labels and votes from its answer."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from carryon.clients.vision.encoding import (
    CELL,
    ITEMS,
    MIN_SPREAD,
    NAMES,
    VESSELS,
    VOTE_UNIT,
    Layer,
    camera_heading,
    projection,
    standardise,
)
from carryon.clients.vision.sessions import open_session
from carryon.conventions import Bytes, Floats, Floats32
from carryon.messages.rig import Frame

WEIGHTS = Path(__file__).with_name("vision.onnx")

_SURE, _MIN_SURE_SHARE, _MIN_SURE_PIXELS = 0.97, 0.5, 12
"""A patch of one class is believed if this share and number of its pixels are this sure. On something
unknown that resembles an object, the network tends to be sure of a few cells at most."""


class Votes(NamedTuple):
    """What each of N cells says of one object, in the base frame."""

    points: Floats
    """(N, 3): where to grasp an item, or the middle of a vessel's underside."""
    heights: Floats
    """(N,): of that point above the underside."""
    headings: Floats
    """(N, 2): cosine and sine of twice the heading of the long side; near zero for a round object."""
    spreads: Floats
    """(N,): the expected error of each point."""


class _Cells(NamedTuple):
    indices: NDArray[np.intp]
    classes: NDArray[np.intp]
    """Indices into `NAMES`."""
    pixels: NDArray[np.bool_]


@dataclass(frozen=True)
class VisionOutput:
    """The network's answer for one standardised frame."""

    frame: Frame
    output: Floats32
    """(channels, cells)"""
    depths: Floats32
    """Each cell's least."""

    def labels(self, label_of_class: Bytes) -> Bytes:
        """An image of `label_of_class[i]` where `NAMES[i]` is, and zero elsewhere."""
        rows, columns = (size // CELL for size in self.frame.depth.shape)
        tiles = np.zeros((rows * columns, CELL * CELL), np.uint8)
        for layer in (VESSELS, ITEMS):
            cells = self._recognised(layer)
            labels = label_of_class[cells.classes, None]
            tiles[cells.indices] = np.where(cells.pixels, labels, tiles[cells.indices])
        return tiles.reshape(rows, columns, CELL, CELL).swapaxes(1, 2).reshape(self.frame.depth.shape)

    def votes(self, name: str) -> Votes:
        layer = ITEMS if name in ITEMS.names else VESSELS
        cells = self._recognised(layer)
        named = cells.classes == NAMES.index(name)
        indices, pixels = cells.indices[named], cells.pixels[named]
        # On the rim of something too near to measure, a cell's only depth is the background's.
        tiles = (self.frame.depth > 0).reshape(-1, CELL, self.frame.depth.shape[1] // CELL, CELL)
        measured = tiles.swapaxes(1, 2)[np.divmod(indices, tiles.shape[2])].reshape(-1, CELL * CELL)
        measured = (measured & pixels).sum(1)
        trusted = (measured >= CELL) & (measured > 0.7 * pixels.sum(1))
        indices = indices[trusted] if measured.sum() > 0.2 * pixels.sum() else indices[:0]
        depth = self.depths[indices].astype(np.float64)
        rows, columns = (
            np.array(np.divmod(indices, self.frame.depth.shape[1] // CELL)) * CELL + (CELL - 1) / 2
        )
        points = projection(self.frame) @ np.stack(
            [columns * depth, rows * depth, depth, np.ones_like(depth)]
        )
        x, y, z, height, cos, sin, log_spread = self.output[layer.votes][:, indices].astype(np.float64)
        turn = np.exp(1j * camera_heading(self.frame))
        level, heading = (x + 1j * y) * turn, (cos + 1j * sin) * turn**2
        return Votes(
            (points + VOTE_UNIT * np.stack([level.real, level.imag, z])).T,
            VOTE_UNIT * height,
            np.stack([heading.real, heading.imag], 1),
            VOTE_UNIT * (np.exp(log_spread) + MIN_SPREAD),
        )

    def _recognised(self, layer: Layer) -> _Cells:
        filled = self.output[layer.pixels] > 0
        occupied = filled.any(0)
        indices = np.flatnonzero(occupied)
        logits = self.output[layer.classes].take(indices, 1)
        classes, pixels = logits.argmax(0), filled.take(indices, 1)
        confidence, areas = 1 / np.exp(logits - logits.max(0)).sum(0), pixels.sum(0)
        regions, _ = ndimage.label(occupied.reshape(-1, self.frame.depth.shape[1] // CELL), np.ones((3, 3)))
        patches = regions.ravel()[indices] * len(logits) + classes
        sure = np.bincount(patches, areas * (confidence > _SURE))
        believed = sure >= np.maximum(_MIN_SURE_SHARE * np.bincount(patches, areas), _MIN_SURE_PIXELS)
        keep = (classes > 0) & (confidence > 0.5) & believed[patches]
        return _Cells(indices[keep], classes[keep] - 1 + NAMES.index(layer.names[0]), pixels.T[keep])


class VisionNetwork:
    def __init__(self, weights: Path = WEIGHTS) -> None:
        self._session = open_session(weights)

    def read(self, frame: Frame) -> VisionOutput:
        frame = standardise(frame)
        inputs = {
            "rgb": np.ascontiguousarray(frame.rgb.transpose(2, 0, 1))[None],
            "depth": frame.depth[None],
            "projection": projection(frame)[None],
        }
        output, depths = self._session.run(None, inputs)
        return VisionOutput(frame, output.reshape(-1, depths.size), depths.ravel())
