"""A checkpoint's actions as the graph's: absolute targets, one a period, and 1 to close."""

from typing import Any

import numpy as np
from scipy.spatial.transform import Rotation

from carryon.config.preset import ActionSpec, GripperSpec, Preset
from carryon.conventions import Floats
from carryon.errors import CarryOnError
from carryon.messages.rig import State
from carryon.robot.model import SERVO_LAG_S

from ..checks import MAX_ACTIONS, as_numbers, checked
from ..chunks import Chunk, resampled
from .pose_formats import PolicyFrames, decode_rotations

_REFUSED_LIMITS = 2


def to_chunk(preset: Preset, reply: Any, state: State) -> Chunk:
    """`state` is the one that the checkpoint was shown."""
    spec = preset.actions
    actions = _checked_layout(as_numbers(reply), spec, len(state.joints))
    motion = actions[:, :-1] if spec.limit is None else actions[:, :-1].clip(-spec.limit, spec.limit)
    motion = motion * spec.scale / (spec.rate_hz if spec.mode == "velocity" else 1)
    # Steps add to where the arm is already bound. From its measured pose, each chunk would pull it back.
    lead_s = SERVO_LAG_S if spec.mode in ("delta", "velocity") else 0.0
    frames = PolicyFrames(preset.frame)
    if spec.space == "joint":
        start, offsets = (
            state.joints + lead_s * state.joint_velocities,
            frames.joint_offsets(len(state.joints)),
        )
        targets = _joint_targets(motion * frames.joint_unit, start + offsets, spec) - offsets
    else:
        start = _pose_after(state, lead_s)
        targets = frames.from_policy(_poses(motion, frames.to_policy(start), spec))
    gripper = closure_of(actions[:, -1], spec.gripper)
    pace = spec.rate_hz * state.period
    return resampled(checked(targets, gripper, state, max(1 / pace, 1)), start, 0, pace)


def closure_of(values: Floats, spec: GripperSpec) -> Floats:
    """0 is open and 1 closed. What lies outside stays so, for the checks to refuse."""
    closure = (values - spec.open) / (spec.closed - spec.open)
    if spec.threshold is None:
        return closure
    switch = (spec.threshold - spec.open) / (spec.closed - spec.open)
    outside: Floats = closure - closure.clip(0, 1)
    return outside + np.asarray(np.interp(closure, (0, switch, 1), (0, 0.5, 1)), np.float64)


def _checked_layout(actions: Floats, spec: ActionSpec, joints: int) -> Floats:
    width = (spec.pose_width or joints) + 1
    if len(spec.scale) not in (1, width - 1):
        raise CarryOnError(
            f"The preset's `scale` has {len(spec.scale)} numbers, and the arm {joints} joints."
        )
    if (
        actions.ndim not in (1, 2)
        or actions.shape[-1] != width
        or not 0 < actions.size <= MAX_ACTIONS * width
    ):
        raise CarryOnError(
            f"The policy returned actions of shape {actions.shape}, not (H, {width}) with H from 1 to "
            f"{MAX_ACTIONS}. Is there a batch dimension, or is the preset for another action layout?"
        )
    actions = np.atleast_2d(actions)
    if spec.limit and (largest := np.abs(actions[:, :-1]).max()) > _REFUSED_LIMITS * spec.limit:
        raise CarryOnError(
            f"The policy returned an action of {largest:.3g}, where the preset's limit is {spec.limit:g}. "
            "Is its scale too large, or does it use another data set's statistics?"
        )
    return actions


def _pose_after(state: State, seconds: float) -> Floats:
    pose, (shift, turn) = state.T_base_tool.copy(), seconds * state.tool_velocity.reshape(2, 3)
    pose[:3, :3], pose[:3, 3] = Rotation.from_rotvec(turn).as_matrix() @ pose[:3, :3], pose[:3, 3] + shift
    return pose


def _joint_targets(motion: Floats, start: Floats, spec: ActionSpec) -> Floats:
    if spec.mode == "absolute":
        return motion
    return start + (motion if spec.mode == "delta_from_start" else motion.cumsum(axis=0))


def _poses(motion: Floats, start: Floats, spec: ActionSpec) -> Floats:
    """In the policy's frames."""
    poses = np.tile(np.eye(4), (len(motion), 1, 1))
    poses[:, :3, :3], poses[:, :3, 3] = decode_rotations(motion[:, 3:], spec.rotation), motion[:, :3]
    if spec.mode == "absolute":
        return poses
    for i, change in enumerate(poses.copy()):
        before = start if i == 0 or spec.mode == "delta_from_start" else poses[i - 1]
        if spec.axes == "effector":
            poses[i] = before @ change
        else:  # the effector turns about itself, and not about the world's origin
            poses[i, :3, :3], poses[i, :3, 3] = change[:3, :3] @ before[:3, :3], before[:3, 3] + change[:3, 3]
    return poses
