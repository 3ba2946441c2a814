"""The part of a proposal that the shield looks at."""

from typing import NamedTuple, Self

import numpy as np

from carryon.conventions import Floats
from carryon.messages.control import Proposal
from carryon.robot.kinematics import Chain

from .limits import LOOK_AHEAD_S, follow_joints, follow_poses

NO_JOINTS = np.empty((0, 0))


class ProposedPath(NamedTuple):
    poses: Floats
    gripper: Floats
    joints: Floats = NO_JOINTS
    """Of a policy that acts in joint space. Its elbow is then its own choice."""

    @classmethod
    def of(cls, proposal: Proposal, period: float) -> Self:
        arrays = proposal.poses, proposal.gripper, proposal.joints
        return cls(
            *(np.array(array[: round(LOOK_AHEAD_S / period)], np.float64, order="C") for array in arrays)
        )

    def set_points(self, chain: Chain, start: Floats, speed: float, floor: float) -> Floats:
        follow, targets = (follow_joints, self.joints) if len(self.joints) else (follow_poses, self.poses)
        path: Floats = follow(chain, start, targets, speed, floor)
        return path
