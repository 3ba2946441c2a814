"""What the segmenter found. Each message is stamped as the frames that it was made from."""

from dataclasses import dataclass
from typing import Annotated

import numpy as np

from carryon.conventions import Bytes, Floats
from carryon.messages.base import Stamped, Tensor

Labels = Annotated[Bytes, Tensor(np.uint8, ("height", "width"), large=True)]


@dataclass(frozen=True, kw_only=True)
class Masks(Stamped):
    """A label image for each camera, the size of its picture: 0 is unrecognised, and i + 1 is thing i."""

    names: tuple[str, ...]
    """Of the things. Several may share one."""
    views: tuple[Labels, ...]
    """In the order of the rig's cameras. One without depth has an empty image."""
    ids: tuple[int, ...] = ()
    """Of the things, where the segmenter tells those of one name apart."""


@dataclass(frozen=True, kw_only=True)
class Sighting:
    name: str
    confidence: float
    points: Annotated[Floats, Tensor(np.float64, ("points", 3), large=True)]
    """A few hundred points spread evenly over the visible surface, from all cameras, outliers removed."""
    id: int = 0
    """It stays with the thing as it moves. 0 is a thing that is known by its name alone."""
    colour: tuple[float, ...] = ()
    """The mean red, green and blue of its pixels, from 0 to 1, where others share its name."""


@dataclass(frozen=True, kw_only=True)
class Sightings(Stamped):
    """The named objects that are in view."""

    objects: tuple[Sighting, ...]
    looked_for: tuple[str, ...] = ()
    """The names beyond the catalogue that a plan asked for, once the models have looked for them."""

    def find(self, name: str) -> Sighting | None:
        return next((sighting for sighting in self.objects if sighting.name == name), None)
