"""Judges a pick-and-place from the gripper's width and the objects' points."""

from collections import deque
from dataclasses import dataclass, field

import numpy as np

from carryon.conventions import Floats
from carryon.messages.control import Directive, Release, Verdict, VerdictStatus
from carryon.messages.perception import Sightings
from carryon.messages.rig import State
from carryon.world.holding import Holding, gap_to, is_shut
from carryon.world.relations import centre, is_part_of, lies_in

CARRY_DISTANCE = 0.02
"""A grasp counts once the tool has moved this far with it."""
EMPTY_GRASP_S, SLOW_GRASP_S = 1.0, 3.0
"""With the fingers shut, and with a hand that may still be on its way."""
UNMOVED_DISTANCE, IN_HAND_DISTANCE = 0.03, 0.05
STALL_S, STALL_DISTANCE = 4.0, 0.01
EVIDENCE_S = 0.25
"""How long the object must be seen at rest in its destination, in pictures taken after the release."""
MISPLACED_S = 1.0
AT_REST_DISTANCE = 0.015
HAND_CLEAR_HEIGHT = 0.03
MAX_SIGHTING_AGE_S = 0.6
_KEPT_S = 2.0

STOOD_STILL = f"the arm has stood still for {STALL_S:.0f} s"
_WITHDRAWING = "withdrawing"

Finding = tuple[VerdictStatus, str]


@dataclass
class _Attempt:
    """What has been noticed since the policy last started afresh."""

    number: int
    still_at: Floats
    still_since: float
    holding: Holding = field(default_factory=Holding)
    carried: bool = False
    dropped: bool = False
    empty_since: float | None = None
    released: float | None = None
    destination: Floats | None = None
    looked: float = float("-inf")
    outside_since: float = float("inf")
    seen_placed: tuple[float, Floats] | None = None
    states: deque[State] = field(default_factory=deque)
    start: Floats | None = None
    """Where the target lay before the grasp."""
    left_behind: int = 0
    """How many pictures in a row show it still there, while the hand carries something away."""


class GeometricJudge:
    """It asks recovery nothing: each attempt is judged on its own evidence, also after it has succeeded."""

    def __init__(self) -> None:
        self._attempt: _Attempt | None = None

    @property
    def released(self) -> bool:
        """The load has been let go on purpose, so only the slow comparison is left to make."""
        return self._attempt is not None and self._attempt.released is not None

    def step(
        self, state: State, directive: Directive, sightings: Sightings | None, release: Release | None
    ) -> Verdict:
        if not directive.instruction and not directive.target:
            return Verdict(**state.stamp, epoch=directive.epoch)
        if self._attempt is None or self._attempt.number != directive.attempt:
            self._attempt = _Attempt(directive.attempt, state.T_base_tool[:3, 3].copy(), state.time)
            self._attempt.carried = state.grasping  # a load from before may need no more than letting go
        attempt = self._attempt
        attempt.states.append(state)
        if state.time - attempt.states[0].time > _KEPT_S:
            attempt.states.popleft()
        if sightings and sightings.time > attempt.looked:
            _follow_destination(attempt, sightings, directive.destination)
            _compare_with_start(attempt, sightings, directive.target)
        held_back = directive.owner != "policy" or (release is not None and release.intervened)
        stalled = _stalled(attempt, state, held_back)
        if not directive.places:
            evidence = "geometry can judge only a pick-and-place"
            return Verdict(**state.stamp, epoch=directive.epoch, evidence=evidence, stalled=stalled)
        status, evidence = _check_grip(attempt, state, directive) or _check_place(
            attempt, state, directive, sightings
        )
        if stalled and evidence == _WITHDRAWING:  # some policies end with the release
            status, evidence = "success", f"the {directive.target} rests within the {directive.destination}"
        elif stalled and status in ("running", "unknown"):
            status, evidence = "failed", STOOD_STILL
        return Verdict(
            **state.stamp, epoch=directive.epoch, status=status, evidence=evidence, stalled=stalled
        )


