"""Resamples action chunks to another rate, and blends a new chunk into the motion under way."""

from math import ceil
from typing import NamedTuple

import numpy as np

from carryon.conventions import Floats

_BLEND = np.array([0.8, 0.6, 0.4, 0.2])
"""What is left, step by step, of the gap between an old chunk and the new."""
_LEVER, _LINGERING = 0.1, 0.002
"""Metres: what a turn of about a radian counts as, and the step below which a chunk lingers."""


class Chunk(NamedTuple):
    targets: Floats
    """Tool poses (H, 4, 4) or joint angles (H, joints)."""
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


def nearest_phase(chunk: Chunk, start: Floats, pose: Floats, expected: float, latest: float) -> float:
    """How much of a chunk of poses an arm at `pose` has done. Where the chunk lingers, time decides.

    Going by time alone, each chunk would make up for the one before, and the speed would swing.
    """
    phases = np.arange(0, latest + 1e-6, 0.25)
    gaps = _along(chunk, start, phases) - pose
    distances = np.linalg.norm(gaps[:, :3, 3], axis=1) + _LEVER * np.linalg.norm(gaps[:, :3, :3], axis=(1, 2))
    return float(phases[np.argmin(distances + _LINGERING * np.abs(phases - expected))])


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
