"""Judges each step of an instruction from the hand and from the things' points."""

from collections import deque
from dataclasses import dataclass, field

import numpy as np

from carryon.conventions import Floats
from carryon.messages.control import Directive, Proposal, Release, Verdict
from carryon.messages.perception import Sightings
from carryon.messages.rig import Frames, State
from carryon.world.holding import Holding, is_shut, thing_in_hand

from .evidence import MAX_SIGHTING_AGE_S, Finding, Look, Moment
from .mechanism import Mechanism
from .placement import RELATIONS, Placement

CARRY_DISTANCE = 0.02
"""A grasp counts once the tool has moved this far with it."""
EMPTY_GRASP_S, SLOW_GRASP_S = 1.0, 3.0
"""With the fingers shut, and with a hand that may still be on its way."""
STALL_S, STALL_DISTANCE = 4.0, 0.01
_KEPT_S = 2.0
_HOLDING_BACK = ("wait", "retreat", "blocked")

STOOD_STILL = f"the arm has stood still for {STALL_S:.0f} s"


@dataclass
class _Attempt:
    """What has been noticed of the hand since the policy last started afresh."""

    number: int
    still_at: Floats
    still_since: float
    carried: bool
    holding: Holding = field(default_factory=Holding)
    released: bool = False
    empty_since: float | None = None


class GeometricJudge:
    """It asks recovery nothing, and goes on judging after a success."""

    def __init__(self) -> None:
        self._subtask: object = None
        self._attempt: _Attempt | None = None
        self._load: str | None = None

    @property
    def released(self) -> bool:
        """The load has been let go on purpose."""
        return self._attempt is not None and self._attempt.released

    def step(
        self,
        state: State,
        directive: Directive,
        sightings: Sightings | None,
        release: Release | None,
        frames: Frames | None = None,
        proposal: Proposal | None = None,
    ) -> Verdict:
        """`release` and `proposal` are the last step's."""
        if not directive.instruction and not directive.steps:
            return Verdict(**state.stamp, epoch=directive.epoch)
        attempt = self._attempt_of(state, directive)
        loaded = attempt.holding.update(state)
        self._history.append((state, loaded))
        if state.time - self._history[0][0].time > _KEPT_S:
            self._history.popleft()
        held_back = directive.owner != "policy" or bool(release and release.action in _HOLDING_BACK)
        stalled = _stalled(attempt, state, held_back)
        if directive.steps:
            if sightings and sightings.time > self._looked:
                self._look(sightings, frames, directive)
            goes = directive.owner == "policy" and release and release.action in ("pass", "slow", "trim")
            status, evidence = self._find(
                attempt, Moment(state, proposal if goes else None, loaded, stalled), directive
            )
        else:
            status, evidence = "unknown", "the instruction fits no kind of task that geometry can judge"
        if stalled and directive.steps and status in ("running", "unknown"):
            status, evidence = "failed", f"{STOOD_STILL}, and {evidence}"
        return Verdict(
            **state.stamp,
            epoch=directive.epoch,
            status=status,
            evidence=evidence,
            step_in_hand=self._in_hand,
            stalled=stalled,
        )

    def _attempt_of(self, state: State, directive: Directive) -> _Attempt:
        if (subtask := (state.trial, directive.subtask, directive.steps)) != self._subtask:
            self._goals = [(Placement if s.relation in RELATIONS else Mechanism)(s) for s in directive.steps]
            self._subtask, self._attempt, self._in_hand, self._looked = subtask, None, 0, float("-inf")
            self._done, self._history = set[int](), deque[tuple[State, bool]]()
        if self._attempt is None or self._attempt.number != directive.attempt:
            # A load from before may need no more than letting go.
            self._attempt = _Attempt(directive.attempt, state.T_base_tool[:3, 3], state.time, state.grasping)
            for goal in self._goals:
                goal.begin_attempt()
        return self._attempt

    def _look(self, sightings: Sightings, frames: Frames | None, directive: Directive) -> None:
        """The policy chooses the order of its steps: the one whose target it takes is the one in hand."""
        self._looked = sightings.time
        then, loaded = min(self._history, key=lambda entry: abs(entry[0].time - sightings.time))
        left = [index for index in range(len(self._goals)) if index not in self._done]
        self._load = self._load if loaded else None
        if loaded and not self._load and (load := thing_in_hand(sightings, then.T_base_tool[:3, 3])):
            self._load = load.name
            self._in_hand = next((i for i in left if directive.steps[i].target == load.name), self._in_hand)
        elif left and self._in_hand in self._done and not then.gripper_closed:
            self._in_hand = left[0]
        for index, goal in enumerate(self._goals):
            # A fixture may be opened for one step and closed for another.
            if index == self._in_hand or isinstance(goal, Placement):
                goal.look(Look(sightings, frames, then, loaded))

    def _find(self, attempt: _Attempt, now: Moment, directive: Directive) -> Finding:
        """A step stays done while it is out of sight, as in a closed drawer, until it is seen undone."""
        step = directive.steps[self._in_hand]
        lost = _check_grip(attempt, now.state, step.target) if step.carried else None
        if now.state.time - self._looked > MAX_SIGHTING_AGE_S:
            return lost or ("unknown", "there is no fresh picture")
        findings = [goal.finding(now) for goal in self._goals]
        for index, (status, _) in enumerate(findings):
            if status == "success":
                self._done.add(index)
            elif status == "failed":
                self._done.discard(index)
        status, evidence = findings[self._in_hand]
        if status == "success" and len(self._done) < len(findings):
            return "running", evidence
        return lost if lost and self._in_hand not in self._done else (status, evidence)


def _check_grip(attempt: _Attempt, state: State, target: str) -> Finding | None:
    """The failures that the gripper's width shows at once."""
    if not state.gripper_closed:
        attempt.released |= attempt.carried
        attempt.carried, attempt.empty_since = False, None
        return None
    attempt.released = False
    if state.grasping and (grasp := attempt.holding.grasp):
        way = (state.T_base_tool - grasp.T_base_tool)[:3, 3]
        attempt.carried |= bool(np.linalg.norm(way) > CARRY_DISTANCE)
        attempt.empty_since = None
        return None
    if attempt.empty_since is None:
        attempt.empty_since = state.time
    if attempt.carried and attempt.holding.has_slipped and state.time > attempt.empty_since:
        return "failed", f"the {target} has left the gripper"
    if state.time - attempt.empty_since > (EMPTY_GRASP_S if is_shut(state) else SLOW_GRASP_S):
        return "failed", "the gripper closed on nothing"
    return None


def _stalled(attempt: _Attempt, state: State, held_back: bool) -> bool:
    """Standing still because the shield or the executive says so is no failure of the policy."""
    tool = state.T_base_tool[:3, 3]
    if np.linalg.norm(tool - attempt.still_at) > STALL_DISTANCE or held_back:
        attempt.still_at, attempt.still_since = tool.copy(), state.time
    return state.time - attempt.still_since > STALL_S
