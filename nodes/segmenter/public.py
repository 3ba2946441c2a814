"""What the command line, the benchmarks and training may use of the segmenter node."""

from .backends import needs_models, tracking_segmenter
from .builtin import BuiltInSegmenter
from .instances import Instances
from .segmentation import Segmentation
from .sightings import sight
from .tracking.segmenter import TrackingSegmenter

__all__ = [
    "BuiltInSegmenter",
    "Instances",
    "Segmentation",
    "TrackingSegmenter",
    "needs_models",
    "sight",
    "tracking_segmenter",
]
