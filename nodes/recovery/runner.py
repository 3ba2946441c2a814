"""Runs the skill that the directive names, one step at a time."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import cached_property

import numpy as np

from carryon.config.rig import Rig
from carryon.conventions import CLOSED, OPEN, Floats
from carryon.errors import CarryOnError
from carryon.messages.control import Directive, Proposal
from carryon.messages.perception import Sightings
from carryon.messages.recovery import RecoveryReport
from carryon.messages.rig import Frames, State
from carryon.skills.library import Library
from carryon.world.relations import centre

from . import skills
from .grasping.clearance import Arm
from .motions import Motion, Motions, SkillFailedError
from .regrasp import Regrasp
from .regrounding import Regrounder

_HOME_TOLERANCE = 0.005
"""Trials on a real arm begin where `look` ends."""


class SkillRunner:
    def __init__(self, library: Library, rig: Rig, lockstep: bool = True) -> None:
        library.current()  # a broken library is better found at the start than at the first failure
        self._library, self._rig = library, rig
        if not lockstep:  # the first skill would stall on it
            self._arm.reaches(np.eye(4))
        self._regrounder = Regrounder(rig.vlm, lockstep) if rig.vlm else None
        self._thinker = None if lockstep else ThreadPoolExecutor(1)
        self._report = RecoveryReport(epoch=-1)
        self._trial, self._task_id = 0, ""
        self._taken_at: Floats | None = None
        self._last_seen: dict[str, Floats] = {}
        self._sightings: Sightings | None = None
        self._regrasp: Regrasp | None = None
        self._hand: Motions
        self._skill: Motion[None]

    @cached_property
    def _arm(self) -> Arm:
        return Arm(self._rig.description, self._rig.tool.spheres)

    def step(
        self, state: State, directive: Directive, sightings: Sightings | None, frames: Frames | None
    ) -> RecoveryReport | None:
        self._remember(state, directive, sightings)
        if not directive.skill:
            return None
        if directive.epoch != self._report.epoch:
            self._hand = Motions(
                self._arm, state, CLOSED if state.gripper_closed else OPEN, thinker=self._thinker
            )
            self._report = RecoveryReport(epoch=directive.epoch, status="running")
            self._skill, self._regrasp = self._run(directive), None
        hand = self._hand
        hand.state, hand.sightings, hand.frames = state, sightings, frames
        hand.speed_limit = directive.speed_limit
        hold = Proposal(**state.stamp, epoch=directive.epoch)
        self._report = replace(self._report, **state.stamp, proposal=hold)
        if self._report.status == "running":
            report = self._advance(self._report)
            self._report = replace(report, attempts=self._regrasp.attempts if self._regrasp else ())
        return self._report

    def _remember(self, state: State, directive: Directive, sightings: Sightings | None) -> None:
        if state.trial != self._trial:
            self._trial, self._taken_at = state.trial, None
        if directive.task_id != self._task_id:
            self._task_id = directive.task_id
            self._last_seen.clear()
        if not state.gripper_closed:
            self._taken_at = state.T_base_tool.copy()
        if sightings and sightings is not self._sightings:
            self._sightings = sightings
            for name in (directive.target, directive.destination):
                if sighting := sightings.find(name):
                    self._last_seen[name] = centre(sighting.points)

    def _run(self, directive: Directive) -> Motion[None]:
        hand = self._hand
        taken_at = None if self._taken_at is None else self._taken_at @ self._arm.T_tool_grip
        if directive.skill == "jog":
            yield from skills.jog(hand, np.array(directive.jog_to), directive.speed_limit)
        elif directive.skill == "open":
            yield from skills.open_fingers(hand)
        elif directive.skill == "look":
            yield from skills.look(hand, self._library.current().skill(), _HOME_TOLERANCE)
        elif directive.skill == "set down":
            yield from skills.set_down(hand, self._library.current().skill(directive.target), taken_at)
        else:
            names, known = (directive.target, directive.destination), (taken_at, self._last_seen)
            self._regrasp = Regrasp(hand, self._library.current(), *names, *known, self._regrounder)
            yield from self._regrasp.run()

    def _advance(self, report: RecoveryReport) -> RecoveryReport:
        try:
            poses, grip = next(self._skill)
        except StopIteration:
            return replace(report, status="done")
        except SkillFailedError as error:
            return replace(
                report, status="failed", detail=str(error), failure=error.failure, hopeless=error.hopeless
            )
        except CarryOnError as error:
            return replace(report, status="failed", detail=str(error).rstrip("."), hopeless=True)
        proposal = replace(
            report.proposal, poses=poses @ self._arm.T_grip_tool, gripper=np.full(len(poses), grip)
        )
        return replace(report, stage=self._hand.stage, proposal=proposal)
