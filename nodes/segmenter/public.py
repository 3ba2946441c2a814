"""What the command line, the benchmarks and training may use of the segmenter node."""

from .backends import tracking_segmenter
from .builtin import BuiltInSegmenter
from .sightings import sight
from .tracking.segmenter import TrackingSegmenter

__all__ = ["BuiltInSegmenter", "TrackingSegmenter", "sight", "tracking_segmenter"]
