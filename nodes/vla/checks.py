"""Refuses actions that cannot be meant, and names the likely cause."""

from typing import Any

import numpy as np

from carryon.conventions import PERIOD_S, Floats
from carryon.errors import CarryOnError
from carryon.messages.rig import State
from carryon.robot.description import Robot

from .chunks import Chunk

MAX_ACTIONS = 1000

_MAX_FIRST_JUMP, _MAX_JUMP, _MAX_TURN = 0.2, 0.1, 1.0
"""Metres from the tool to the first target, and metres and radians from one target to the next."""
_MAX_FIRST_JOINT_JUMP, _MAX_JOINT_JUMP = 0.5, 0.3
_MAX_SPEED = 0.8
"""Of the tool, through most of a chunk. A careful policy's actions, ten times too large, are faster."""


def as_numbers(values: Any) -> Floats:
    try:
        numbers = np.asarray(values).astype(np.float64, casting="same_kind")
    except (TypeError, ValueError) as error:
        raise CarryOnError(f"The policy's actions are not arrays of numbers: {error}") from error
    if not np.isfinite(numbers).all():
        raise CarryOnError("The policy returned NaN or infinity. Check its inputs and its normalisation.")
    return numbers


def checked(targets: Any, gripper: Any, state: State, periods: float = 1.0) -> Chunk:
    """`periods` is how long each target has to be reached."""
    targets, gripper = as_numbers(targets), as_numbers(gripper)
    length = gripper.size
    if gripper.ndim != 1 or not length or targets.shape not in ((length, 4, 4), (length, len(state.joints))):
        raise CarryOnError(
            f"The policy returned targets of shape {targets.shape} and a gripper of shape {gripper.shape}, "
            f"not (H, 4, 4) or (H, {len(state.joints)}), and (H,). Is there a batch dimension, or another "
            "action layout?"
        )
    if gripper.min() < -0.25 or gripper.max() > 1.25:
        raise CarryOnError(
            "The policy's gripper commands lie outside open to closed, which is 0 to 1 unless a preset says "
            "otherwise. Check their scale."
        )
    (_check_joints if targets.ndim == 2 else _check_poses)(targets, state, periods)
    return Chunk(targets[:MAX_ACTIONS], gripper[:MAX_ACTIONS])


def within_speeds(chunk: Chunk, robot: Robot, period: float) -> Chunk:
    """Refuses joint targets that mostly outrun the arm."""
    if chunk.targets.ndim == 2 and len(chunk.targets) > 1:
        speeds = np.median(np.abs(np.diff(chunk.targets, axis=0)), axis=0) / period
        if (speeds > robot.speeds).any():
            raise CarryOnError(
                f"The policy's targets run at {speeds.max():.1f} rad/s, which the arm cannot. "
                "Is its action scale too large?"
            )
    return chunk


def _allowance(periods: float, state: State) -> float:
    """The limits on a jump are for a step at the default rate, and grow for a longer one."""
    return max(periods * state.period / PERIOD_S, 1.0)


def _check_joints(joints: Floats, state: State, periods: float) -> None:
    jumps = np.abs(np.diff(joints, axis=0, prepend=state.joints[None])).max(axis=1)
    if jumps[0] > _MAX_FIRST_JOINT_JUMP:
        raise CarryOnError(
            f"The policy's first target is {jumps[0]:.2f} rad from the joints. "
            "Are its actions deltas, in degrees, or of another action layout?"
        )
    if jumps[1:].max(initial=0) > _MAX_JOINT_JUMP * _allowance(periods, state):
        raise CarryOnError(
            f"The policy's targets jump {jumps[1:].max():.2f} rad in one step. Is its action scale too large?"
        )


def _check_poses(poses: Floats, state: State, periods: float) -> None:
    rotations = poses[:, :3, :3]
    skew = np.abs(rotations @ rotations.swapaxes(1, 2) - np.eye(3)).max()
    if skew > 1e-3 or np.linalg.det(rotations).min() < 0 or np.abs(poses[:, 3] - (0, 0, 0, 1)).max() > 1e-6:
        raise CarryOnError("The policy's poses are not rigid transforms. Are they transposed or scaled?")
    before = np.concatenate([state.T_base_tool[None], poses[:-1]])
    jumps = np.linalg.norm(poses[:, :3, 3] - before[:, :3, 3], axis=1)
    if jumps[0] > _MAX_FIRST_JUMP:
        raise CarryOnError(
            f"The policy's first target is {jumps[0]:.2f} m from the tool. "
            "Are its actions deltas, in another frame, or not in metres?"
        )
    if jumps[1:].max(initial=0) > min(_MAX_JUMP * _allowance(periods, state), _MAX_FIRST_JUMP):
        raise CarryOnError(
            f"The policy's targets jump {jumps[1:].max():.2f} m in one step. Is its action scale too large?"
        )
    if len(poses) > 1 and (speed := np.median(jumps[1:]) / (periods * state.period)) > _MAX_SPEED:
        raise CarryOnError(f"The policy's targets run at {speed:.1f} m/s. Is its action scale too large?")
    if np.einsum("hij,hij->h", rotations, before[:, :3, :3]).min() < 1 + 2 * np.cos(_MAX_TURN):
        raise CarryOnError(
            f"The policy's targets turn over {_MAX_TURN:g} rad in one step. "
            "Check its rotation convention, and that it uses radians."
        )
