"""An object cut out of a reference picture or of a camera's, in the one form in which they are compared."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from PIL import Image
from scipy import ndimage

from carryon.conventions import Bytes, Floats

from .surfaces import Mask

_GREY = 128
_LEVELS = 24
_RARE = 0.002
"""A colour that makes up less of a picture's border isn't its background."""
_CHROMA = np.array([[1.0, -1.0, 0.0], [0.5, 0.5, -1.0]])
_BINS = (21, 21, 6)
_ENOUGH = 4000


class Cutout(NamedTuple):
    rgb: Bytes
    """Square, with the object in the middle of plain grey."""
    pixels: Bytes
    """(N, 3): the object's own."""


def cut_out(rgb: Bytes, mask: Mask) -> Cutout:
    box = ndimage.find_objects(mask.view(np.uint8))[0]
    rgb, mask = rgb[box], mask[box]
    side = round(1.1 * max(mask.shape)) + 2
    padding = [((side - size) // 2, (side - size + 1) // 2) for size in mask.shape]
    # Depth has holes where colour has none.
    whole = ndimage.binary_fill_holes(ndimage.binary_closing(np.pad(mask, padding)))
    square = np.pad(rgb, [*padding, (0, 0)], mode="edge")
    return Cutout(np.where(whole[..., None], square, np.uint8(_GREY)), rgb[mask])


def from_afar(rgb: Bytes, mask: Mask, side: int) -> Cutout:
    """As a camera would show the object at `side` pixels across: its colours mixed, its outline jagged."""
    box = ndimage.find_objects(mask.view(np.uint8))[0]
    rgb, mask = rgb[box], mask[box]
    size = [max(1, round(length * side / max(mask.shape))) for length in reversed(mask.shape)]
    # Pillow weighs colours by their alpha, so none of the background is mixed in.
    picture = Image.fromarray(np.dstack([rgb, mask * np.uint8(255)]))
    small = np.asarray(picture.resize((size[0], size[1]), Image.Resampling.BILINEAR))
    return cut_out(small[..., :3], small[..., 3] > small[..., 3].max() // 2)


def foreground(picture: Image.Image) -> Mask:
    """The largest thing whose colours aren't those along the border. Failing that, the whole picture."""
    cells = np.asarray(picture).astype(int) * _LEVELS // 256
    border = np.vstack([cells[0], cells[-1], cells[:, 0], cells[:, -1]])
    shares = np.zeros((_LEVELS,) * 3)
    np.add.at(shares, tuple(border.T), 1 / len(border))
    unlike = ~ndimage.maximum_filter(shares > _RARE, 3)[tuple(np.moveaxis(cells, 2, 0))]
    pieces = ndimage.label(ndimage.binary_closing(unlike, iterations=max(1, max(picture.size) // 100)))[0]
    sizes = np.bincount(pieces.ravel(), minlength=2)[1:]
    if sizes.max() < 0.01 * unlike.size:
        return np.ones(unlike.shape, bool)
    return np.asarray(ndimage.binary_fill_holes(pieces == sizes.argmax() + 1))


def colour_signature(pixels: Bytes, light: ArrayLike = 1.0) -> Floats:
    """A unit vector: the root of a smoothed histogram of chroma and brightness, under a light's RGB gains."""
    colours = np.minimum(pixels[:: 1 + len(pixels) // _ENOUGH] * np.asarray(light), 255)
    brightness = colours.max(axis=1, keepdims=True)
    values = np.hstack([colours @ _CHROMA.T / (brightness + 10), np.sqrt(brightness / 255)])
    counts = np.histogramdd(values, _BINS, [(-1, 1), (-1, 1), (0, 1)])[0]
    smooth = ndimage.gaussian_filter(counts, (0.8, 0.8, 1.0), mode="nearest").ravel()
    return np.asarray(np.sqrt(smooth / smooth.sum()))
