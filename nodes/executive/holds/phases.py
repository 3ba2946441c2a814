"""Infers the phase and makes the gate's packets, from what a real rig reports. It asks the policy nothing."""

from collections import deque

import numpy as np

from carryon.conventions import PERIOD_S, Floats
from carryon.messages.control import Directive
from carryon.messages.perception import Sightings
from carryon.messages.rig import State
from carryon.messages.tasks import MAX_GRASP_ERROR, Packet, Phase, Signals
from carryon.tasks.hold_rules import STALE_PERIODS, lasted
from carryon.world.holding import Holding, gap_to
from carryon.world.relations import centre
from carryon.world.things import sightings_for

from ..inputs import Inputs

LIFTED, LEFT_THE_SPOT = 0.01, 0.04
OVER_DESTINATION = 0.10
LOWERED = 0.005
MAX_WIDTH_CHANGE = 0.02
"""A load whose width changes by more is being crushed or pried out."""
SETTLING_S = 0.5
"""Fingers may stall for a moment on an edge, before they close on the thing itself."""
CARRIED_ALONG = 0.1
"""What is seen in the hand this far from the grasp is its load, whatever looks like it elsewhere."""
TRANSPORT_S = 0.05
"""In real time a picture, taken or drawn, is about this old when it arrives, which is no gap."""
CAP = 99.0


class PhaseEstimator:
    def __init__(self) -> None:
        self.phase: Phase = "approach"
        self.packet = Packet()
        self.signals = Signals()
        self.target_unseen_s = 0.0
        self._states: deque[State] = deque(maxlen=160)
        self._holding = Holding()
        self._grasp: State | None = None
        self._peak = self._width = self._grasp_error = 0.0
        self._confirmed = self._seen_carried = False
        self._destination: Floats | None = None
        self._target_seen = self._proposed = 0.0
        self._epoch, self._attempt = -1, (-1, 0)
        self._period = PERIOD_S

    @property
    def loaded(self) -> bool:
        return self._grasp is not None

    @property
    def blind(self) -> bool:
        return lasted(self.signals.scene_age, STALE_PERIODS, self._period)

    def confirm_grasp(self) -> None:
        """An operator vouches for the present load."""
        self._confirmed = True

    def update(self, inputs: Inputs, directive: Directive) -> None:
        state, release = inputs.state, inputs.release
        sightings = sightings_for(directive, inputs.fresh_sightings, state)
        self._period = inputs.period
        # After this node or the arm's was frozen, fresh evidence must first be gathered.
        absent = bool(self._states) and lasted(
            state.time - self._states[-1].time, STALE_PERIODS + 1, self._period
        )
        self._states.append(state)
        if directive.epoch != self._epoch:
            self._epoch, self._target_seen, self._proposed = directive.epoch, state.time, state.time
        if (attempt := (directive.attempt, directive.step_in_hand)) != self._attempt:
            self._attempt, self._destination, self.phase = attempt, None, "approach"
            self._target_seen = state.time
        if not self._holding.update(state):
            self._grasp, self._grasp_error, self._confirmed = None, 0.0, False
        elif self._grasp is None:
            self._grasp, self._peak, self._seen_carried = state, 0.0, False
        if self._grasp and state.grasping and state.time < self._grasp.time + SETTLING_S:
            self._width = state.gripper_width
        confidence = self._look(sightings, directive) if sightings else 0.0
        if confidence or sightings is None:
            self._target_seen = state.time
        if directive.owner == "nobody" or (release and release.proposed):
            self._proposed = state.time
        self.phase = self._infer_phase(state)
        self.target_unseen_s = state.time - self._target_seen
        if release and sightings and not absent:
            sequence, captured = release.step, release.captured
            if alive := inputs.segmenter_alive:  # in real time a step may find two new releases, or none
                sequence, captured = state.step, min(captured + TRANSPORT_S, alive.time)
            self.packet = self._make_packet(state, sequence, captured)
        self.signals = Signals(
            scene_age=min(state.time - self.packet.captured, CAP),
            target_confidence=confidence,
            path_clearance=float(np.clip(release.clearance, -CAP, CAP)) if release else 0.0,
            action_age=state.time - self._proposed,
        )

    def _look(self, sightings: Sightings, directive: Directive) -> float:
        """Returns the confidence in the target."""
        if destination := sightings.find(directive.destination):
            self._destination = centre(destination.points)
        target = sightings.find(directive.target)
        if target and self._grasp and sightings.time >= self._grasp.time:
            tool = min(self._states, key=lambda state: abs(state.time - sightings.time)).T_base_tool[:3, 3]
            error, from_the_spot = (gap_to(target, place) for place in (tool, self._grasp.T_base_tool[:3, 3]))
            elsewhere = from_the_spot > CARRIED_ALONG
            self._seen_carried |= elsewhere and error < MAX_GRASP_ERROR
            if error < MAX_GRASP_ERROR or not (elsewhere and self._seen_carried):
                self._grasp_error = error
        return target.confidence if target else 0.0

    def _make_packet(self, state: State, sequence: int, captured: float) -> Packet:
        steady = self._grasp is not None and abs(state.gripper_width - self._width) < MAX_WIDTH_CHANGE
        return Packet(
            sequence=sequence,
            captured=captured,
            gripping=(steady and not self._holding.has_slipped) or self._confirmed,
            grasp_error=0.0 if self._confirmed else self._grasp_error,
            height=float(state.T_base_tool[2, 3]),
        )

    def _infer_phase(self, state: State) -> Phase:
        if self._grasp is None:
            if state.gripper_closed:
                return "grasp"
            return "release" if self.phase in ("lift", "transfer", "lower", "release") else "approach"
        tool = state.T_base_tool[:3, 3]
        moved, self._peak = tool - self._grasp.T_base_tool[:3, 3], max(self._peak, tool[2])
        arrived = (
            self._destination is not None
            and np.linalg.norm((tool - self._destination)[:2]) < OVER_DESTINATION
        )
        if np.linalg.norm(moved[:2]) < LEFT_THE_SPOT:
            return "lift" if moved[2] > LIFTED else "grasp"
        return "lower" if arrived and tool[2] < self._peak - LOWERED else "transfer"
