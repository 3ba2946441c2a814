"""What the hand holds. The shield, the executive, the judge and recovery all ask this."""

import numpy as np

from carryon.conventions import Floats
from carryon.messages.perception import Sighting, Sightings
from carryon.messages.rig import State
from carryon.robot.grasping import EMPTY_WIDTH

IN_HAND = 0.03
"""A thing that the fingers hold comes at least this near to the point between them."""
_CLOSED_IN = 0.01
"""A rim that swings in the fingers lets them close in by less."""


def is_shut(state: State) -> bool:
    """Not even a thin rim is between the fingers."""
    return state.gripper_width < EMPTY_WIDTH


class Holding:
    """A load lasts from the fingers coming to rest on it until they open or shut.

    `State.grasping` lapses for a moment whenever a load is jolted or settles, which is no new grasp.
    """

    def __init__(self) -> None:
        self.grasp: State | None = None
        """The state in which the present load was taken."""
        self.has_slipped = False
        """The fingers have closed in since they last rested on a load: the first sign that it has gone."""
        self._width = 0.0

    def update(self, state: State) -> bool:
        """Takes every state, and says whether there is a load."""
        if not state.gripper_closed or is_shut(state):
            self.grasp = None
        elif self.grasp is None and state.grasping:
            self.grasp = state
        if state.grasping:
            self._width = state.gripper_width
        elif not state.gripper_closed:
            self._width = 0.0
        self.has_slipped = state.gripper_width < self._width - _CLOSED_IN or (
            self._width > 0 and is_shut(state)
        )
        return self.grasp is not None


def gap_to(thing: Sighting, place: Floats) -> float:
    """To the thing's nearest point, so that a bowl held by its rim has none."""
    return float(np.linalg.norm(thing.points - place, axis=1).min())


def thing_in_hand(sightings: Sightings, place: Floats) -> Sighting | None:
    """`place` is the point between the fingers when the pictures were taken."""
    nearest = min(sightings.objects, key=lambda thing: gap_to(thing, place), default=None)
    return nearest if nearest and gap_to(nearest, place) < IN_HAND else None
