"""What may touch what: the least distance between each kind of obstacle and each role of part."""

import numpy as np

from carryon.conventions import Floats
from carryon.robot.body import ARM, BASE, FINGER, LOAD, Body

UNRECOGNISED, TALL, RESTING, TARGET, DESTINATION, UNSEEN, RESTLESS, MOVING, RAISED = range(9)
SUPPORT, KEEP_OUT = RAISED + 1, RAISED + 2
DESCRIPTIONS = (
    "an obstacle",
    "a tall object",
    "another object",
    "the target",
    "the destination",
    "space that no camera can see",
    "something that has just moved",
    "a moving obstacle",
    "the raised destination",
    "the table",
    "a keep-out zone",
    "the arm itself",
)
KINDS = ITSELF = KEEP_OUT + 1
"""The arm itself is no kind of obstacle on the map, and has no column of margins."""

MARGIN = 0.02
"""From anything unrecognised, before the prediction error is added."""

# A negative margin offsets an error of measurement: noise swells the load's hull and lifts the support.
_FREE = -np.inf
_MARGINS = np.full((4, KINDS), _FREE)
_MARGINS[[ARM, FINGER, LOAD]] = [
    # unrecognised, tall, resting, target, destination, unseen, restless, moving, raised, support, keep-out
    [MARGIN, 0.012, 0.0, 0.0, 0.0, 0.005, 0.06, 0.06, 0.012, 0.0, 0.005],
    [MARGIN, 0.012, 0.004, _FREE, 0.004, 0.005, 0.06, 0.06, 0.012, -0.004, 0.005],
    [MARGIN, 0.012, -0.006, _FREE, _FREE, 0.005, 0.06, 0.06, _FREE, _FREE, 0.005],
]
_MARGINS[BASE] = _FREE
HAZARDS = [UNRECOGNISED, TALL, RESTLESS, MOVING, KEEP_OUT]


def margins(body: Body, prediction_error: float) -> Floats:
    """(parts, kinds). Minus infinity allows contact."""
    table: Floats = _MARGINS[body.roles]
    table[:, HAZARDS] += prediction_error
    return table
