"""The variant `none`: limits and inverse kinematics, and no look at the world."""

import numpy as np

from carryon.config.rig import Rig
from carryon.conventions import Floats
from carryon.messages.control import Directive, Proposal, Release
from carryon.messages.perception import Masks
from carryon.messages.rig import Frames, State

from ..inputs import is_live, proposal_fault, state_fault
from ..verifier.chunk import NO_JOINTS, ProposedPath
from ..verifier.limits import LOWEST, follow_joints, follow_poses


class Unshielded:
    def __init__(self, rig: Rig | None = None, shadow: bool = False) -> None:
        rig = rig or Rig()
        self._set_point: Floats | None = None
        self._chain = chain = rig.description.chain._replace(period=rig.period)
        follow_poses(chain, chain.posture, np.empty((0, 4, 4)), 0.0, LOWEST)  # compiles
        follow_joints(chain, chain.posture, NO_JOINTS, 0.0, LOWEST)

    def step(
        self,
        frames: Frames | None,
        masks: Masks | None,
        state: State,
        directive: Directive,
        proposal: Proposal | None,
    ) -> Release:
        start, self._set_point = starting_point(self._set_point, state), None
        if proposal is None or not is_live(proposal, directive, state):
            return Release(**state.stamp, epoch=directive.epoch)
        if fault := state_fault(state) or proposal_fault(proposal, state):
            return Release(**state.stamp, epoch=directive.epoch, action="wait", reason=fault)
        chunk = ProposedPath.of(proposal, state.period)
        joints = chunk.set_points(self._chain, start, float(directive.speed_limit), LOWEST)
        self._set_point = joints[0]
        return Release(
            **state.stamp, epoch=directive.epoch, joints=joints, gripper=chunk.gripper, action="pass"
        )


def starting_point(set_point: Floats | None, state: State) -> Floats:
    """Where a new path starts: the last set point, unless the arm was holding or has not followed it."""
    if set_point is None or state.holding or np.abs(set_point - state.joints).max() > 0.2:
        return np.array(state.joints, np.float64)
    return set_point
