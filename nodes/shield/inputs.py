"""What the shield refuses to act on. Each function gives the reason, or an empty string."""

import numpy as np
from numba import njit

from carryon.conventions import Floats, Floats32
from carryon.messages.control import Directive, Proposal
from carryon.messages.rig import OVERVIEWS, Frames, State

from .map.depth import FARTHEST, MAX_CAMERAS, NEAREST

MAX_AGE_S = 0.3
"""Of a picture or a proposal: two frames of a slow camera, with their way through the graph."""
MAX_CHUNK = 1000
"""Poses: twenty times the longest that a published policy gives."""
MAX_JUMP, MAX_TURN = 0.3, 1.5
"""Metres and radians, from the arm to the first target or between two. More points to wrong units."""
_ASTRAY = 0.2
"""Radians: more than a servo lags at top speed."""


def is_live(proposal: Proposal, directive: Directive, state: State) -> bool:
    """Whether the arm's present owner asks for motion."""
    return len(proposal.poses) > 0 and directive.permits(proposal.epoch, state.time)


def starting_point(set_point: Floats | None, state: State) -> Floats:
    """Where a new path starts: the last set point, unless the arm was holding or has not followed it."""
    if set_point is None or state.holding or np.abs(set_point - state.joints).max() > _ASTRAY:
        return np.array(state.joints, np.float64)
    return set_point


def state_fault(state: State) -> str:
    values = np.concatenate([state.joints, state.joint_velocities, [state.gripper_width, state.time]])
    return "" if np.isfinite(values).all() else "the arm's state is not finite"


def proposal_fault(proposal: Proposal, state: State) -> str:
    poses = proposal.poses
    if not abs(state.time - proposal.time) <= MAX_AGE_S:
        return "the proposal is stale"
    if poses.shape[1:] != (4, 4) or proposal.gripper.shape != (len(poses),) or len(poses) > MAX_CHUNK:
        return f"the proposal must be at most {MAX_CHUNK} 4x4 poses, with a gripper command for each"
    if not (_are_rigid(poses) and np.isfinite(proposal.gripper).all()):
        return "the proposal is not finite, or its poses are not rigid"
    positions = np.vstack([state.T_base_tool[:3, 3], poses[:, :3, 3]])
    jump = np.linalg.norm(positions[1:] - positions[:-1], axis=1).max()
    if jump > MAX_JUMP:
        return f"the proposal jumps {jump:.2f} m in one step: are its units and its frame right?"
    if len(proposal.joints):
        if proposal.joints.shape != (len(poses), len(state.joints)) or not np.isfinite(proposal.joints).all():
            return f"the proposal's joint targets must be {len(state.joints)} finite angles for each pose"
        if (turn := np.abs(np.diff([state.joints, *proposal.joints], axis=0)).max()) > MAX_TURN:
            return f"the proposal turns a joint {turn:.2f} rad in one step: are its units right?"
    return ""


def frames_fault(frames: Frames | None, state: State, fixed: tuple[str, ...]) -> str:
    """`fixed` are the cameras that don't ride on the arm."""
    if frames is None:
        return "no camera frames"
    if frames.fault:
        return frames.fault
    with_depth = {name: frame for name, frame in frames.cameras.items() if frame.depth.size}
    if not 0 < len(with_depth.keys() - {*OVERVIEWS}) <= MAX_CAMERAS:
        return f"{len(with_depth)} cameras give depth, and the shield needs 1 to {MAX_CAMERAS}"
    for name, frame in with_depth.items():
        if not abs(state.time - frame.captured) <= MAX_AGE_S:
            return f"the {name} camera's frames are stale"
        k, pose = frame.intrinsics, frame.T_base_camera
        if frame.depth.ndim != 2 or min(frame.depth.shape) < 3:
            return f"the {name} camera's depth is not an image"
        if k.shape != (3, 3) or not (np.isfinite(k).all() and k[0, 0] > 0 and k[1, 1] > 0):
            return f"the {name} camera's intrinsics are malformed"
        if not (0 <= k[0, 2] <= frame.depth.shape[1] and 0 <= k[1, 2] <= frame.depth.shape[0]):
            return f"the {name} camera's intrinsics are for another size: their centre is off the image"
        if pose.shape != (4, 4) or not _are_rigid(pose[None]):
            return f"the {name} camera's pose is not rigid"
        sample = _sample(frame.depth)  # 16 bits of millimetres saturate at 65.5 m
        if np.count_nonzero(np.isfinite(sample) & (sample > 70)) > np.count_nonzero(_is_depth(sample)):
            return f"the {name} camera's depth is not in metres: is it in millimetres?"
    # A camera on the arm is rightly blind when it is close to something, unless it is the only kind.
    blind = [name for name in fixed or with_depth if _is_blind(with_depth[name].depth)]
    if blind and (fixed or len(blind) == len(with_depth)):
        return f"the {blind[0]} camera gives almost no depth: is it covered?"
    return ""


def _is_blind(depth: Floats32) -> bool:
    return bool(_is_depth(_sample(depth)).mean() < 0.1)


def _sample(depth: Floats32) -> Floats32:
    stride = len(depth) // 24 + 1
    return depth[::stride, ::stride]


def _is_depth(depth: Floats32) -> np.ndarray:
    return (depth > NEAREST) & (depth < FARTHEST)


def _are_rigid(poses: Floats) -> bool:
    return bool(_all_rigid(np.array(poses, np.float64, order="C")))


@njit("boolean(float64[:, :, ::1])", cache=True)
def _all_rigid(poses: Floats) -> bool:
    for pose in poses:
        x, y, z = pose[0, :3], pose[1, :3], pose[2, :3]
        if not (np.isfinite(pose).all() and (np.cross(x, y) * z).sum() > 0):
            return False
        for i in range(3):
            for j in range(3):
                if abs((pose[i, :3] * pose[j, :3]).sum() - (i == j)) >= 1e-2:
                    return False
    return True
