"""Runs the skill that the directive names, one step at a time."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import cached_property

import numpy as np

from carryon.config.rig import Rig
from carryon.conventions import CLOSED, OPEN
from carryon.errors import CarryOnError
from carryon.messages.control import Directive, Proposal
from carryon.messages.perception import Sightings
from carryon.messages.recovery import RecoveryReport
from carryon.messages.rig import Frames, State
from carryon.skills.library import Version

from . import skills
from .grasping.clearance import Arm, clearances
from .history import History
from .motions import Motion, Motions, SkillFailedError
from .regrasp import Regrasp
from .regrounding import Regrounder

_HOME_TOLERANCE = 0.005
"""Trials on a real arm begin where `look` ends, so that pose is the robot's own, and never a learned one."""


class SkillRunner:
    def __init__(self, in_use: Callable[[], Version], rig: Rig, lockstep: bool = True) -> None:
        """`in_use` gives the skill's version, and is asked as each skill begins."""
        in_use()  # a broken library is better found at the start than at the first failure
        self._in_use, self._rig = in_use, rig
        if not lockstep:  # the first skill would stall on these
            clearances(np.eye(4)[None], self._arm.open_hand, np.zeros((1, 3)), np.zeros(1))
        self._regrounder = Regrounder(rig.vlm, lockstep) if rig.vlm else None
        self._thinker = None if lockstep else ThreadPoolExecutor(1)
        self._report = RecoveryReport(epoch=-1)
        self._trial, self._history = 0, History()
        self._regrasp: Regrasp | None = None
        self._hand: Motions
        self._skill: Motion[None]

    @cached_property
    def _arm(self) -> Arm:
        return Arm(self._rig.description, self._rig.tool.spheres)

    @property
    def looking(self) -> bool:
        """Whether the next step needs pictures."""
        return self._report.epoch < 0 or self._hand.looking

    def step(
        self, state: State, directive: Directive, sightings: Sightings | None, frames: Frames | None
    ) -> RecoveryReport | None:
        if state.trial != self._trial:
            self._trial, self._history = state.trial, History()
        pose = state.T_base_tool @ self._rig.description.gripper.T_tool_grip
        self._history.update(state, pose, directive, sightings)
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

    def _run(self, directive: Directive) -> Motion[None]:
        hand, history = self._hand, self._history
        if directive.skill == "jog":
            yield from skills.jog(hand, np.array(directive.jog_to), directive.speed_limit)
        elif directive.skill == "open":
            yield from skills.open_fingers(hand)
        elif directive.skill == "look":
            yield from skills.look(hand, self._in_use().skill(), self._arm.home, _HOME_TOLERANCE)
        elif directive.skill == "set down":
            yield from skills.set_down(hand, self._in_use().skill(directive.target), history.taken_at)
        elif directive.skill == "retrace":
            yield from skills.retrace(hand, self._in_use().skill(directive.target), history)
        else:
            names = directive.target, directive.destination
            self._regrasp = Regrasp(hand, self._in_use(), *names, history, self._regrounder)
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
