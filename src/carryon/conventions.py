"""The types and constants behind docs/conventions.md."""

import numpy as np
from numpy.typing import NDArray

PERIOD_S = 0.05
"""One step at the default rate. A running graph's is `State.period`."""

OPEN, CLOSED = 0.0, 1.0
"""Gripper commands. Above one half closes."""

Floats = NDArray[np.float64]
Floats32 = NDArray[np.float32]
Bytes = NDArray[np.uint8]


def lease_s(period: float) -> float:
    """How long a directive, or motion that the shield checked, stays valid after the state that it answers.

    It outlasts one missed step, and at high rates the operating system's jitter.
    """
    return 2.5 * max(period, PERIOD_S)
