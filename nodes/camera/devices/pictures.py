"""The interface of a real camera, and an estimate of its clock's offset from the host's."""

from collections import deque
from typing import NamedTuple, Protocol

from carryon.conventions import Bytes, Floats, Floats32

KEPT = 4
"""A source keeps this many pictures, as a step may be answered after newer ones have come."""


class Picture(NamedTuple):
    rgb: Bytes
    depth: Floats32
    """In metres, pixel for pixel with `rgb`."""
    intrinsics: Floats
    captured: float
    """On the host's monotonic clock."""


class Source(Protocol):
    def newest(self, before: float) -> Picture | None:
        """Of the pictures captured by then. The same picture is the same object."""


class ClockOffset:
    """How far the host's clock is ahead of another, which is known only by when its messages arrive.

    The quickest of the recent messages tells best, and a short memory follows drift.
    """

    def __init__(self, memory: int) -> None:
        self._offsets: deque[float] = deque(maxlen=memory)

    def observe(self, sent: float, arrived: float) -> None:
        self._offsets.append(arrived - sent)

    @property
    def seconds(self) -> float:
        return min(self._offsets)
