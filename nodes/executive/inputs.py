"""What the executive knows in one step."""

from dataclasses import dataclass

import numpy as np

from carryon.graph.streams import SIGHTINGS
from carryon.messages.base import Stamped
from carryon.messages.control import Release, Verdict
from carryon.messages.perception import Sightings
from carryon.messages.recovery import RecoveryReport
from carryon.messages.rig import State
from carryon.tasks.hold_rules import STALE_PERIODS, lasted, period_at

AT_REST_SPEED = 0.02
"""Of every joint, in radians a second."""


@dataclass(frozen=True)
class Inputs:
    state: State
    sightings: Sightings | None = None
    release: Release | None = None
    verdict: Verdict | None = None
    recovery: RecoveryReport | None = None
    segmenter_alive: Stamped | None = None

    @property
    def period(self) -> float:
        """Of the hold rules."""
        return period_at(self.state.period)

    @property
    def fresh_sightings(self) -> Sightings | None:
        age = self.state.time - self.sightings.time if self.sightings else float("inf")
        return None if lasted(age, STALE_PERIODS, SIGHTINGS.every * self.period) else self.sightings

    @property
    def at_rest(self) -> bool:
        return bool(np.abs(self.state.joint_velocities).max() < AT_REST_SPEED)

    @property
    def hindrance(self) -> str:
        """What forbids all motion now, or nothing."""
        if self.state.stopped:
            return "The software stop is latched."
        if self.state.refusal:
            return f"The arm takes no motion: {self.state.refusal}."
        if self.release and self.release.camera_fault:
            return f"The cameras cannot be trusted: {self.release.camera_fault}."
        if self.release and self.release.intruded:
            return f"Someone is in the guard zone '{self.release.intruded}'."
        return ""
