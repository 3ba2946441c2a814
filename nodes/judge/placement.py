"""Judges where a loose thing has come to lie: `in`, `on`, `near`, `moved` and `lifted`."""

import numpy as np

from carryon.conventions import Floats
from carryon.messages.planning import TaskStep
from carryon.world.holding import gap_to
from carryon.world.relations import centre, gap_between, is_held_by, merged, rests_on

from .evidence import EVIDENCE_S, Finding, Look, Moment

RELATIONS = ("in", "on", "near", "moved", "lifted")
UNMOVED_DISTANCE, IN_HAND_DISTANCE = 0.03, 0.05
AT_REST_DISTANCE = 0.015
HAND_CLEAR_DISTANCE = 0.03
MISPLACED_S = 1.0


class Placement:
    def __init__(self, step: TaskStep) -> None:
        self._step = step
        self._target: Floats | None = None
        """In the last pictures, if it was in view."""
        self._destination: Floats | None = None
        self._start: Floats | None = None
        self._rest: tuple[float, Floats] | None = None
        self._looked, self._outside_since = 0.0, float("inf")
        self._handled = self._held = self._met = False
        self.begin_attempt()

    def begin_attempt(self) -> None:
        self._was_held, self._left_behind = False, 0

    def look(self, look: Look) -> None:
        step, tool = self._step, look.state.T_base_tool[:3, 3]
        self._looked, seen = look.sightings.time, look.sightings.find(step.destination)
        if seen:
            self._destination = merged(self._destination, seen.points)
        target = look.sightings.find(step.target)
        self._target = None if target is None else target.points.copy()
        if target is None:
            self._held &= look.loaded
            return
        place = centre(target.points)
        if self._start is None:
            self._start = target.points.copy()
        self._held = look.loaded and gap_to(target, tool) < IN_HAND_DISTANCE
        if self._rest is None or np.linalg.norm(place - self._rest[1]) > AT_REST_DISTANCE:
            self._rest = self._looked, place
        elif self._held and step.relation != "lifted":
            self._rest = self._looked, self._rest[1]
        moved = np.linalg.norm(place - centre(self._start)) > UNMOVED_DISTANCE
        self._handled |= bool(moved) or self._held
        self._was_held |= self._held and bool(moved)
        elsewhere = look.state.grasping and not self._held and not self._was_held
        self._left_behind = self._left_behind + 1 if elsewhere else 0
        self._met = self._is_met(target.points, self._start)
        outside = not self._met and not look.loaded
        self._outside_since = min(self._outside_since, self._looked) if outside else float("inf")

    def finding(self, now: Moment) -> Finding:
        step, lifts = self._step, self._step.relation == "lifted"
        if step.carried and self._left_behind >= 2 and now.loaded and not self._met:
            return "failed", f"the gripper holds something else: the {step.target} lies where it was"
        if self._held and not lifts:
            return "running", "carrying" if now.loaded else "releasing"
        if self._target is None or (step.destination and self._destination is None):
            return (
                "unknown",
                f"the {step.target if self._target is None else step.destination} is not in view",
            )
        goal = f"{step.relation} the {step.destination}" if step.destination else step.relation
        if not self._met:
            misplaced = step.carried and self._was_held and self._looked > self._outside_since + MISPLACED_S
            return "failed" if misplaced else "running", f"the {step.target} is not {goal}"
        gap = np.linalg.norm(self._target - now.state.T_base_tool[:3, 3], axis=1).min()
        done = lifts or (self._handled and gap > HAND_CLEAR_DISTANCE)
        at_rest = self._rest is not None and self._looked >= self._rest[0] + EVIDENCE_S
        if at_rest and (done or now.stalled):  # some policies end with the release
            return "success", f"the {step.target} rests {goal}"
        return "running", "withdrawing"

    def _is_met(self, target: Floats, start: Floats) -> bool:
        step, destination = self._step, self._destination
        if step.relation == "lifted":
            return self._held and bool(target[:, 2].max() > start[:, 2].max() + step.distance)
        if step.relation == "moved":
            return bool(np.linalg.norm(centre(target) - centre(start)) > step.distance)
        if destination is None:
            return False
        if step.relation == "near":
            return gap_between(target, destination) < step.distance
        return (is_held_by if step.relation == "in" else rests_on)(target, destination)
