"""One step's messages as a row of an episode."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from carryon.conventions import Floats, Floats32
from carryon.episodes.format import DEPTH_UNIT, HORIZON
from carryon.episodes.writer import Row
from carryon.messages.control import Directive, Proposal, Release
from carryon.messages.rig import CAMERAS, Frames, State
from carryon.messages.tasks import Supervision

_MAX_COUNT = np.iinfo(np.uint16).max


def step_row(state: State, frames: Frames, directive: Directive, proposal: Proposal, release: Release) -> Row:
    row = {
        "step": np.array(state.step),
        "time": np.array(state.time),
        "subtask": np.array(directive.subtask),
        "epoch": np.array(directive.epoch),
        **{key: _text(getattr(directive, key)) for key in ("owner", "skill", "target", "destination")},
        "state/joints": state.joints,
        "state/joint_velocities": state.joint_velocities,
        "state/T_base_tool": state.T_base_tool,
        "state/gripper_width": np.array(state.gripper_width),
        "state/grasping": np.array(state.grasping),
        "proposed/poses": _padded(proposal.poses),
        "proposed/gripper": _padded(proposal.gripper),
        "released/joints": _padded(release.joints),
        "released/gripper": _padded(release.gripper),
        "released/action": _text(release.action),
        "released/epoch": np.array(release.epoch),
        "released/clearance": np.array(release.clearance),
        "released/prediction_error": np.array(release.prediction_error),
    }
    for camera, frame in zip(CAMERAS, frames.views, strict=True):
        row[f"{camera}/depth"] = _counts(frame.depth)
        row[f"{camera}/rgb"] = frame.rgb
        row[f"{camera}/intrinsics"] = frame.intrinsics
        row[f"{camera}/T_base_camera"] = frame.T_base_camera
        row[f"{camera}/captured"] = np.array(frame.captured)
    return row


def gate_row(gate: Supervision) -> Row:
    return {
        "gate/phase": _text(gate.phase),
        "gate/controller": _text(gate.controller),
        "gate/budget": np.array(gate.budget),
        **{f"gate/{key}": np.array(value) for key, value in vars(gate.packet).items()},
    }


def _counts(depth: Floats32) -> NDArray[np.uint16]:
    """NaN and what is out of range become holes."""
    counts = depth * np.float32(1 / DEPTH_UNIT)
    counts += np.float32(0.5)
    counts[~((counts > 0) & (counts < _MAX_COUNT))] = 0
    return counts.astype(np.uint16)


def _text(value: str) -> NDArray[Any]:
    return np.array(value, "<U80")


def _padded(chunk: Floats) -> Floats:
    padded = np.full((HORIZON, *chunk.shape[1:]), np.nan)
    padded[: len(chunk)] = chunk[:HORIZON]
    return padded
