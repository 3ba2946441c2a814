"""Runs any policy in the graph: when to infer, what to propose in between, and what to refuse."""

from typing import Protocol

import numpy as np

from carryon.conventions import Floats
from carryon.errors import CarryOnError
from carryon.messages.control import Directive, Proposal
from carryon.messages.rig import Frames, State

INFERENCE_STEPS, _INFERENCE_PHASE = 4, 2
"""The segmenter works on the steps that divide by four; inference falls between them."""

_MAX_FIRST_JUMP, _MAX_JUMP, _MAX_TURN = 0.2, 0.1, 1.0
"""Metres from the tool to the first target, and metres and radians from one target to the next."""


class Policy(Protocol):
    """Either method raises a `CarryOnError` to say why the arm must hold."""

    def reset(self, instruction: str) -> None: ...

    def act(self, frames: Frames, state: State) -> tuple[Floats, Floats]:
        """Absolute tool targets (H, 4, 4), one a period from now, and gripper commands (H,)."""


class PolicyRunner:
    def __init__(self, policy: Policy) -> None:
        self._policy = policy
        self._lease: tuple[int, int] | None = None
        self._ready = False
        self._chunk = Proposal()
        """The last answer, at the step that it was made for."""

    def step(self, frames: Frames, state: State, directive: Directive) -> Proposal:
        """Always answers. A proposal without poses holds the arm, and its `reason` tells of any fault."""
        stamp = {**state.stamp, "epoch": directive.epoch}
        if directive.owner != "policy":
            self._lease = None
            return Proposal(**stamp)
        lease = state.trial, directive.epoch
        fresh, self._lease = lease != self._lease, lease
        age = state.step - self._chunk.step
        # Age counts too, because in real time the step that was due may have been skipped.
        due = state.step % INFERENCE_STEPS == _INFERENCE_PHASE or age > INFERENCE_STEPS
        if fresh or (self._ready and (due or 0 < len(self._chunk.poses) <= age)):
            try:
                if fresh:
                    self._ready = False
                    self._policy.reset(directive.instruction)
                    self._ready = True
                poses, gripper = _checked(*self._policy.act(frames, state), state)
                self._chunk = Proposal(**stamp, poses=poses, gripper=gripper)
            except CarryOnError as error:
                self._chunk = Proposal(**stamp, reason=str(error))
            age = 0
        chunk = self._chunk
        return Proposal(**stamp, poses=chunk.poses[age:], gripper=chunk.gripper[age:], reason=chunk.reason)


def _checked(poses: Floats, gripper: Floats, state: State) -> tuple[Floats, Floats]:
    try:
        poses, gripper = np.asarray(poses, np.float64), np.asarray(gripper, np.float64)
    except (TypeError, ValueError) as error:
        raise CarryOnError(f"The policy's actions are not arrays of numbers: {error}") from error
    if gripper.ndim != 1 or not len(gripper) or poses.shape != (len(gripper), 4, 4):
        raise CarryOnError(
            f"The policy returned poses of shape {poses.shape} and a gripper of shape {gripper.shape}, "
            "not (H, 4, 4) and (H,). Is there a batch dimension, or another action layout?"
        )
    if not (np.isfinite(poses).all() and np.isfinite(gripper).all()):
        raise CarryOnError("The policy returned NaN or infinity. Check its inputs and its normalisation.")
    rotations = poses[:, :3, :3]
    skew = np.abs(rotations @ rotations.swapaxes(1, 2) - np.eye(3)).max()
    if skew > 1e-3 or np.linalg.det(rotations).min() < 0 or np.abs(poses[:, 3] - (0, 0, 0, 1)).max() > 1e-6:
        raise CarryOnError("The policy's poses are not rigid transforms. Are they transposed or scaled?")
    if gripper.min() < -0.25 or gripper.max() > 1.25:
        raise CarryOnError(
            "The policy's gripper commands are not from 0 (open) to 1 (closed). Check its scale."
        )
    before = np.concatenate([state.T_base_tool[None], poses[:-1]])
    jumps = np.linalg.norm(poses[:, :3, 3] - before[:, :3, 3], axis=1)
    if jumps[0] > _MAX_FIRST_JUMP:
        raise CarryOnError(
            f"The policy's first target is {jumps[0]:.2f} m from the tool. "
            "Are its actions deltas, in another frame, or not in metres?"
        )
    if jumps[1:].max(initial=0) > _MAX_JUMP:
        raise CarryOnError(
            f"The policy's targets jump {jumps[1:].max():.2f} m in one step. Is its action scale too large?"
        )
    if np.einsum("hij,hij->h", rotations, before[:, :3, :3]).min() < 1 + 2 * np.cos(_MAX_TURN):
        raise CarryOnError(
            f"The policy's targets turn over {_MAX_TURN:g} rad in one step. "
            "Check its rotation convention, and that it uses radians."
        )
    return poses, gripper
