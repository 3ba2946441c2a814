"""Tells which catalogue item a picture shows, by its colours. It needs a plain background."""

from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL.Image import Image

from carryon.clients.pictures import load_picture
from carryon.config.scene_files import built_in_pictures
from carryon.world.catalogue import Catalogue

SIDE = 64
BACKGROUND_DISTANCE = 28.0
"""How far, in 8-bit RGB, an object's pixel is from the colour of the picture's border."""
SURE_LIKENESS = 0.82
SURE_MARGIN = 0.05
BLUR = 1.2
"""In bins. It forgives a change of light."""
_CHROMA = np.array([[1.0, -1.0, 0.0], [0.5, 0.5, -1.0]])


def signature(image: Image) -> NDArray[np.float64]:
    """A unit vector: the root of a smoothed histogram of the object's chroma and brightness."""
    pixels = np.asarray(image.resize((SIDE, SIDE)), float)
    border = np.concatenate([pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1]])
    colours = pixels[np.linalg.norm(pixels - np.median(border, axis=0), axis=-1) > BACKGROUND_DISTANCE]
    brightness = colours.max(axis=1, keepdims=True)
    values = np.hstack([colours @ _CHROMA.T / (brightness + 10), brightness / 255])
    weights = []
    for axis, centres in enumerate((np.linspace(-1, 1, 21), np.linspace(-1, 1, 21), np.linspace(0, 1, 4))):
        weights.append(np.exp(-(((values[:, axis, None] - centres) / (BLUR * np.diff(centres)[0])) ** 2)))
    pairs = (weights[0][:, :, None] * weights[1][:, None, :]).reshape(len(values), 21 * 21)
    histogram: NDArray[np.float64] = (pairs.T @ weights[2]).ravel()
    return np.sqrt(histogram / max(histogram.sum(), 1e-9))


class Appearance:
    def __init__(self, catalogue: Catalogue, folder: Path) -> None:
        self._pictures = [
            (item.name, load_picture(folder / path))
            for item in catalogue.objects
            for path in item.images or built_in_pictures(folder, item.name)
        ]

    def identify(self, image: Image) -> str | None:
        """The item, unless none is like the picture or two are."""
        wanted = signature(image)
        scores: dict[str, float] = {}
        for name, known in self._signatures:
            scores[name] = max(scores.get(name, 0.0), float(known @ wanted))
        best, second, *_ = [*sorted(scores.values(), reverse=True), 0.0, 0.0]
        sure = best >= SURE_LIKENESS and best - second >= SURE_MARGIN
        return max(scores, key=scores.__getitem__) if sure else None

    @cached_property
    def _signatures(self) -> list[tuple[str, NDArray[np.float64]]]:
        return [(name, signature(picture)) for name, picture in self._pictures]
