"""What the command line, the benchmarks and training may use of the segmenter node."""

from .backends import needs_models, tracking_segmenter
from .builtin import BuiltInSegmenter
from .segmentation import Segmentation
from .sightings import sight
from .tracking.segmenter import TrackingSegmenter

__all__ = [
    "BuiltInSegmenter",
    "Segmentation",
    "TrackingSegmenter",
    "needs_models",
    "sight",
    "tracking_segmenter",
]
