"""The variant `prefix`, the paper's shield: release the steps before the first near miss, or back off."""

import numpy as np

from carryon.conventions import Floats
from carryon.messages.control import Directive
from carryon.robot.body import place_parts

from ..verifier import contacts
from ..verifier.check import Check
from ..verifier.chunk import ProposedPath
from ..verifier.clearance import least_slack
from .watchful import Motion, Watchful

STEPS = 5
"""The paper's horizon."""
_RETREAT_SPEED = 0.15
_RETREAT_STEPS = 3


class PrefixShield(Watchful):
    """It shares the map and the contact rules of `full`, but guards only the gripper and what it carries."""

    horizon = 0.0
    threshold = 0.03
    """From the gripper's surface. The paper's 6.67 cm was tuned for its own scenes."""

    def restart(self) -> None:
        self._retreating, self._away = 0, np.zeros(3)

    def margins(self) -> Floats:
        table = super().margins()
        table[:, contacts.HAZARDS] = self.threshold
        body = self.perception.load.body
        table[body.frames != body.tool_frame] = -np.inf
        return table

    def decide(self, check: Check, chunk: ProposedPath | None, directive: Directive) -> Motion:
        if chunk is None:
            return Motion("idle")
        if not self._retreating:
            joints = check.chase(chunk)[:STEPS]
            steps, kind = check.verdict(joints)
            if steps == len(joints):
                return Motion("pass", "", joints, chunk.gripper)
            if steps:
                return Motion(
                    "trim", f"{contacts.DESCRIPTIONS[kind]} is ahead", joints[:steps], chunk.gripper
                )
            self._retreating, self._away = _RETREAT_STEPS, _away(check)
        self._retreating -= 1
        pose = check.tool.copy()
        pose[:3, 3] += self._away * _RETREAT_SPEED * check.state.period
        joints = check.follow(pose[None])
        if check.verdict(joints).steps:
            return Motion("retreat", "the first step is blocked", joints)
        return Motion("wait", "the first step is blocked, and so is the way back")


def _away(check: Check) -> Floats:
    """The direction in which the distance to the obstacles grows fastest."""
    scene = check.strict
    poses = place_parts(scene.chain, scene.body, check.start, scene.width)
    gradient = np.zeros(3)
    for axis in range(3):
        for sign in -1, 1:
            shifted = poses.copy()
            shifted[:, axis, 3] += sign * 0.005
            gradient[axis] += sign * least_slack(scene, shifted, 0.0, 0.0)
    return gradient / np.linalg.norm(gradient) if gradient.any() else np.array([0.0, 0.0, 1.0])
