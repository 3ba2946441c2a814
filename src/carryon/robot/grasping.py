"""`State.grasping` for a gripper that reports only its width."""

EMPTY_WIDTH = 0.0015
"""Fingers that have closed farther hold nothing. The rim of a cup is thicker."""
_STILL, _STILL_S = 0.001, 0.045
_START_S = 0.5
"""Fingers that have not begun to close after this long were on the thing already."""


class GraspDetector:
    def __init__(self) -> None:
        self._told = self._moved = (0.0, 0.0)
        """The time and the width when the fingers were told to close, and when they last moved."""
        self._closed = False

    def update(self, time: float, closed: bool, width: float) -> bool:
        """Whether fingers that are told to close have come to rest apart."""
        if closed and not self._closed:
            self._told = self._moved = time, width
        elif abs(width - self._moved[1]) >= _STILL:
            self._moved = time, width
        self._closed, begun = closed, self._moved != self._told or time > self._told[0] + _START_S
        return closed and begun and time > self._moved[0] + _STILL_S and width > EMPTY_WIDTH
