"""Runs the skill that the directive names, one step at a time."""

from dataclasses import replace

import numpy as np

from carryon.conventions import CLOSED, OPEN, Floats
from carryon.messages.control import Directive, Proposal
from carryon.messages.perception import Sightings
from carryon.messages.recovery import RecoveryReport
from carryon.messages.rig import State
from carryon.nodes.recovery.motions import Hand, Motion, SkillFailedError
from carryon.nodes.recovery.parameters import SkillParameters
from carryon.nodes.recovery.skills import jog, look, regrasp, set_down


class SkillRunner:
    def __init__(self) -> None:
        self._parameters = SkillParameters()
        self._report = RecoveryReport(epoch=-1)
        self._taken_at: Floats | None = None
        self._hand: Hand
        self._skill: Motion[None]

    def step(self, state: State, directive: Directive, sightings: Sightings | None) -> RecoveryReport | None:
        if not state.gripper_closed:
            self._taken_at = state.T_base_tool[:3, 3].copy()
        if not directive.skill:
            return None
        hold = Proposal(**state.stamp, epoch=directive.epoch)
        if directive.epoch != self._report.epoch:
            self._begin(state, directive)
        self._hand.state, self._hand.sightings = state, sightings
        self._report = replace(self._report, **state.stamp, proposal=hold)
        if self._report.status == "running":
            self._report = self._advance(self._report)
        return self._report

    def _begin(self, state: State, directive: Directive) -> None:
        self._hand = Hand(state, None, CLOSED if state.gripper_closed else OPEN)
        self._report = RecoveryReport(epoch=directive.epoch, status="running")
        if directive.skill == "look":
            self._skill = look(self._hand, self._parameters)
        elif directive.skill == "set down":
            self._skill = set_down(self._hand, self._parameters, self._taken_at)
        elif directive.skill == "jog":
            self._skill = jog(self._hand, np.array(directive.jog_to), directive.speed_limit)
        else:
            self._skill = regrasp(self._hand, self._parameters, directive.target, directive.destination)

    def _advance(self, report: RecoveryReport) -> RecoveryReport:
        try:
            poses, grip = next(self._skill)
        except StopIteration:
            return replace(report, status="done")
        except SkillFailedError as failure:
            return replace(report, status="failed", detail=str(failure))
        proposal = replace(report.proposal, poses=poses, gripper=np.full(len(poses), grip))
        return replace(report, stage=self._hand.stage, proposal=proposal)
