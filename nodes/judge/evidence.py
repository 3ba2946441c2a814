"""What the judge knows in one step, and what it makes of it."""

from typing import NamedTuple

from carryon.messages.control import Proposal, VerdictStatus
from carryon.messages.perception import Sightings
from carryon.messages.rig import Frames, State

MAX_SIGHTING_AGE_S = 0.6
EVIDENCE_S = 0.25
"""How long a thing must be seen at rest."""

Finding = tuple[VerdictStatus, str]


class Look(NamedTuple):
    """One new set of sightings."""

    sightings: Sightings
    frames: Frames | None
    state: State
    """The arm when the pictures were taken."""
    loaded: bool


class Moment(NamedTuple):
    state: State
    proposal: Proposal | None
    """The policy's last, unless the shield held the arm back."""
    loaded: bool
    stalled: bool
