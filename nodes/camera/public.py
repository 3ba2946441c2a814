"""What the command line, the benchmarks and training may use of the camera node."""

from .bump_detector import BumpDetector

__all__ = ["BumpDetector"]
