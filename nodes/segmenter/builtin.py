"""Labels the household objects that the built-in vision network was trained on."""

from pathlib import Path

import numpy as np

from carryon.clients.vision.encoding import NAMES, nearest_indices
from carryon.clients.vision.network import WEIGHTS, VisionNetwork
from carryon.conventions import Bytes
from carryon.messages.perception import Masks
from carryon.messages.rig import Frame, Frames


class BuiltInSegmenter:
    """Of the catalogue's `names`, those that the network doesn't know are never labelled."""

    def __init__(self, names: tuple[str, ...], weights: Path = WEIGHTS) -> None:
        self._names = tuple(names)
        self._labels = np.array([names.index(name) + 1 if name in names else 0 for name in NAMES], np.uint8)
        self._network = VisionNetwork(weights)

    def segment(self, frames: Frames) -> Masks:
        return Masks(**frames.stamp, names=self._names, views=tuple(map(self._label, frames.views)))

    def _label(self, frame: Frame) -> Bytes:
        labels = self._network.read(frame).labels(self._labels)
        if labels.shape == frame.depth.shape:
            return labels
        return labels[np.ix_(*map(nearest_indices, labels.shape, frame.depth.shape))]
