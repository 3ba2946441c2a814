"""What a slow model is asked, and what it answers."""

from typing import NamedTuple, Protocol

from carryon.conventions import Bytes
from carryon.nodes.segmenter.surfaces import Mask, Surface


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
    """From 0 at the model's threshold to 1, so that different models can be compared."""
    mask: Mask


class Detector(Protocol):
    def detect(self, look: Look) -> list[Detection]: ...


def above(score: float, threshold: float) -> float:
    return (score - threshold) / (1 - threshold)