def _follow_destination(attempt: _Attempt, sightings: Sightings, name: str) -> None:
    """Keeps the fuller view for as long as the new one fits in it, since a lid hides what it lies on."""
    attempt.looked, seen = sightings.time, sightings.find(name)
    if seen and not (attempt.destination is not None and is_part_of(seen.points, attempt.destination)):
        attempt.destination = seen.points.copy()


def _compare_with_start(attempt: _Attempt, sightings: Sightings, name: str) -> None:
    then = min(attempt.states, key=lambda state: abs(state.time - sightings.time))
    if (seen := sightings.find(name)) is None:
        return
    if attempt.start is None or not then.gripper_closed:
        attempt.start = centre(seen.points)
    unmoved = np.linalg.norm(centre(seen.points) - attempt.start) < UNMOVED_DISTANCE
    far = gap_to(seen, then.T_base_tool[:3, 3]) > IN_HAND_DISTANCE
    attempt.left_behind = attempt.left_behind + 1 if then.grasping and unmoved and far else 0


def _check_grip(attempt: _Attempt, state: State, directive: Directive) -> Finding | None:
    """The checks at the control rate. None once the object has been let go on purpose."""
    attempt.holding.update(state)
    if not state.gripper_closed:
        if attempt.carried and not attempt.dropped:
            attempt.released, attempt.seen_placed, attempt.outside_since = state.time, None, float("inf")
        attempt.carried, attempt.empty_since = False, None
        return None if attempt.released is not None else ("running", "reaching")
    attempt.released = None
    if state.grasping and (grasp := attempt.holding.grasp):
        way = (state.T_base_tool - grasp.T_base_tool)[:3, 3]
        attempt.carried |= bool(np.linalg.norm(way) > CARRY_DISTANCE)
        attempt.empty_since, attempt.dropped = None, False
        if attempt.left_behind >= 2:
            return "failed", f"the gripper holds something else: the {directive.target} lies where it was"
        return "running", "carrying"
    if attempt.empty_since is None:
        attempt.empty_since = state.time
    if attempt.carried and attempt.holding.has_slipped and state.time > attempt.empty_since:
        attempt.dropped = True
        return "failed", f"the {directive.target} has left the gripper"
    if state.time - attempt.empty_since > (EMPTY_GRASP_S if is_shut(state) else SLOW_GRASP_S):
        return "failed", "the gripper closed on nothing"
    return "running", "closing"


def _check_place(
    attempt: _Attempt, state: State, directive: Directive, sightings: Sightings | None
) -> Finding:
    """Success needs an intended release, and then fresh evidence."""
    assert attempt.released is not None
    if sightings is None or state.time - sightings.time > MAX_SIGHTING_AGE_S:
        return "unknown", "there is no fresh picture"
    if sightings.time <= attempt.released:
        return "running", "releasing"
    target, destination = sightings.find(directive.target), attempt.destination
    if target is None or destination is None:
        return "unknown", f"the {directive.destination if target else directive.target} is not in view"
    if not lies_in(target.points, destination):
        attempt.seen_placed = None
        attempt.outside_since = min(attempt.outside_since, sightings.time)
        misplaced = sightings.time > attempt.outside_since + MISPLACED_S
        return (
            "failed" if misplaced else "running",
            f"the {target.name} lies outside the {directive.destination}",
        )
    place, attempt.outside_since = centre(target.points), float("inf")
    if attempt.seen_placed is None or np.linalg.norm(place - attempt.seen_placed[1]) > AT_REST_DISTANCE:
        attempt.seen_placed = sightings.time, place
    hand_is_clear = state.T_base_tool[2, 3] > target.points[:, 2].max() + HAND_CLEAR_HEIGHT
    if sightings.time >= attempt.seen_placed[0] + EVIDENCE_S and hand_is_clear:
        return "success", f"the {target.name} rests within the {directive.destination}, and the hand is clear"
    return "running", _WITHDRAWING


def _stalled(attempt: _Attempt, state: State, held_back: bool) -> bool:
    """Standing still because the shield or the executive says so is no failure of the policy."""
    tool = state.T_base_tool[:3, 3]
    if np.linalg.norm(tool - attempt.still_at) > STALL_DISTANCE or held_back:
        attempt.still_at, attempt.still_since = tool.copy(), state.time
    return state.time - attempt.still_since > STALL_S
