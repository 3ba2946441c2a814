"""What the shield is compared with. These release motion that the verifier has not passed."""

import numpy as np

from carryon.config.rig import Rig
from carryon.conventions import Floats
from carryon.messages.control import Directive, Proposal, Release
from carryon.messages.perception import Masks
from carryon.messages.rig import Frames, State
from carryon.robot.kinematics import solve_joints

from .inputs import is_live, proposal_fault, starting_point, state_fault
from .map.response import roll_out
from .proposers.following import LOWEST, Chunk, follow_joints, follow_poses
from .proposers.outlook import Outlook, nearest
from .shield import FullShield
from .verifier import margins
from .verifier.clearance import SIGHT, eased, sweep


class Unshielded:
    """The variant `none`: limits and inverse kinematics, and no look at the world."""

    def __init__(self, rig: Rig | None = None, shadow: bool = False) -> None:
        rig, self._shadow = rig or Rig(), shadow
        self._set_point: Floats | None = None
        self._chain = chain = rig.description.chain._replace(period=rig.period)
        follow_poses(chain, chain.posture, np.empty((0, 4, 4)), 0.0, LOWEST)  # compiles
        follow_joints(chain, chain.posture, np.empty((0, 0)), 0.0, LOWEST)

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
        chunk = Chunk.of(proposal, state.period)
        joints = chunk.set_points(self._chain, start, float(directive.speed_limit), LOWEST)
        self._set_point = None if self._shadow else joints[0]
        return Release(
            **state.stamp, epoch=directive.epoch, joints=joints, gripper=chunk.gripper, action="pass"
        )


class PrefixShield(FullShield):
    """The paper's shield: it releases the steps before the gripper or its load comes near a hazard, or backs
    off if there are none. It shares the map of `full`."""

    foresight = 0.0
    steps, retreat_steps = 5, 3
    """The paper's horizon, and its retreat."""
    threshold = 0.03
    """Metres from the gripper's surface. The paper's 6.67 cm was tuned for its own scenes."""
    retreat_speed = 0.15
    """Metres a second."""

    def restart(self) -> None:
        super().restart()
        self._retreating, self._away = 0, np.zeros(3)

    def decide(self, outlook: Outlook, chunk: Chunk | None, directive: Directive) -> Release | None:
        if chunk is None:
            return None
        if not self._retreating:
            joints = chunk.set_points(outlook.chain, outlook.start, outlook.speed, outlook.floor, self.steps)
            if clear := self._clear_steps(outlook, joints):
                whole = clear == len(joints)
                return Release(
                    joints=joints[:clear],
                    gripper=chunk.gripper[:clear],
                    action="pass" if whole else "trim",
                    reason="" if whole else "an obstacle is ahead",
                )
            self._retreating, self._away = self.retreat_steps, self._steepest_way_out(outlook)
        self._retreating -= 1
        pose = outlook.tool.copy()
        pose[:3, 3] += self._away * self.retreat_speed * outlook.chain.period
        joints = follow_poses(outlook.chain, outlook.start, pose[None], outlook.speed, outlook.floor)
        if not self._clear_steps(outlook, joints):
            return Release(action="wait", reason="the first step is blocked, and so is the way back")
        grip = np.array([float(outlook.state.gripper_closed)])
        return Release(joints=joints, gripper=grip, action="retreat", reason="the first step is blocked")

    def _table(self, outlook: Outlook) -> Floats:
        table = np.full_like(outlook.verifier.table[:1], margins.FREE)
        gripper = outlook.scene.body.frames == outlook.scene.body.tool_frame
        table[0][np.ix_(gripper, margins.HAZARDS)] = self.threshold
        return table

    def _clear_steps(self, outlook: Outlook, joints: Floats) -> int:
        state, allowed = outlook.state, eased(outlook.scene, outlook.verifier.here, self._table(outlook), 0.0)
        allowed[..., outlook.scene.obstacles.blocks.shape[1]] = margins.FREE  # the table
        path = np.vstack([outlook.start, joints])
        path = roll_out(
            outlook.chain, np.array(state.joints), np.array(state.joint_velocities), path, self.response.rate
        )[0]
        blocked = (
            k for k in range(len(joints)) if sweep(outlook.scene, allowed, path[k], path[k + 1], 0.0)[0] >= 0
        )
        return next(blocked, len(joints))

    def _steepest_way_out(self, outlook: Outlook) -> Floats:
        allowed, gradient = (
            self._table(outlook)[0][:, outlook.scene.obstacles.kinds].astype(np.float32, order="C"),
            np.zeros(3),
        )
        for shift in np.vstack([np.eye(3), -np.eye(3)]):
            pose = outlook.tool.copy()
            pose[:3, 3] += shift * self.threshold / 6
            gradient += (
                shift
                * nearest(outlook.scene, solve_joints(outlook.chain, outlook.start, pose), allowed, SIGHT)[0]
            )
        return gradient / np.linalg.norm(gradient) if gradient.any() else np.array([0.0, 0.0, 1.0])
