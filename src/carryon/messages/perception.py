"""What the segmenter found. Each message is stamped as the frames that it was made from."""

from dataclasses import dataclass
from typing import Annotated

import numpy as np

from carryon.conventions import Bytes, Floats
from carryon.messages.base import Stamped, Tensor

Labels = Annotated[Bytes, Tensor(np.uint8, (-1, -1))]


@dataclass(frozen=True, kw_only=True)
class Masks(Stamped):
    """Label images the size of the frames: 0 is unrecognised, and i + 1 is `names[i]`."""

    names: tuple[str, ...]
    external: Labels
    wrist: Labels

    @property
    def views(self) -> tuple[Bytes, Bytes]:
        """In the order of `CAMERAS`."""
        return self.external, self.wrist


@dataclass(frozen=True, kw_only=True)
class Sighting:
    name: str
    confidence: float
    points: Annotated[Floats, Tensor(np.float64, (-1, 3))]
    """A few hundred points spread evenly over the visible surface, from both cameras, outliers removed."""


@dataclass(frozen=True, kw_only=True)
class Sightings(Stamped):
    """The named objects that are in view."""

    objects: tuple[Sighting, ...]

    def find(self, name: str) -> Sighting | None:
        return next((sighting for sighting in self.objects if sighting.name == name), None)
