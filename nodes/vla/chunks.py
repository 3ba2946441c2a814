"""Action chunks in time: at another pace, and joined to the motion that is under way."""

from math import ceil
from typing import NamedTuple

import numpy as np

from carryon.conventions import Floats

SERVO_LAG_S = 0.06
"""The arm trails its set point by this long. A chunk that began at the measured pose would jerk it back."""

_BLEND = np.array([0.8, 0.6, 0.4, 0.2])
"""What is left, step by step, of the gap between an old chunk and the new."""


class Chunk(NamedTuple):
    targets: Floats
    """Tool poses (H, 4, 4) or joint angles (H, 7)."""
    gripper: Floats


def resampled(chunk: Chunk, start: Floats, phase: float, pace: float) -> Chunk:
    """What follows `phase`, at `pace` actions a period. Phase 0 is `start`, and phase i the ith target."""
    if phase == 0 and pace == 1:
        return chunk
    length = len(chunk.targets)
    phases = phase + pace * np.arange(max(ceil((length - phase) / pace - 1e-6), 1) + 1)
    current = np.minimum(phases[:-1] + 1e-6, length - 1).astype(int)
    return Chunk(_rigid(_along(chunk, start, phases[1:])), chunk.gripper[current])


def joined(chunk: Chunk, start: Floats, phase: float, pace: float, last_target: Floats) -> Chunk:
    """As `resampled`, but setting out from `last_target`, so that the change of chunk is no jolt."""
    targets, gripper = resampled(chunk, start, phase, pace)
    gap, targets = last_target - _along(chunk, start, np.array([phase]))[0], targets.copy()
    blended = targets[: len(_BLEND)]
    blended[:] = _rigid(blended + np.multiply.outer(_BLEND[: len(blended)], gap))
    return Chunk(targets, gripper)


def _along(chunk: Chunk, start: Floats, phases: Floats) -> Floats:
    path = np.concatenate([start[None], chunk.targets])
    phases = np.minimum(phases, len(chunk.targets))
    before = np.minimum(phases.astype(int), len(chunk.targets) - 1)
    between: Floats = path[before] + ((path[before + 1] - path[before]).T * (phases - before)).T
    return between


def _rigid(targets: Floats) -> Floats:
    """Mixed poses, with each rotation replaced by the nearest true one."""
    if targets.ndim == 3:
        left, _, right = np.linalg.svd(targets[:, :3, :3])
        targets[:, :3, :3] = left @ right
    return targets
