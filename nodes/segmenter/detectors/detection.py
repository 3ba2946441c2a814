"""The interface of the pretrained detectors: a picture in, named masks out."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol, runtime_checkable

import numpy as np

from carryon.conventions import Bytes, Floats

from .surfaces import Mask, Surface

_SAME_PLACE = 0.04


class Look(NamedTuple):
    """One camera's picture, with what is known of it already."""

    surface: Surface
    labels: Bytes
    """Carried forward from earlier detections, or else the built-in network's."""
    settled: tuple[int, ...] = ()
    """The labels that were confirmed a moment ago. A model that pays for each object may skip them."""


class Detection(NamedTuple):
    name: str
    score: float
    """From 0 at the model's threshold to 1, so that different models can be compared.

    A negative one is a doubt, which counts only if the other camera agrees."""
    mask: Mask


class Detector(Protocol):
    def detect(self, look: Look) -> list[Detection]: ...


@runtime_checkable
class TextDetector(Detector, Protocol):
    def ask_also(self, names: Sequence[str]) -> None:
        """Looks for these beside the catalogue's names, in place of those of an earlier call."""


def above(score: float, threshold: float) -> float:
    return (score - threshold) / (1 - threshold)


def corroborated(surfaces: Sequence[Surface], found: Sequence[Sequence[Detection]]) -> list[list[Detection]]:
    """Each camera's detections. A doubt stays if its name is the only one that both give at that place."""

    def middle(camera: int, one: Detection) -> Floats:
        return np.asarray(np.nanmean(surfaces[camera].points[one.mask], axis=0))

    def names_at(camera: int, place: Floats) -> set[str]:
        near = (one for one in found[camera] if np.linalg.norm(middle(camera, one) - place) < _SAME_PLACE)
        return {one.name for one in near}

    def stays(camera: int, one: Detection) -> bool:
        return one.score >= 0 or names_at(0, at := middle(camera, one)) & names_at(1, at) == {one.name}

    return [
        [one._replace(score=max(one.score, 0.0)) for one in own if stays(camera, one)]
        for camera, own in enumerate(found)
    ]
