"""The least distance from each part of the arm to each kind of obstacle, at a creep and at speed."""

import numpy as np
from numpy.typing import NDArray

from carryon.conventions import Floats
from carryon.robot.body import BASE, Body
from carryon.world import margins

UNRECOGNISED, MOVING, KEEP_OUT, BYSTANDER, TOUCHABLE, IN_TOUCH, UNKNOWN = range(7)
HAZARDS = [UNRECOGNISED, MOVING, KEEP_OUT]
ITSELF, LIMIT = -1, -2
"""What else can stop a path."""

CREEPING, FAST = range(2)
FREE = -1000.0
"""As a margin: none."""
UNKNOWN_MARGIN = 0.015
"""Metres. Half the diagonal of the lattice on which unknown space is marked, so nothing slips through."""


def is_hand(body: Body) -> NDArray[np.bool_]:
    """The last link, and all that it carries."""
    return body.frames >= body.tool_frame - 1


def margin_table(body: Body, tracking_errors: Floats) -> Floats:
    """(speeds, parts, kinds)"""
    table = np.full((2, len(body.roles), UNKNOWN + 1), margins.NARROW)
    table[..., UNRECOGNISED], table[..., MOVING] = margins.WIDE, margins.MOVING
    table += tracking_errors[:, None]
    hand = is_hand(body)
    table[CREEPING, hand, TOUCHABLE] = table[:, hand, IN_TOUCH] = FREE
    table[CREEPING, :, UNKNOWN], table[FAST, :, UNKNOWN] = FREE, UNKNOWN_MARGIN
    table[:, body.roles == BASE] = FREE
    return table
